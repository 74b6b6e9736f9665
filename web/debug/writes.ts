// Places: paging through their values, and finding what wrote them.
import type { Page, Place, Write } from "../debug-types.ts";
import { Gauge, Look, Stop, WatchKind } from "../generated/engine.ts";
import { endOfCall } from "./calls.ts";
import { NEVER } from "./protocol.ts";
import { NO_ITEMS, type PreviewWindow, type Replay } from "./replay.ts";
import { siteOf, type Trail } from "./trail.ts";

interface Watch {
  kind: WatchKind;
  depth: number;
  /** The moment before which its box, closure or holder was made. */
  born: number;
  bytes: Uint8Array;
}

interface Hit {
  stop: Stop;
  site: number;
  passed: number;
}

function lookAt<T>(
  replay: Replay,
  index: number,
  look: Look,
  window: PreviewWindow,
  place: Place | { id: number },
): T | undefined {
  replay.goTo(index);
  if ("name" in place) return replay.look(look, window, true, place.frame ?? 0, place.name);
  replay.look(Look.Collect, NO_ITEMS);
  if ("position" in place) return replay.look(look, window, null, place.id, place.position);
  return replay.look(look, window, false, place.id, "key" in place ? place.key : null);
}

export function pageAt(
  replay: Replay,
  index: number,
  place: Place | { id: number },
  window: PreviewWindow,
): Page | undefined {
  return lookAt(replay, index, Look.Page, window, place);
}

const watchBytes = (replay: Replay) => replay.state.bytes(Gauge.Watch, Gauge.WatchEnd);

function watchAt(replay: Replay, index: number, place: Place): Watch | undefined {
  const [kind, depth, born] = lookAt<number[]>(replay, index, Look.Watch, NO_ITEMS, place) ?? [];
  return kind ? { kind, depth, born, bytes: watchBytes(replay).slice() } : undefined;
}

function arm(replay: Replay, watch: Watch, until: number): void {
  watchBytes(replay).set(watch.bytes);
  replay.aim(until, { arms: true });
}

const isHit = (stop: Stop) => stop === Stop.Watched || stop === Stop.Changed;

function explain(replay: Replay, trail: Trail, { stop, site, passed }: Hit): Write {
  const at = (index: number) => ({ index, span: trail.site(siteOf(trail.at(index).stand)).span });
  if (stop === Stop.Changed) return at(trail.statementBefore(passed - 1));
  if (site === NEVER) return at(passed);
  const statement = at(trail.statementBefore(passed));
  replay.goTo(passed);
  trail.learnSites([site]);
  const { span } = trail.site(site);
  const { file, start, end } = statement.span;
  // No statement writes a parameter, or a loop's variable after its first pass.
  const isWithin = span.file === file && span.start >= start && span.end <= end && passed > 0;
  const isParameter = trail.at(passed).depth > trail.at(statement.index).depth;
  return { index: isWithin && !isParameter ? statement.index : passed, span };
}

/** Replays one stretch between checkpoints after another, backwards, until one has a write. */
export function lastWrite(
  replay: Replay,
  trail: Trail,
  index: number,
  place: Place,
): Write | undefined {
  const watch = watchAt(replay, index, place);
  if (!watch) return undefined;
  const isCopy = watch.kind === WatchKind.Copy;
  let until = isCopy ? Math.min(index, watch.born) : index;
  for (const from of replay.checkpoints.toReversed()) {
    if (from.passed > until) continue;
    let hit: Hit | undefined;
    replay.run(
      from,
      () => arm(replay, watch, until),
      (stop, site) => {
        if (isHit(stop)) hit = { stop, site, passed: replay.state.passed };
        return stop === Stop.Moment;
      },
    );
    if (hit) return explain(replay, trail, hit);
    if (!isCopy && from.passed < watch.born) break;
    until = from.passed;
  }
  return undefined;
}

export function nextWrite(
  replay: Replay,
  trail: Trail,
  index: number,
  place: Place,
): Write | undefined {
  const watch = watchAt(replay, index, place);
  if (!watch || watch.kind === WatchKind.Copy) return undefined;
  // A later call would have another variable in the same register.
  const until =
    watch.kind === WatchKind.Register ? endOfCall(trail, index, watch.depth) : trail.length - 1;
  let hit: Hit | undefined;
  replay.run(
    replay.latest(({ passed }) => passed <= index),
    () => replay.aim(index),
    (stop, site) => {
      const { passed } = replay.state;
      if (isHit(stop)) hit = { stop, site, passed };
      if (stop !== Stop.Moment) return hit !== undefined;
      if (passed <= until) arm(replay, watch, until);
      return passed > until;
    },
  );
  return hit && explain(replay, trail, hit);
}
