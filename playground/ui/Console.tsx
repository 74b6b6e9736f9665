// Standard output and input, with whatever ended the run.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { jumpTo } from "../editor/Editor.tsx";
import { count } from "../format.ts";
import type { Output, Stretch } from "../run/protocol.ts";
import {
  diagnosis,
  engineFailure,
  isCurrent,
  lastRun,
  outdated,
  running,
  unfinishedRun,
} from "../state/runs.ts";
import { edit, opening, script } from "../state/workspace.ts";
import { explain } from "./problems.ts";
import { Scroller } from "./Scroller.tsx";

const shownRun = () => unfinishedRun.value ?? lastRun.value;

/** Keeps the end of a long run's output in view, unless the user has scrolled away from it. */
function useFollowing(output: Output | undefined, isGrowing: boolean) {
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

function Stretches({ of }: { of: Stretch[] }) {
  return of.map(({ text, style }) => (style ? <span style={style}>{text}</span> : text));
}

function Printed() {
  const run = shownRun();
  const output = run?.output;
  const text = useFollowing(output, unfinishedRun.value !== undefined);
  return (
    <Scroller label="Printed text" class={run && !isCurrent(run) ? "output outdated" : "output"}>
      {output?.head.length === 0 && !unfinishedRun.value && (
        <p class="aside">Nothing was printed.</p>
      )}
      <pre ref={text}>{output && <Stretches of={output.head} />}</pre>
      {output && output.hidden > 0 && (
        <>
          <p class="aside">… {count(output.hidden, "character")} not shown …</p>
          <pre>
            <Stretches of={output.tail} />
          </pre>
        </>
      )}
    </Scroller>
  );
}

function Input({ isLacking, onFocus }: { isLacking: boolean; onFocus(): void }) {
  return (
    <div class="input">
      <textarea
        aria-label="Standard input"
        placeholder="Lines for the script to read"
        spellcheck={false}
        autocapitalize="off"
        value={script.value.stdin}
        onFocus={onFocus}
        onInput={({ currentTarget }) => edit({ stdin: currentTarget.value })}
      />
      {isLacking && <p class="aside">No input left. Type the answers here.</p>}
    </div>
  );
}

function Report({ lacksInput }: { lacksInput: boolean }) {
  if (engineFailure.value) {
    return (
      <p class="problem">The interpreter failed: {engineFailure.value}. Press Run to try again.</p>
    );
  }
  const [problem] = diagnosis.value.problems;
  if (!problem) return null;
  const { kind, place, hint } = problem;
  const isStale = !isCurrent(diagnosis.value);
  const mood = kind === "exit" || kind === "abort" ? "problem calm" : "problem";
  return (
    <p class={isStale ? `${mood} outdated` : mood}>
      {place && (
        <button type="button" aria-disabled={isStale} onClick={() => isStale || jumpTo(place)}>
          Line {place.line}
        </button>
      )}{" "}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long message scrolls. */}
      <span class="message" tabIndex={0}>
        {explain(problem)}{" "}
        {lacksInput && kind === "runtime" && (
          <small>Before this, the script ran out of input. Give it more under Input.</small>
        )}
        {hint && <small>{hint}</small>}
      </span>
    </p>
  );
}

function RunTime() {
  const time = outdated.value ? undefined : lastRun.value?.milliseconds;
  const done = time === undefined ? "" : `Ran in ${time.toFixed(time < 10 ? 1 : 0)} ms`;
  return (
    <span class="run-time" title="Includes the time to record the steps">
      {running.value ? "Running…" : done}
    </span>
  );
}

export function Console() {
  const lacksInput = shownRun()?.output?.lacksInput ?? false;
  // Input shows itself when it matters, until the user opens or closes it.
  const [choice, choose] = useState<{ isOpen: boolean; opened: object }>();
  const matters = lacksInput || script.value.stdin !== "";
  const isOpen = choice?.opened === opening.value ? choice.isOpen : matters;
  const setOpen = (isOpen: boolean) => choose({ isOpen, opened: opening.value });
  return (
    <section class="pane console" aria-label="Console">
      <div role="status">
        <Report lacksInput={lacksInput} />
      </div>
      <div class="pane-head">
        <span class="title">Output</span>
        <RunTime />
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Input
        </button>
      </div>
      <div class="streams">
        <Printed />
        {isOpen && <Input isLacking={lacksInput} onFocus={() => setOpen(true)} />}
      </div>
    </section>
  );
}
