// When scripts run, and what came of the last run.

import { batch, computed, signal } from "@preact/signals";

import { preference } from "../keep/preferences.ts";
import { Engine } from "../run/engine.ts";
import type { Problem, Progress, Run } from "../run/protocol.ts";
import type { Script } from "../script.ts";
import { notice } from "./notice.ts";
import { opening, script } from "./workspace.ts";

const TYPING_PAUSE_MS = 250;

export const engine = new Engine({
  onProgress,
  onFailure(reason) {
    notice.value = `The interpreter failed: ${reason}`;
  },
});

export const live = preference<boolean>("live", true);
export const running = signal(false);

/** The last run of code that compiled. */
export const lastRun = signal<Run>();

/** What a long run has printed, until it ends and becomes `lastRun`. */
export const outputSoFar = signal<string>();

/** What is wrong with the newest text that the engine has seen, which it holds too. */
export const diagnosis = signal<{ source: string; problems: Problem[] }>({
  source: "",
  problems: [],
});

/** Whether `lastRun` is on show only because newer code could not take its place. */
export const outdated = signal(false);

/** Whether the spans of `lastRun` count in the text that the editor holds. */
export const inSync = computed(() => lastRun.value?.script.source === script.value.source);

/** Names the run whose news is wanted. Starting a run or opening a script moves it on. */
let newestRun = 0;
let pause: ReturnType<typeof setTimeout> | undefined;

function report(source: string, problems: Problem[], run?: Run): void {
  batch(() => {
    diagnosis.value = { source, problems };
    outdated.value = !run && lastRun.value !== undefined;
    if (run) lastRun.value = run;
  });
}

function onProgress({ ticket, printed }: Progress): void {
  if (ticket !== newestRun) return;
  batch(() => {
    // The script compiles, so what was wrong with the one before it no longer holds.
    if (outputSoFar.value === undefined) report(script.value.source, []);
    outputSoFar.value = (outputSoFar.value ?? "") + printed;
  });
}

/** Ends the run in progress, if there is one, and wants no more news of it. */
function discardRun(): void {
  if (running.value) void engine.stop(true);
  newestRun++;
  running.value = false;
  outputSoFar.value = undefined;
}

export async function run(): Promise<void> {
  clearTimeout(pause);
  batch(() => {
    discardRun();
    running.value = true;
  });
  const ticket = newestRun;
  const opened = opening.value;
  const { source } = script.value;
  const outcome = await engine.ask("run", script.value, ticket);
  if (opened !== opening.value) return;
  batch(() => {
    // Even a run that was overtaken as it ended is shown: the worker now holds its variables.
    if (Array.isArray(outcome)) report(source, outcome);
    else if (outcome) report(source, outcome.problem ? [outcome.problem] : [], outcome);
    if (ticket !== newestRun) return;
    running.value = false;
    // A worker that had to be replaced gives no outcome, and leaves only what it had printed.
    if (outcome) outputSoFar.value = undefined;
    else report(source, [{ kind: "abort", message: "Stopped" }]);
  });
}

export function stop(): void {
  clearTimeout(pause);
  if (running.value) void engine.stop(false);
}

async function check(): Promise<void> {
  const { source } = script.value;
  report(source, (await engine.ask("check", script.value)) ?? []);
}

export function setLive(on: boolean): void {
  live.value = on;
  if (on) void run();
}

const runsAlike = (a: Script, b: Script) =>
  a.source === b.source && a.language === b.language && a.stdin === b.stdin;

export function startRuns(): void {
  let seen = script.value;
  script.subscribe((next) => {
    if (runsAlike(seen, next)) return;
    seen = next;
    clearTimeout(pause);
    pause = setTimeout(() => (live.value ? run() : check()), TYPING_PAUSE_MS);
  });

  opening.subscribe(() => {
    seen = script.value;
    lastRun.value = undefined;
    report(seen.source, []);
    if (live.value) {
      void run();
    } else {
      discardRun();
      void check();
    }
  });
}
