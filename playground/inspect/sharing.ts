// Which objects an operation's lists have in common, going by their ids.

import type { Operation } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";

export interface Shared {
  id: number;
  type: string;
}

export interface Sharing {
  /** Objects met more than once within the list that the operation left or made, and how often. */
  repeated: (Shared & { times: number })[];
  /** Objects that a new list holds in common with the one that it was made from. */
  inherited: Shared[];
  /** A letter for each of those, by id. */
  tags: Map<number, string>;
}

/** Past this many, tags would be noise, and the note says enough. */
const MOST_TAGS = 26;

function countInner(
  list: Preview | undefined,
  own = list?.id,
  found = new Map<number, Shared & { times: number }>(),
) {
  for (const item of list?.items ?? []) {
    const { id, type } = item;
    if (id === undefined || id === own) continue;
    const times = (found.get(id)?.times ?? 0) + 1;
    found.set(id, { id, type, times });
    // What is inside a repeated object repeats only because it does.
    if (times === 1) countInner(item, own, found);
  }
  return found;
}

export function sharingOf({
  before,
  after,
  result,
  effect,
  resultMarks,
  groups,
}: Operation): Sharing {
  const made = resultMarks || groups || effect === "create" ? result : undefined;
  const inner = countInner(made ?? after ?? before);
  const repeated = [...inner.values()].filter(({ times }) => times > 1);
  const inherited = (made ? (before?.items ?? []) : [])
    .flatMap(({ id = 0 }) => inner.get(id) ?? [])
    .filter((shared, at, all) => all.indexOf(shared) === at);
  const ids = [...new Set([...repeated, ...inherited].map(({ id }) => id))];
  const tagged = ids.length > MOST_TAGS ? repeated.slice(0, MOST_TAGS).map(({ id }) => id) : ids;
  const tags = new Map(tagged.map((id, at) => [id, String.fromCharCode("A".charCodeAt(0) + at)]));
  return { repeated, inherited, tags };
}
