// The small pieces that every view of a value shares.

import type { Preview } from "steep-lang/slim";
import { count, formatNumber } from "../format.ts";
import { nameOfList } from "../state/timeline.ts";
import { hiddenAfter, lengthOf, type Mark, type Row } from "./changes.ts";

/** Colour is never the only sign of a mark. */
export const SIGNS: Record<Mark, string> = {
  added: "+",
  removed: "×",
  "left out": "×",
  changed: "~",
  moved: "↔",
  found: "●",
};

export function Value({ value }: { value: Preview }) {
  return (
    <code class="value" data-type={value.type} title={value.text}>
      {value.text}
    </code>
  );
}

/** The same list wears the same tag, in the same colour, wherever it appears. */
export function Tag({ id }: { id: number }) {
  return (
    <span class="tag" style={{ "--id": id }}>
      #{id}
    </span>
  );
}

/** The tag of a value, if it is one of the lists that the step shows in several places. */
export function AliasTag({ value: { id }, aliased }: { value: Preview; aliased: Set<number> }) {
  return id !== undefined && aliased.has(id) ? <Tag id={id} /> : null;
}

export function Index({ index, mark }: { index: number; mark?: Mark }) {
  return (
    <span class="index">
      {index}
      {mark && (
        <b role="img" aria-label={mark}>
          {SIGNS[mark]}
        </b>
      )}
    </span>
  );
}

export function Caption({ row: { caption, list, cells } }: { row: Row }) {
  const { id, offset = 0 } = list;
  const shown = `showing ${formatNumber(offset)} to ${formatNumber(offset + cells.length - 1)}`;
  return (
    <p class="caption">
      <strong>{caption}</strong> {id !== undefined && <code>{nameOfList(id)}</code>}{" "}
      {count(lengthOf(list), "item")}
      {(offset > 0 || hiddenAfter(list) > 0) && `, ${shown}`}
    </p>
  );
}
