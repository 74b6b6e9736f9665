// A trace on its way from the worker to the page.
//
// Cloning every event would hold up the page for as long as it takes to build several hundred
// thousand previews. So only a one-line summary of each step is cloned. The events travel as JSON
// in one transferred buffer, and the page parses the one that it draws.

import type { ListEvent, Preview } from "steep-lang/slim";
import type { Place } from "./protocol.ts";

export type Effect = "changed" | "made" | "read" | "failed";

export interface Step {
  index: number;
  op: string;
  effect: Effect;
  /** How many operations' callbacks this one ran inside. */
  depth: number;
  /** Absent for code that is not in the editor, such as a string given to `eval`. */
  place?: Place;
  /** The ids of the lists that it took or made, from the receiver to the result. */
  lists: number[];
  /** The list as it was left, or else the result or the error. */
  outcome: string;
  /** Where its event is in `PackedTrace.events`. */
  bytes: [start: number, end: number];
}

export interface PackedTrace {
  steps: Step[];
  events: Uint8Array<ArrayBuffer>;
  truncated: boolean;
}

export function isList(value: Preview | undefined): value is Preview & { id: number } {
  return value?.type === "list";
}

export function isArithmetic(event: ListEvent): boolean {
  return event.result?.shape !== undefined && event.before !== undefined && event.args.length === 1;
}

function effectOf(event: ListEvent): Effect {
  if (event.error !== undefined) return "failed";
  if (event.after) return "changed";
  // A list can also be a result by being an element, as in `rows[0]`; then nothing was made.
  const built = event.from || !event.before || isArithmetic(event);
  return isList(event.result) && built ? "made" : "read";
}

/** Collects events as they end, and lays them out in the order in which they started. */
export class TraceRecorder {
  #file: string;
  #records: { seq: number; parent?: number; json: Uint8Array; step: Summary }[] = [];
  #truncated = false;
  #encoder = new TextEncoder();

  constructor(file: string) {
    this.#file = file;
  }

  onEvent = (event: ListEvent | { op: "truncated" }): void => {
    if (!("seq" in event)) {
      this.#truncated = true;
      return;
    }
    const { seq, parent } = event;
    const json = this.#encoder.encode(JSON.stringify(event));
    this.#records.push({ seq, parent, json, step: summarize(event, this.#file) });
  };

  pack(): PackedTrace {
    const records = this.#records.sort((a, b) => a.seq - b.seq);
    const events = new Uint8Array(records.reduce((size, { json }) => size + json.length, 0));
    const depths = new Map<number | undefined, number>();
    let end = 0;
    const steps = records.map(({ seq, parent, json, step }, index): Step => {
      const depth = (depths.get(parent) ?? -1) + 1;
      depths.set(seq, depth);
      events.set(json, end);
      end += json.length;
      return { ...step, index, depth, bytes: [end - json.length, end] };
    });
    return { steps, events, truncated: this.#truncated };
  }
}

type Summary = Omit<Step, "index" | "depth" | "bytes">;

function summarize(event: ListEvent, scriptFile: string): Summary {
  const { file, line, start, end } = event.span;
  const lists = [event.before, ...event.args, event.result].filter(isList).map(({ id }) => id);
  return {
    op: event.op,
    effect: effectOf(event),
    place: file === scriptFile ? { line, start, end } : undefined,
    lists: [...new Set(lists)],
    outcome: outcomeOf(event),
  };
}

function outcomeOf({ op, error, after, result }: ListEvent): string {
  // `not in` is the same operation, and beside it "true" would say the opposite of its value.
  if (op === "in" && result) return result.text === "true" ? "found" : "not found";
  return error ?? (after ?? result)?.text ?? "";
}

export function eventOf(trace: PackedTrace, step: Step): ListEvent {
  return JSON.parse(new TextDecoder().decode(trace.events.subarray(...step.bytes)));
}
