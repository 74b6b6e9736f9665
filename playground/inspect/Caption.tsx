// What the two kinds of drawing, cells and tables, say about a row.

import { count, formatNumber } from "../format.ts";
import type { View } from "../run/views.ts";
import { namesOf, partOf } from "./names.ts";
import { type Cell, type Figure, hiddenAfter, lengthOf, type Row } from "./rows.ts";
import type { Question, Tags } from "./Value.tsx";

export interface DrawingProps extends Figure {
  view: View;
  tags: Tags;
}

export function Caption({ row: { caption, list, cells }, view }: { row: Row; view: View }) {
  const { id, offset = 0, keys } = list;
  const [name] = namesOf(view, id);
  const shown = `showing ${formatNumber(offset)} to ${formatNumber(offset + cells.length - 1)}`;
  return (
    <p class="caption">
      <strong>{caption}</strong> {name && <code>{name}</code>}{" "}
      {count(lengthOf(list), keys ? "key" : "item")}
      {(offset > 0 || hiddenAfter(list) > 0) && cells.length > 0 && `, ${shown}`}
    </p>
  );
}

export function questionOf(
  { list: { id = 0 }, isPast }: Row,
  { index, key, value }: Cell,
  view: View,
): Question {
  const [name] = namesOf(view, id);
  return {
    about: name ? partOf(name, index, key) : `item ${key ?? index}`,
    value,
    place: { id, position: index },
    at: isPast ? view.index - 1 : view.index,
  };
}

/** The variables that stand at a position of a list. */
export function pointersAt({ pointers }: View, list: number | undefined, position: number) {
  const here = pointers.filter((pointer) => pointer.list === list && pointer.position === position);
  return here.filter(({ name }, at) => here.findIndex((first) => first.name === name) === at);
}

export function Pointers({
  view,
  list,
  position,
}: {
  view: View;
  list: number | undefined;
  position: number;
}) {
  const here = pointersAt(view, list, position);
  if (here.length === 0) return null;
  return (
    <span class="pointers">
      {here.map(({ name, isDirect }) => (
        <span key={name} class={isDirect ? "pointer direct" : "pointer"}>
          {name}
        </span>
      ))}
    </span>
  );
}
