// How a link names the chosen step.
//
// A step's index means something only in a run of the very script that the link holds. After an
// edit that has not been run, the link names the operation by its place in the new text instead.

import type { Shared, Site } from "../keep/links.ts";
import type { Step } from "../run/trace.ts";
import { runsAlike, type Script } from "../script.ts";
import { isCurrent, lastRun, spanNow } from "./runs.ts";
import { opening, script } from "./workspace.ts";

function passesOf({ op, start, end }: Omit<Site, "pass">, steps: Step[]): Step[] {
  return steps.filter(
    (step) => step.op === op && step.place?.start === start && step.place.end === end,
  );
}

function siteNow(step: Step, steps: Step[]): Site | undefined {
  const { op, place } = step;
  const span = place && spanNow(place);
  return span && { op, ...span, pass: passesOf({ op, ...place }, steps).indexOf(step) };
}

/** What a link to the open script and its `chosen` step holds. */
export function toShare(chosen: Step | undefined): Shared {
  const shared = { script: script.value };
  if (!lastRun.value) return isCurrent(opening.value) ? { ...opening.value, ...shared } : shared;
  if (isCurrent(lastRun.value)) return { ...shared, step: chosen?.index };
  return { ...shared, site: chosen && siteNow(chosen, lastRun.value.trace.steps) };
}

/** The index of the step that the opened link names, among the `steps` of a run of `ran`. */
export function sharedStep(ran: Script, steps: Step[]): number | undefined {
  const { script: received, step, site } = opening.value;
  if (!runsAlike(received, ran)) return undefined;
  if (!site) return step;
  const passes = passesOf(site, steps);
  return (passes[site.pass] ?? passes.at(-1))?.index;
}
