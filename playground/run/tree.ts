// The part of the tree of calls that is on show: as many levels as fit, whatever the user has
// unfolded, and the way down to the moment.

import type { Call, Recording } from "steep-lang/debug/slim";
import { withoutItems } from "./boxes.ts";
import type { CallRow, Unfolded } from "./views.ts";

/** How many of one call's calls are listed unasked, and about how many in all. */
const FIRST_CALLS = 12;
const ROOM = 80;
/** The way to the moment is followed no deeper, so that a runaway recursion stays cheap. */
const DEEPEST = 48;

const rowOf = (call: Call): CallRow => ({
  key: `${call.depth} ${call.start}`,
  call: {
    ...call,
    args: call.args.map(({ name, value }) => ({ name, value: withoutItems(value) })),
    result: call.result && withoutItems(call.result),
  },
  listed: 0,
  hasMore: false,
  children: [],
});

export class CallTree {
  readonly #recording: Recording;
  /** By the key of a call: its first calls, and where the rest begin. */
  readonly #known = new Map<string, { calls: Call[]; next: number | undefined }>();
  #root: Call | undefined;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  async #list(row: CallRow, count: number): Promise<void> {
    const known = this.#known.get(row.key) ?? { calls: [], next: row.call.start };
    this.#known.set(row.key, known);
    if (known.calls.length < count && known.next !== undefined) {
      const lacking = { parent: row.call, from: known.next, count: count - known.calls.length };
      const { calls, next } = await this.#recording.calls(lacking);
      known.calls.push(...calls);
      known.next = next;
    }
    row.children = known.calls.slice(0, count).map((call) => rowOf(call));
    row.listed = row.children.length;
    row.hasMore = known.calls.length > count || known.next !== undefined;
  }

  async at(index: number, unfolded: Unfolded): Promise<CallRow> {
    const recording = this.#recording;
    this.#root ??= {
      name: "",
      depth: 1,
      start: 0,
      end: recording.length - 1,
      args: [],
      hasCalls: true,
    };
    const root = rowOf(this.#root);
    const [{ depth }] = await recording.summarize([index]);
    const holdsMoment = ({ call }: CallRow) =>
      call.start <= index && index <= call.end && call.depth < Math.min(depth, DEEPEST);

    // Rows that are only there for this moment use up no room, so the others stay as they are.
    let room = ROOM;
    const queue = [{ row: root, isLasting: true }];
    for (const { row, isLasting } of queue) {
      const fits = isLasting && room > 0 && row.call.depth < DEEPEST;
      const count = unfolded[row.key] ?? (fits || holdsMoment(row) ? FIRST_CALLS : 0);
      if (!row.call.hasCalls || count === 0) continue;
      await this.#list(row, count);
      if (fits) room -= Math.min(row.listed, FIRST_CALLS);
      queue.push(...row.children.map((child) => ({ row: child, isLasting: fits })));
      if (holdsMoment(row) && row.hasMore && row.children.every(({ call }) => call.end < index)) {
        const later = rowOf(await recording.callAt(index, depth - row.call.depth - 1));
        row.children.push(later);
        queue.push({ row: later, isLasting: false });
      }
    }
    return root;
  }
}
