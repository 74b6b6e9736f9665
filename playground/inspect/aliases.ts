// Finds the inner lists that a step shows in more than one place.

import type { Preview } from "steep-lang/slim";
import { isList } from "../run/trace.ts";

export interface Aliases {
  /** Lists met more than once within one list, and how often. */
  repeated: Map<number, number>;
  /** Lists that a new list holds in common with the one it was made from. */
  inherited: number[];
  all: Set<number>;
}

function countInner(
  list: Preview | undefined,
  counts = new Map<number, number>(),
): Map<number, number> {
  for (const item of list?.items ?? []) {
    const again = isList(item) && counts.has(item.id);
    if (isList(item)) counts.set(item.id, (counts.get(item.id) ?? 0) + 1);
    // What is inside a repeated list repeats only because it does.
    if (!again) countInner(item, counts);
  }
  return counts;
}

/** `latest` is the list as the step left or made it; `original` is what a new list was made from. */
export function aliasesOf(latest: Preview | undefined, original?: Preview): Aliases {
  const counts = countInner(latest);
  const repeated = new Map([...counts].filter(([, times]) => times > 1));
  const inherited = [...countInner(original).keys()].filter((id) => counts.has(id));
  return { repeated, inherited, all: new Set([...repeated.keys(), ...inherited]) };
}
