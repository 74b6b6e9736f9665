// The steps of the last run: which are listed, which is chosen, and how the cursor steers them.

import { batch, computed, effect, signal } from "@preact/signals";
import { clamp } from "../format.ts";
import type { Step } from "../run/trace.ts";
import { inSync, lastRun } from "./runs.ts";
import { sharedStep } from "./sharing.ts";
import { opening } from "./workspace.ts";

const STEP_MS = 800;

export const allSteps = computed(() => lastRun.value?.trace.steps ?? []);

/** The id of the list that the timeline is narrowed to. */
export const onlyList = signal<number>();
export const showReads = signal(true);

export const steps = computed(() =>
  allSteps.value.filter(
    ({ lists, effect }) =>
      (showReads.value || effect !== "read") &&
      (onlyList.value === undefined || lists.includes(onlyList.value)),
  ),
);

/** The index, among all steps, of the one last asked for. A filter may be hiding it. */
const wanted = signal(0);

/** Where the chosen step is in `steps`: the one asked for, or else the next that is listed. */
export const position = computed(() => {
  const found = steps.value.findIndex(({ index }) => index >= wanted.value);
  return found < 0 ? steps.value.length - 1 : found;
});

export const chosen = computed<Step | undefined>(() => steps.value[position.value]);

/** Where the user last put the editor's cursor; nowhere once they steer by the timeline. */
export const cursor = signal<{ line: number; offset: number }>();

export const playing = signal(false);
export const speed = signal(1);

/** What the lists are called: by the top-level variables that held them at the end. */
export const listNames = computed(() => {
  const names = new Map<number, string[]>();
  for (const { name, value } of lastRun.value?.variables ?? []) {
    if (value.id === undefined) continue;
    if (!names.has(value.id)) names.set(value.id, []);
    names.get(value.id)?.push(name);
  }
  return names;
});

export function nameOfList(id: number): string {
  return listNames.value.get(id)?.[0] ?? `#${id}`;
}

export function goTo(target: number): void {
  const step = steps.value[clamp(target, 0, steps.value.length - 1)];
  batch(() => {
    cursor.value = undefined;
    if (step) wanted.value = step.index;
  });
}

export function togglePlay(): void {
  if (!playing.value && position.value === steps.value.length - 1) goTo(0);
  playing.value = !playing.value;
}

/** Of the steps on the cursor's line, the first with the tightest span at or nearest to it. */
function stepAtCursor(): Step | undefined {
  if (!cursor.value || !inSync.value) return undefined;
  const { line, offset } = cursor.value;
  let best: { step: Step; distance: number; size: number } | undefined;
  // The chosen step goes first so that it wins a tie, and stays chosen among a loop's passes.
  for (const step of chosen.value ? [chosen.value, ...steps.value] : []) {
    if (!step.place) continue;
    const { start, end } = step.place;
    const distance = Math.max(0, start - offset, offset - end);
    if (distance > 0 && step.place.line !== line) continue;
    const size = end - start;
    if (!best || (distance - best.distance || size - best.size) < 0)
      best = { step, distance, size };
  }
  return best?.step;
}

export function moveCursor(line: number, offset: number): void {
  batch(() => {
    playing.value = false;
    cursor.value = { line, offset };
    wanted.value = stepAtCursor()?.index ?? wanted.value;
  });
}

/** A fresh script opens on its first step that has more to show than a literal. */
function firstOfInterest(): number {
  return allSteps.value.find(({ op, depth }) => op !== "literal" && depth === 0)?.index ?? 0;
}

export function startTimeline(): void {
  let shown: object | undefined;
  lastRun.subscribe((run) => {
    playing.value = false;
    if (!run) return;
    const { failedStep } = run;
    if (shown !== opening.value) {
      shown = opening.value;
      cursor.value = onlyList.value = undefined;
      showReads.value = true;
      wanted.value = sharedStep(run.script, run.trace.steps) ?? failedStep ?? firstOfInterest();
      return;
    }
    if (steps.value.length === 0 || failedStep !== undefined) onlyList.value = undefined;
    wanted.value = failedStep ?? stepAtCursor()?.index ?? wanted.value;
  });

  effect(() => {
    if (!playing.value) return undefined;
    const timer = setInterval(() => {
      goTo(position.value + 1);
      playing.value = position.value < steps.value.length - 1;
    }, STEP_MS / speed.value);
    return () => clearInterval(timer);
  });
}
