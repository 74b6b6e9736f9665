// When scripts run, and what came of it.
//
// Every result carries the script that it is about. Whether it is current is never stored: it is
// found by comparing that script with the open one, so no order of events can leave it wrong.

import { batch, computed, signal } from "@preact/signals";
import { changesBetween } from "../difference.ts";
import { preference } from "../keep/preferences.ts";
import { Engine } from "../run/engine.ts";
import type { Output, Place, Problem, Progress, Run } from "../run/protocol.ts";
import type { Plan } from "../run/views.ts";
import { runsAlike, type Script } from "../script.ts";
import { opening, script } from "./workspace.ts";

const TYPING_PAUSE_MS = 250;

interface Diagnosis {
  script: Script;
  problems: Problem[];
}

/** Why the interpreter could not do what it was last asked. */
export const engineFailure = signal<string>();

export const engine = new Engine({
  onProgress,
  onFailure(reason) {
    engineFailure.value = reason;
  },
});

export const live = preference<boolean>("live", true);

/** The run whose news is wanted. */
const inProgress = signal<{ ticket: number; script: Script }>();
export const running = computed(() => inProgress.value !== undefined);

/** The last run of code that compiled. */
export const lastRun = signal<Run>();

/** A later run than `lastRun`: one that is taking long, or that had to be killed. */
export const unfinishedRun = signal<{ script: Script; output?: Output; isRecording?: boolean }>();

/** The newest text's syntax errors. */
const checked = signal<Diagnosis>({ script: script.value, problems: [] });
/** How the newest run ended. */
const ended = signal<Diagnosis>();

export function isCurrent(result: { script: Script } | undefined): boolean {
  return result !== undefined && runsAlike(result.script, script.value);
}

/** What is wrong with the newest text that the engine has seen. */
export const diagnosis = computed(() => {
  const end = ended.value;
  const applies = end && (isCurrent(end) || runsAlike(end.script, checked.value.script));
  return applies ? end : checked.value;
});

/** Whether `lastRun` is on show only because nothing newer can take its place. */
export const outdated = computed(
  () => lastRun.value !== undefined && (!isCurrent(lastRun.value) || !!unfinishedRun.value),
);

/** Whether the spans of `lastRun` count in the text that the editor holds. */
export const inSync = computed(() => lastRun.value?.script.source === script.value.source);

const editsSinceRun = computed(() =>
  changesBetween(lastRun.value?.script.source ?? "", script.value.source),
);

/** Where a stretch of the last run's script is in the text now; nowhere if it has been deleted. */
export function spanNow(place: Omit<Place, "line">): Omit<Place, "line"> | undefined {
  const start = editsSinceRun.value.mapPos(place.start, 1);
  const end = editsSinceRun.value.mapPos(place.end, -1);
  return start < end ? { start, end } : undefined;
}

let tickets = 0;
/** Says where the timeline of a new run is to open. */
let planFor: (script: Script) => Plan;
let pause: ReturnType<typeof setTimeout> | undefined;

/** Gives whether an edit was waiting for typing to stop. */
function endPause(): boolean {
  const wasWaiting = pause !== undefined;
  clearTimeout(pause);
  pause = undefined;
  return wasWaiting;
}

/** Answers come late, and one about an older text must not hide what is known of the open one. */
function noteSyntax(found: Diagnosis): void {
  if (isCurrent(found) || !isCurrent(checked.value)) checked.value = found;
}

function noteEnd(script: Script, problem: Problem | undefined): void {
  noteSyntax({ script, problems: [] });
  ended.value = { script, problems: problem ? [problem] : [] };
}

function onProgress({ ticket, output, isRecording }: Progress): void {
  const started = inProgress.value;
  if (ticket !== started?.ticket) return;
  batch(() => {
    // The script compiles, so what was wrong with the one before it no longer holds.
    if (!unfinishedRun.value) noteEnd(started.script, undefined);
    unfinishedRun.value = { script: started.script, output, isRecording };
  });
}

/** Ends the run in progress, if there is one, and wants no more news of it. */
function discardRun(): void {
  if (running.value) void engine.stop(true);
  inProgress.value = unfinishedRun.value = undefined;
}

export async function run(): Promise<void> {
  endPause();
  const started = { ticket: ++tickets, script: script.value };
  batch(() => {
    discardRun();
    inProgress.value = started;
    engineFailure.value = undefined;
  });
  const opened = opening.value;
  const outcome = await engine.ask("run", started.script, started.ticket, planFor(started.script));
  if (opened !== opening.value) return;
  batch(() => {
    if (Array.isArray(outcome)) {
      noteSyntax({ script: started.script, problems: outcome });
    } else if (outcome) {
      // Even a run that was overtaken as it ended is shown: the worker now holds its recording.
      lastRun.value = outcome;
      noteEnd(started.script, outcome.problem);
    }
    if (started !== inProgress.value) return;
    inProgress.value = undefined;
    if (outcome) {
      unfinishedRun.value = undefined;
    } else if (!engineFailure.value) {
      // A worker that had to be replaced gives no outcome, and leaves only what it had printed.
      unfinishedRun.value ??= { script: started.script };
      noteEnd(started.script, { kind: "abort", message: "Stopped" });
    }
  });
}

async function check(): Promise<void> {
  endPause();
  const asked = script.value;
  const problems = await engine.ask("check", asked);
  if (!problems) return;
  batch(() => {
    engineFailure.value = undefined;
    noteSyntax({ script: asked, problems });
  });
}

/** Also calls off the run that an edit of a moment ago would start. */
export function stop(): void {
  if (running.value) void engine.stop(false);
  if (endPause()) void check();
}

export function setLive(on: boolean): void {
  live.value = on;
  if (on) void run();
}

export function startRuns(planner: typeof planFor): void {
  planFor = planner;
  let seen = script.value;
  script.subscribe((next) => {
    if (runsAlike(seen, next)) return;
    seen = next;
    endPause();
    pause = setTimeout(() => (live.value ? run() : check()), TYPING_PAUSE_MS);
  });

  opening.subscribe(() => {
    seen = script.value;
    lastRun.value = ended.value = undefined;
    checked.value = { script: seen, problems: [] };
    if (live.value) {
      void run();
    } else {
      discardRun();
      void check();
    }
  });
}
