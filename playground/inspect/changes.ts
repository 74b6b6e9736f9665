// Reads an event as two rows of marked cells, with links from each element to where it went.
// Either row may be a window into a longer list, so nothing is claimed about what is not shown.

import type { ListEvent, Preview } from "steep-lang/slim";
import { type Effect, isList } from "../run/trace.ts";

export type Mark = "added" | "removed" | "left out" | "changed" | "moved" | "found";

export interface Cell {
  index: number;
  value: Preview;
  mark?: Mark;
  /** The index that it came from, if that is outside the other window and so has no link. */
  farOrigin?: number;
}

export interface Row {
  caption: string;
  list: Preview;
  cells: Cell[];
}

export interface Link {
  from: Cell;
  to: Cell;
}

export interface Changes {
  /** The list that was worked on and then the one that came of it, of which either may be missing. */
  rows: Row[];
  links: Link[];
}

const TRANSFORMS = ["map", "flatMap"];

function rowOf(caption: string, list: Preview): Row {
  const cells = (list.items ?? []).map((value, at) => ({ index: (list.offset ?? 0) + at, value }));
  return { caption, list, cells };
}

const cellAt = ({ list, cells }: Row, index: number): Cell | undefined =>
  cells[index - (list.offset ?? 0)];

export const lengthOf = (list: Preview) => list.length ?? 0;

/** How many elements come after the window. */
export const hiddenAfter = (list: Preview) =>
  lengthOf(list) - (list.offset ?? 0) - (list.items?.length ?? 0);

const looksLike = (a: Preview, b?: Preview) => a.type === b?.type && a.text === b.text;

/** Whether an operation that only looks would have settled on `cell`. */
function isFound({ op, args, before, result, calls }: ListEvent, { index, value }: Cell): boolean {
  const length = before?.length ?? 0;
  switch (op) {
    case "[]": {
      const at = Math.trunc(Number(args[0].text));
      // A negative index counts from the end in Tea. In Ghost it reads nothing, and gives null.
      const isFromEnd = at < 0 && result?.type !== "null";
      return index === (isFromEnd ? at + length : at) && looksLike(value, result);
    }
    case "index":
    case "indexOf":
    case "findIndex":
      return index === Number(result?.text);
    case "first":
      return index === 0;
    case "last":
      return index === length - 1;
    case "find":
      return index + 1 === calls?.length && looksLike(value, result);
    case "in":
    case "contains":
    case "count":
      // Values that look alike may differ, as NaN does from itself.
      if (result?.text === "false" || result?.text === "0") return false;
      return looksLike(value, op === "in" ? before : args[0]) && !value.text.includes("…");
    default:
      return false;
  }
}

/** The indexes in the old list that each shown cell of the new one came from. */
function originsOf({ op, from = [] }: ListEvent, { cells }: Row): number[][] {
  return cells.map(({ value }, at) => {
    const origin = from[at] ?? undefined;
    if (origin === undefined) return [];
    const taken = op === "chunk" ? value.items?.length || 1 : 1;
    return Array.from({ length: taken }, (_, step) => origin + step);
  });
}

/** An element is known to be gone if the new list's window covers where it would have been. */
function markMissing(source: Row, target: Row, used: Set<number>, mark: Mark): void {
  const low = target.list.offset ? Math.min(...used) : -Infinity;
  const high = hiddenAfter(target.list) > 0 ? Math.max(...used) : Infinity;
  for (const cell of source.cells) {
    if (!used.has(cell.index) && cell.index > low && cell.index < high) cell.mark ??= mark;
  }
}

function linkRows(event: ListEvent, source: Row, target: Row): Link[] {
  const origins = originsOf(event, target);
  const used = new Set(origins.flat());
  const sameLength = lengthOf(source.list) === lengthOf(target.list);
  const transforms = TRANSFORMS.includes(event.op);
  const links: Link[] = [];

  target.cells.forEach((to, at) => {
    const [origin] = origins[at];
    if (origin === undefined) {
      const replaced = sameLength && !used.has(to.index) ? cellAt(source, to.index) : undefined;
      to.mark = replaced ? "changed" : "added";
      if (replaced) replaced.mark = "changed";
      return;
    }
    if (!cellAt(source, origin)) to.farOrigin = origin;
    if (transforms)
      to.mark = looksLike(to.value, cellAt(source, origin)?.value) ? undefined : "changed";
    else if (origin !== to.index && (sameLength || event.after)) to.mark = "moved";
    links.push(
      ...origins[at].flatMap((index) => cellAt(source, index) ?? []).map((from) => ({ from, to })),
    );
  });

  // Only a list that shrank keeps its order, which a verdict from part of it relies on.
  const whole = target.cells.length === lengthOf(target.list);
  if (event.op !== "chunk" && (whole || lengthOf(target.list) < lengthOf(source.list))) {
    markMissing(source, target, used, event.after ? "removed" : "left out");
  }
  return links;
}

export function changesOf(event: ListEvent, effect: Effect): Changes {
  const { op, args, after, result } = event;
  const before = op === "in" && isList(args[0]) ? args[0] : event.before;
  const made = effect === "made" ? result : undefined;
  const source = isList(before)
    ? rowOf(after ? "Before" : made ? "From" : "List", before)
    : undefined;
  const outcome = after ?? made;
  const target = outcome && rowOf(after ? "After" : "New list", outcome);

  if (source && effect === "read") {
    for (const cell of source.cells) if (isFound(event, cell)) cell.mark = "found";
  }
  return {
    rows: [source, target].filter((row) => row !== undefined),
    links: source && target && event.from ? linkRows(event, source, target) : [],
  };
}
