// The small pieces that every view of a value shares.

import type { ComponentChildren } from "preact";
import type { Place } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";
import { askOrigin } from "../state/timeline.ts";
import type { Cell, Mark } from "./rows.ts";

/** Colour is never the only sign of a mark. */
export const SIGNS: Record<Mark, string> = {
  added: "+",
  removed: "×",
  "left out": "×",
  changed: "~",
  moved: "↔",
  found: "●",
};

export const ORIGIN_QUESTION = "Where did this come from?";

export function Value({ value }: { value: Preview }) {
  return (
    <code class="value" data-type={value.type} title={value.text}>
      {value.text}
    </code>
  );
}

export type Tags = Map<number, string>;

/** The same object wears the same letter, in the same colour, wherever a step shows it. */
export function Tag({ id, tags }: { id: number | undefined; tags: Tags }) {
  const letter = id === undefined ? undefined : tags.get(id);
  if (!letter) return null;
  return (
    <span class="tag" style={{ "--id": letter.charCodeAt(0) }}>
      {letter}
    </span>
  );
}

export function Index({ cell: { index, key, mark } }: { cell: Cell }) {
  return (
    <span class="index">
      {key ?? index}
      {mark && (
        <b role="img" aria-label={mark}>
          {SIGNS[mark]}
        </b>
      )}
    </span>
  );
}

export interface Question {
  /** The place as code would spell it, such as `xs[2]`. */
  about: string;
  value: Preview;
  place: Place;
  /** The moment at which it has that value. */
  at: number;
}

/** Asks where a value came from. The arrow keys reach it, through `moveAmongPlaces`. */
export function Origin({
  about,
  value,
  place,
  at,
  children,
}: Question & { children?: ComponentChildren }) {
  return (
    <button
      type="button"
      class="origin"
      tabIndex={-1}
      title={`${value.text}\n${ORIGIN_QUESTION}`}
      aria-label={`${about}: ${value.text}`}
      aria-description={ORIGIN_QUESTION}
      onClick={() => askOrigin(about, value.text, place, at)}
    >
      {children ?? (
        <code class="value" data-type={value.type}>
          {value.text}
        </code>
      )}
    </button>
  );
}

/** For a region with many values in it, which would be too many stops for Tab. */
export const AMONG_PLACES = {
  "aria-description": "The arrow keys move among the values, and Enter asks where one came from.",
  onKeyDown(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!by || event.target instanceof HTMLInputElement) return;
    const places = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".origin")];
    const next = places[places.indexOf(event.target as HTMLElement) + by];
    if (!next) return;
    event.preventDefault();
    next.focus();
  },
};
