// Standard output and input, with whatever ended the run.

import { useLayoutEffect, useRef } from "preact/hooks";
import { jumpTo } from "../editor/Editor.tsx";
import { count } from "../format.ts";
import type { Problem } from "../run/protocol.ts";
import { diagnosis, lastRun, outdated, outputSoFar, running } from "../state/runs.ts";
import { edit, script } from "../state/workspace.ts";
import { explain } from "./problems.ts";
import { Scroller } from "./Scroller.tsx";
import { Tabs } from "./Tabs.tsx";

/** How much of each end of a long output is shown. Laying out all of it would delay typing. */
const END_LINES = 500;
const END_CHARACTERS = 20_000;

function abridge(output: string): { head: string; hidden: number; tail: string } {
  const head = output.slice(0, END_CHARACTERS).split("\n", END_LINES).join("\n");
  const tail = output.slice(-END_CHARACTERS).split("\n").slice(-END_LINES).join("\n");
  const hidden = output.length - head.length - tail.length;
  return hidden > 1 ? { head, hidden, tail } : { head: output, hidden: 0, tail: "" };
}

/** Keeps the end of a long run's output in view, unless the user has scrolled away from it. */
function useFollowing(output: string | undefined, isGrowing: boolean) {
  const text = useRef<HTMLPreElement>(null);
  const lastHeight = useRef(0);
  useLayoutEffect(() => {
    const box = text.current?.parentElement;
    if (!box) return;
    const wasAtEnd = box.scrollTop + box.clientHeight >= lastHeight.current - 2;
    if (wasAtEnd && (isGrowing || lastHeight.current > 0)) box.scrollTop = box.scrollHeight;
    lastHeight.current = isGrowing ? box.scrollHeight : 0;
  }, [output, isGrowing]);
  return text;
}

function Output() {
  const isGrowing = outputSoFar.value !== undefined;
  const output = outputSoFar.value ?? lastRun.value?.output;
  const { head, hidden, tail } = abridge(output ?? "");
  const text = useFollowing(output, isGrowing);
  const dimmed = outdated.value && !isGrowing;
  return (
    <Scroller label="Printed text" class={dimmed ? "output outdated" : "output"}>
      {output === "" && !isGrowing && <p class="aside">Nothing was printed.</p>}
      <pre ref={text}>{head}</pre>
      {hidden > 0 && (
        <>
          <p class="aside">… {count(hidden, "character")} not shown …</p>
          <pre>{tail}</pre>
        </>
      )}
    </Scroller>
  );
}

function Input() {
  return (
    <textarea
      aria-label="Standard input"
      placeholder="Lines for the script to read"
      spellcheck={false}
      value={script.value.stdin}
      onInput={({ currentTarget }) => edit({ stdin: currentTarget.value })}
    />
  );
}

function Report({ problem }: { problem: Problem }) {
  const { kind, place, hint } = problem;
  return (
    <p class={kind === "exit" || kind === "abort" ? "problem calm" : "problem"}>
      {place && (
        <button type="button" onClick={() => jumpTo(place)}>
          Line {place.line}
        </button>
      )}{" "}
      <span>
        {explain(problem)} {hint && <small>{hint}</small>}
      </span>
    </p>
  );
}

function RunTime() {
  const time = lastRun.value?.milliseconds;
  const done = time === undefined ? "" : `Ran in ${time.toFixed(time < 10 ? 1 : 0)} ms`;
  return (
    <span class="run-time" title="Includes the time to record the steps">
      {running.value ? "Running…" : done}
    </span>
  );
}

export function Console() {
  const [problem] = diagnosis.value.problems;
  return (
    <section class="pane console" aria-label="Console">
      <div role="status">{problem && <Report problem={problem} />}</div>
      <Tabs label="Console" tabs={{ Output: <Output />, Input: <Input /> }} aside={<RunTime />} />
    </section>
  );
}
