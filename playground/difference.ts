import { diff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

/** Past this many differing characters the comparison turns coarse, rather than slow. */
const SCAN_LIMIT = 2000;

/** Small edits that turn one text into the other, through which a position can be followed. */
export function changesBetween(before: string, after: string): ChangeSet {
  const changes = diff(before, after, { scanLimit: SCAN_LIMIT }).map(
    ({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) }),
  );
  return ChangeSet.of(changes, before.length);
}
