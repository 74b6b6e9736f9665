// Lays out the engine's facts about an operation as rows of marked cells, with a link from each
// item to where it went. A row may be a window on a longer list.

import type { Effect, Operation, OutcomeMarks } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";

export type Mark = "added" | "removed" | "left out" | "changed" | "moved" | "found";

export interface Cell {
  index: number;
  /** Stands for the index, in a map. */
  key?: string;
  value: Preview;
  mark?: Mark;
  /** The index that it came from, if that is outside the other window and so has no link. */
  farOrigin?: number;
}

export interface Row {
  caption: string;
  list: Preview;
  cells: Cell[];
  /** Which of the operation's windows it is seen through, if one that can be moved. */
  window?: "offset" | "resultOffset";
  /** Whether it shows the list as it was before the operation changed it. */
  isPast?: boolean;
}

export interface Link {
  from: Cell;
  to: Cell;
  /** Links into one group share a colour. */
  group?: number;
}

export interface Figure {
  /** The list that was worked on, what came of it, and any second list that went into that. */
  rows: Row[];
  links: Link[];
}

export const lengthOf = (list: Preview) => list.length ?? 0;

export const isList = (value?: Preview): value is Preview & { id: number } =>
  value?.type === "list";

/** How many items come after the window. */
export const hiddenAfter = (list: Preview) =>
  lengthOf(list) - (list.offset ?? 0) - (list.items?.length ?? 0);

function rowOf(caption: string, list: Preview, window?: Row["window"]): Row {
  const cells = (list.items ?? []).map((value, at) => ({
    index: (list.offset ?? 0) + at,
    key: list.keys?.[at],
    value,
  }));
  return { caption, list, cells, window };
}

const cellAt = ({ list, cells }: Row, index: number): Cell | undefined =>
  cells[index - (list.offset ?? 0)];

function markAll(row: Row, positions: number[], mark: Mark): void {
  for (const cell of positions.map((position) => cellAt(row, position)))
    if (cell) cell.mark ??= mark;
}

/** For the effects that keep only some items: the mark that says which. */
const KEPT: Partial<Record<Effect, "found" | "read">> = {
  select: "found",
  pick: "found",
  slice: "read",
  zip: "read",
};

function sourceOf(operation: Operation, before: Preview, caption: string): Row {
  const { effect, marks, result, after, error } = operation;
  const row = { ...rowOf(caption, before, "offset"), isPast: after !== undefined };
  if (error !== undefined) return row;
  markAll(row, marks.removed, "removed");
  markAll(row, marks.changed, "changed");
  const isShortened = effect === "sort" && result && lengthOf(result) < lengthOf(before);
  const kept = isShortened ? "found" : KEPT[effect];
  if (kept) {
    const others = row.cells.map(({ index }) => index).filter((at) => !marks[kept].includes(at));
    markAll(row, others, "left out");
  } else {
    markAll(row, effect === "read" ? marks.read : marks.found, "found");
  }
  return row;
}

/** Marks `target`, and links each of its cells to `spread` cells of `source`. */
function follow(source: Row, target: Row, marks: OutcomeMarks, spread = (_: Cell) => 1): Link[] {
  markAll(target, marks.added, "added");
  markAll(target, marks.replaced, "changed");
  markAll(target, marks.moved, "moved");
  return target.cells.flatMap((to, at) => {
    const origin = marks.from[at];
    if (origin === null) return [];
    if (!cellAt(source, origin)) to.farOrigin = origin;
    return source.cells
      .filter(({ index }) => index >= origin && index < origin + spread(to))
      .map((from) => ({ from, to }));
  });
}

function changeOf(operation: Operation, before: Preview, after: Preview): Figure {
  const rows = [sourceOf(operation, before, "Before"), rowOf("After", after, "offset")];
  const [source, target] = rows;
  const inPlace = {
    from: target.cells.map(({ index }) => index),
    added: [],
    replaced: [],
    moved: [],
  };
  const { afterMarks = inPlace, marks } = operation;
  markAll(source, afterMarks.replaced, "changed");
  markAll(target, marks.changed, "changed");
  return { rows, links: follow(source, target, afterMarks) };
}

function groupsOf(source: Row, result: Preview, groups: number[]): Figure {
  const target = rowOf("Groups", result, "resultOffset");
  const links = source.cells.flatMap((from, at) => {
    const to = cellAt(target, groups[at]);
    return to ? { from, to, group: to.index } : [];
  });
  return { rows: [source, target], links };
}

function productOf(operation: Operation, before: Preview, result: Preview): Figure | undefined {
  const { effect, args, groups, resultMarks } = operation;
  const source = sourceOf(operation, before, "From");
  if (groups) return groupsOf(source, result, groups);
  if (!resultMarks) return undefined;
  const target = rowOf("New list", result, "resultOffset");
  const spread = effect === "chunk" ? ({ value }: Cell) => lengthOf(value) : undefined;
  const figure = { rows: [source, target], links: follow(source, target, resultMarks, spread) };
  if (effect === "zip" && isList(args[0])) {
    const other = rowOf("With", args[0]);
    const unused = other.cells.map(({ index }) => index).filter((at) => at >= lengthOf(result));
    markAll(other, unused, "left out");
    figure.rows.push(other);
    for (const from of other.cells) {
      const to = cellAt(target, from.index);
      if (to) figure.links.push({ from, to });
    }
  }
  return figure;
}

/** One for a change to the list and one for what was made of it, or else the list alone. */
export function figuresOf(operation: Operation): Figure[] {
  const { before, after, result } = operation;
  const alone = (row: Row) => [{ rows: [row], links: [] }];
  if (!isList(before))
    return isList(result) ? alone(rowOf("New list", result, "resultOffset")) : [];
  const figures = [
    after && changeOf(operation, before, after),
    result && productOf(operation, before, result),
  ].filter((figure) => figure !== undefined);
  return figures.length > 0 ? figures : alone(sourceOf(operation, before, "List"));
}
