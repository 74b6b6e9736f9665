// Standard output and input, with whatever ended the run.

import { useState } from "preact/hooks";
import { jumpTo } from "../editor/Editor.tsx";
import {
  diagnosis,
  engineFailure,
  isCurrent,
  lastRun,
  outdated,
  running,
  unfinishedRun,
} from "../state/runs.ts";
import { outlook, see } from "../state/timeline.ts";
import { edit, opening, script } from "../state/workspace.ts";
import { Printed, shownRun } from "./Printed.tsx";
import { explain } from "./problems.ts";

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
  const doing = unfinishedRun.value?.isRecording ? "Recording…" : "Running…";
  const done = time === undefined ? "" : `Ran in ${time.toFixed(time < 10 ? 1 : 0)} ms`;
  return <span class="run-time">{running.value ? doing : done}</span>;
}

/** Stepping turns it on, so it appears only then. */
function AsOf() {
  if (!outlook.value.isAsOf) return null;
  return (
    <button
      type="button"
      title="Values and output are shown as they were at the chosen step"
      onClick={() => see({ isAsOf: false })}
    >
      Show the whole run
    </button>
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
        <AsOf />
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
