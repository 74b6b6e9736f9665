// The message of COMMAND_CALL_NUMBERS: a script's function, and a few numbers to call it with.
//
// That is most calls from a loop or an event handler. They need none of the wire format, whose
// writing and reading would take a quarter of their time.
import { MOST_CALL_NUMBERS } from "./generated/engine.ts";
import type { Handles } from "./handles.ts";
import type { Views } from "./wire.ts";
import type { Message } from "./writer.ts";

export class NumericCall implements Message {
  /** Nothing, unless the values are such a function and numbers. */
  static of(values: unknown[], handles: Handles): NumericCall | undefined {
    const callee = values[0];
    if (values.length > MOST_CALL_NUMBERS + 1 || typeof callee !== "function") return undefined;
    for (let i = 1; i < values.length; i++) if (typeof values[i] !== "number") return undefined;
    const handle = handles.handleOf(callee);
    return handle ? new NumericCall(values as number[], handle, [callee]) : undefined;
  }

  private constructor(
    private readonly values: number[],
    private readonly handle: number,
    readonly wrappers: object[],
  ) {}

  /** The engine takes it all at once. */
  send(_sent: number, _most: number, { words }: Views, address: number): number {
    const start = address >>> 3;
    words[start] = this.handle;
    for (let i = 1; i < this.values.length; i++) words[start + i] = this.values[i];
    return this.values.length * 8;
  }
}
