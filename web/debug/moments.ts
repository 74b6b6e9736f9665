// Describing one moment: its frames, the objects that they reach, and its list operation.
import type {
  Effect,
  HeapObject,
  Moment,
  MomentFrame,
  MomentOptions,
  Operation,
} from "../debug-types.ts";
import { Look } from "../generated/engine.ts";
import type { Preview } from "../types.ts";
import { NEVER } from "./protocol.ts";
import type { PreviewWindow, Replay } from "./replay.ts";
import { kindOf, siteOf, type Trail } from "./trail.ts";

/** As core/inspect/moment.c gives it. */
type Described = Pick<Moment, "pointers" | "value" | "operation"> & {
  frames: (Pick<MomentFrame, "name" | "variables"> & { site: number })[];
  objects: (Preview & { id: number })[];
};

/** Their new list lines up with the old one, so one window suits both. */
const ALIGNED: Effect[] = ["join", "fill", "sort", "reverse", "transform", "broadcast"];

/** Room for each item to have this many of its own, as the rows of a table do. */
const ITEMS_PER_ROW = 10;

export const windowOf = (offset: number, count: number): PreviewWindow => [
  offset,
  count,
  count * ITEMS_PER_ROW,
];

function describe(
  replay: Replay,
  index: number,
  options: MomentOptions & { maxItems: number },
): Described {
  const { maxItems, offset, resultOffset } = options;
  const look = () => replay.look<Described>(Look.Moment, [0, maxItems, maxItems]);
  replay.goTo(index);
  const seq = replay.endedOperation;
  if (seq === NEVER) return look();

  const follow = (start: number, resultStart: number) => {
    if (!replay.follow(index, seq, windowOf(start, maxItems), resultStart)) replay.goTo(index);
    return look();
  };
  // Where to look is often known only afterwards, and by then the list may have changed.
  const first = follow(offset ?? 0, resultOffset ?? 0);
  if (!first.operation) return first;
  const { focus, effect } = first.operation;
  const start = offset ?? (focus < maxItems ? 0 : focus - (maxItems >> 1));
  const resultStart = resultOffset ?? (ALIGNED.includes(effect) ? start : 0);
  const isSettled = start === (offset ?? 0) && resultStart === (resultOffset ?? 0);
  return isSettled ? first : follow(start, resultStart);
}

function namesOf(frames: Described["frames"], id: number | undefined): Operation["names"] {
  return frames.flatMap(({ variables }, frame) =>
    variables
      .filter(({ value }) => id !== undefined && value.id === id)
      .map(({ name }) => ({ frame, name })),
  );
}

function relate({ objects, frames }: Described): HeapObject[] {
  const byId = new Map<number | undefined, HeapObject>(
    objects.map((object) => [object.id, { ...object, names: [], heldBy: [], holdsItself: false }]),
  );
  for (const [frame, { variables }] of frames.entries()) {
    for (const { name, value } of variables) byId.get(value.id)?.names.push({ frame, name });
  }
  for (const { id, items = [] } of objects) {
    for (const [position, item] of items.entries()) {
      const held = byId.get(item.id);
      held?.heldBy.push({ id, position });
      if (held?.id === id) held.holdsItself = true;
    }
  }
  return [...byId.values()];
}

export function momentAt(
  replay: Replay,
  trail: Trail,
  script: { file: string; source: string },
  index: number,
  options: MomentOptions & { maxItems: number },
): Omit<Moment, "output"> {
  const { stand } = trail.at(index);
  const described = describe(replay, index, options);
  const { frames, operation } = described;
  trail.learnSites(frames.map(({ site }) => site));
  const { line, span } = trail.site(siteOf(stand));
  if (operation) {
    operation.span = span;
    operation.text = span.file === script.file ? script.source.slice(span.start, span.end) : "";
    operation.names = namesOf(frames, operation.before?.id);
  }
  return {
    index,
    kind: kindOf(stand),
    line,
    span,
    ...described,
    frames: frames.map(({ name, site, variables }) => ({ name, ...trail.site(site), variables })),
    objects: relate(described),
  };
}
