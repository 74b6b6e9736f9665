// The moment on show, and the ways to go to another.
//
// The worker finds each moment, so a move takes a message. Moves wait their turn, and one such as
// "the next step" counts from wherever the one before it arrived.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Place, Step } from "steep-lang/debug/slim";
import { changesBetween } from "../difference.ts";
import { clamp } from "../format.ts";
import type { Outlook, Plan, Site, Target, View } from "../run/views.ts";
import { runsAlike, type Script } from "../script.ts";
import { engine, inSync, lastRun } from "./runs.ts";
import { opening } from "./workspace.ts";

const STEP_MS = 800;
/** A held key may repeat faster than a long run can be shown, and must not go on after it is let go. */
const MOST_WAITING = 8;

const FRESH: Outlook = { grain: "operations", showsReads: true, isAsOf: false, opened: {} };

export const outlook = signal(FRESH);

const visited = signal<View>();

export const view = computed(() =>
  visited.value?.ticket === lastRun.value?.ticket ? visited.value : lastRun.value?.timeline?.view,
);

/** Where the user last put the editor's cursor; nowhere once they steer by the timeline. */
export const cursor = signal<{ line: number; offset: number }>();

export const playing = signal(false);
export const speed = signal(1);

/** Whether a move is under way. */
export const seeking = signal(false);

/** Where the slider is, while that step has yet to be shown. */
export const awaitedPosition = signal<number>();

/** A question that led from the moment `from` to the one at `to`, or to none. */
export const inquiry = signal<{ about: string; value: string; from: number; to?: number }>();

/** A moment that the user went to by the timeline, in the source of that run. */
interface Anchor {
  site: Site;
  source: string;
}

let anchor: (Anchor & { index: number }) | undefined;

interface Move {
  target: Target;
  /** Hears where it led, if anywhere. */
  onArrival?(arrived: View | undefined, from: View): void;
}

let moves: Move[] = [];

async function makeMoves(): Promise<void> {
  seeking.value = true;
  for (let move = moves.shift(); move && view.value; move = moves.shift()) {
    const from = view.value;
    if (move.target.to !== "here") {
      outlook.value = { ...outlook.value, offset: undefined, resultOffset: undefined };
    }
    const arrived = await engine.ask("go", from.ticket, outlook.value, from.index, move.target);
    if (from.ticket !== view.value?.ticket) continue;
    const { onArrival } = move;
    batch(() => {
      if (arrived) visited.value = arrived;
      if (arrived && arrived.index !== from.index) inquiry.value = undefined;
      onArrival?.(arrived, from);
    });
  }
  batch(() => {
    seeking.value = false;
    awaitedPosition.value = undefined;
  });
}

function enqueue(move: Move): void {
  const { to } = move.target;
  if (to === "position" || to === "moment" || to === "cursor") moves = [];
  if (moves.length < MOST_WAITING) moves.push(move);
  if (!seeking.value) void makeMoves();
}

function dropAnchor({ site, index }: View): void {
  anchor = lastRun.value && { site, index, source: lastRun.value.script.source };
}

/** Goes somewhere at the user's wish. From then on, values and output are those of the moment. */
export function go(target: Target, onArrival?: Move["onArrival"]): void {
  batch(() => {
    cursor.value = undefined;
    if (!anchor) outlook.value = { ...outlook.value, isAsOf: true };
    enqueue({
      target,
      onArrival(arrived, from) {
        dropAnchor(arrived ?? from);
        onArrival?.(arrived, from);
      },
    });
  });
}

export function step(how: Step, backwards = false): void {
  go({ to: "step", how, backwards });
}

export function goToPosition(position: number): void {
  awaitedPosition.value = clamp(position, 0, (view.value?.stepCount ?? 0) - 1);
  go({ to: "position", position: awaitedPosition.value });
}

/** "Where did this come from?", of the value that `place` has at the moment `at`. */
export function askOrigin(about: string, value: string, place: Place, at: number): void {
  playing.value = false;
  go({ to: "origin", place, at }, (arrived, from) => {
    inquiry.value = { about, value, from: from.index, to: arrived?.index };
  });
}

/** Changes how the run is seen. A change of route also moves to one of its steps. */
export function see(change: Partial<Outlook>): void {
  const reroutes = ["grain", "list", "showsReads"].some((part) => part in change);
  outlook.value = { ...outlook.value, ...change };
  if (change.isAsOf === false) anchor = undefined;
  enqueue({ target: { to: reroutes ? "nearest step" : "here" } });
}

const isAtEnd = ({ position, stepCount }: View) => position >= stepCount - 1;

export function togglePlay(): void {
  if (!playing.value && view.value && isAtEnd(view.value)) goToPosition(0);
  playing.value = !playing.value;
}

export function moveCursor(line: number, offset: number): void {
  batch(() => {
    playing.value = false;
    cursor.value = { line, offset };
    if (!inSync.value) return;
    enqueue({
      target: { to: "cursor", line, offset },
      // A click on earlier code is often only the start of an edit, to see its effect down here.
      onArrival: (arrived) =>
        arrived && anchor && arrived.index > anchor.index && dropAnchor(arrived),
    });
  });
}

/** Where a site of an earlier text is in `source`. */
export function siteIn(source: string, { site, source: earlier }: Anchor): Site {
  if (site.file) return site;
  const edits = changesBetween(earlier, source);
  return { ...site, start: edits.mapPos(site.start, 1), end: edits.mapPos(site.end, -1) };
}

function linkedTargets(script: Script): Target[] {
  const { script: received, site, step: seq } = opening.value;
  if (!runsAlike(received, script)) return [];
  if (site) return [{ to: "site", site }];
  return seq === undefined ? [] : [{ to: "operation", seq }];
}

/** The outlook with which the latest run was asked for. */
let planned = FRESH;

/** The user may have changed the outlook while the run that has now arrived was under way. */
function catchUp(): void {
  const { grain, showsReads, isAsOf } = outlook.value;
  if (grain !== planned.grain || showsReads !== planned.showsReads) see({ grain });
  else if (isAsOf !== planned.isAsOf) see({});
}

/** Where the timeline of a run of `script` is to open. */
export function planFor(script: Script): Plan {
  planned = outlook.value;
  const last = lastRun.value;
  const shown = last && view.value && { site: view.value.site, source: last.script.source };
  const kept = anchor ?? shown;
  const targets: Target[] = kept ? [] : linkedTargets(script);
  targets.push({ to: "error" });
  if (!anchor && cursor.value) targets.push({ to: "cursor", ...cursor.value });
  targets.push(kept ? { to: "site", site: siteIn(script.source, kept) } : { to: "opening" });
  return { outlook: { ...outlook.value, offset: undefined, resultOffset: undefined }, targets };
}

export function startTimeline(): void {
  opening.subscribe(({ grain = FRESH.grain, isAsOf = false }) => {
    outlook.value = { ...FRESH, grain, isAsOf };
    anchor = cursor.value = undefined;
  });

  lastRun.subscribe((run) => {
    moves = [];
    playing.value = false;
    inquiry.value = undefined;
    if (!run) return;
    outlook.value = { ...outlook.value, list: run.timeline?.view.route.list, opened: {} };
    catchUp();
  });

  effect(() => {
    if (!playing.value) return undefined;
    const timer = setInterval(() => {
      if (seeking.value) return;
      go({ to: "step", how: "into", backwards: false }, (arrived) => {
        if (!arrived || isAtEnd(arrived)) playing.value = false;
      });
    }, STEP_MS / speed.value);
    return () => clearInterval(timer);
  });
}
