// The compiled code, function by function, under the source lines that it came from.

import { useEffect, useState } from "preact/hooks";
import { opcodes } from "steep-lang/reference";
import type { Instruction, Listing, Optimization } from "steep-lang/slim";
import type { Run } from "../run/protocol.ts";
import { engine } from "../state/runs.ts";
import { cursor, view } from "../state/timeline.ts";
import { useWindow } from "../ui/useWindow.ts";

type Row = { title: string; place: number } | (Instruction & { source?: string });

/** Only the first of a run of instructions from one line carries that line's text. */
function rowsOf(listings: Listing[], source: string): Row[] {
  const lines = source.split("\n");
  return listings.flatMap(({ name, instructions }, index) => [
    { title: index === 0 ? "Top level" : name, place: index },
    ...instructions.map((instruction, at) =>
      instruction.line === instructions[at - 1]?.line
        ? instruction
        : { ...instruction, source: lines[instruction.line - 1]?.trim() ?? "" },
    ),
  ]);
}

function verdictOf(optimizations: Optimization[] | undefined, place: number): string {
  if (!optimizations) return "Not optimised: the run was too short to need it";
  const found = optimizations[place];
  if (!found) return "";
  return found.optimized ? "Optimised: compiled to WebAssembly" : `Not optimised: ${found.reason}`;
}

export function Bytecode({ run: { script, optimizations } }: { run: Run }) {
  const [all, setAll] = useState<Row[]>([]);
  useEffect(() => {
    void engine
      .ask("disassemble", script)
      .then((listings = []) => setAll(rowsOf(listings, script.source)));
  }, [script]);

  const currentLine = cursor.value?.line ?? view.value?.line;
  const isCurrent = (row: Row) => "line" in row && row.line === currentLine;
  const { scroller, positions, style } = useWindow(all.length, all.findIndex(isCurrent));

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section ref={scroller} class="bytecode" aria-label="Instructions" tabIndex={0}>
      <div style={style}>
        {positions
          .map((index) => [index, all[index]] as const)
          .map(([index, row]) =>
            "title" in row ? (
              <header key={index}>
                <h2>{row.title}</h2>
                <span class="verdict">{verdictOf(optimizations, row.place)}</span>
              </header>
            ) : (
              <div
                key={index}
                class={isCurrent(row) ? "instruction current" : "instruction"}
                data-starts-line={row.source !== undefined}
              >
                <span class="line">{row.source !== undefined && row.line}</span>
                <span class="source">{row.source}</span>
                <span class="line">{row.offset}</span>
                <span class="op">{row.op}</span>
                <span title={row.operands}>{row.operands}</span>
                <span class="meaning" title={opcodes[row.op]}>
                  {opcodes[row.op]}
                </span>
              </div>
            ),
          )}
      </div>
    </section>
  );
}
