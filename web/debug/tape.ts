// All that passes from JavaScript into the engine during a run, so that it can be given again.
//
// That is two kinds of event: an import gives its answer, or JavaScript calls an export. They nest,
// since an import may call `answer`, but the order alone is enough to play them back.
import { Bytes } from "../bytes.ts";
import { Answer, Clock, Command } from "../generated/engine.ts";
import type { Exports } from "../machine.ts";

export type WasmFunction = (...args: number[]) => number;

/** The exports that change a running state. */
export const ENTRIES = ["perform", "answer", "limit", "exchange", "dropSpare", "resume"] as const;

/** Called when the collector or the limits see fit, and of no consequence to a script. */
const UNTAPED = ["forget", "close", "hasStack", "stop"];

export function isTaped(name: string, args: number[]): boolean {
  return name === "now" ? args[0] !== Clock.Steady : !UNTAPED.includes(name);
}

/** Which argument has the address, and how many bytes the import leaves there. */
type Output = [
  argument: number,
  length: (result: number, args: number[], memory: DataView) => number,
];

const OUTPUTS: Record<string, Output[] | undefined> = {
  pull: [[0, (count) => count]],
  call: [[4, (answer) => (answer === Answer.Number ? 8 : 0)]],
  zone: [
    [3, () => 4],
    [4, () => 1],
    [5, () => 16],
  ],
  open: [[3, () => 4]],
  read: [
    [3, () => 4],
    [2, (error, args, memory) => (error ? 0 : memory.getUint32(args[3] >>> 0, true))],
  ],
  seek: [[3, () => 8]],
  status: [[2, () => 9]],
};

export interface TapePosition {
  numbers: number;
  bytes: number;
}

/** The replay has asked for something other than the run did. */
export class Diverged extends Error {}

export class Tape {
  /** Script functions or refs have crossed. Their handles are addresses, which only an exact replay
   * gives them again. */
  hasHandles = false;
  readonly #names: string[] = [...ENTRIES];
  /** Each event is its name's number, then an answer and its outputs' lengths, or the arguments. */
  #numbers = new Float64Array(256);
  #length = 0;
  readonly #bytes = new Bytes();

  get end(): TapePosition {
    return { numbers: this.#length, bytes: this.#bytes.length };
  }

  get size(): number {
    return this.#length * 8 + this.#bytes.length;
  }

  #add(number: number): void {
    if (this.#length === this.#numbers.length) {
      const larger = new Float64Array(this.#length * 2);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    this.#numbers[this.#length++] = number;
  }

  #addName(name: string): void {
    const known = this.#names.indexOf(name);
    this.#add(known < 0 ? this.#names.push(name) - 1 : known);
  }

  addEntry(name: (typeof ENTRIES)[number], args: number[]): void {
    this.#addName(name);
    this.#add(args.length);
    for (const argument of args) this.#add(argument);
  }

  addAnswer(name: string, args: number[], result: number, memory: WebAssembly.Memory): void {
    this.#addName(name);
    this.#add(result);
    for (const [argument, lengthOf] of OUTPUTS[name] ?? []) {
      const length = lengthOf(result, args, new DataView(memory.buffer));
      this.#add(length);
      this.#bytes.write(new Uint8Array(memory.buffer, args[argument] >>> 0, length));
    }
  }

  /** Takes the call of an export at `position`, if that is what is there. */
  takeEntry(position: TapePosition): [(typeof ENTRIES)[number], number[]] | undefined {
    const name = position.numbers < this.#length && ENTRIES[this.#numbers[position.numbers]];
    if (!name) return undefined;
    const start = position.numbers + 2;
    position.numbers = start + this.#numbers[start - 1];
    return [name, Array.from(this.#numbers.subarray(start, position.numbers))];
  }

  /** Does what the import did. Addresses come from `args`, as they need not be what they were. */
  playImport(position: TapePosition, name: string, args: number[], exports: Exports): number {
    for (let entry = this.takeEntry(position); entry; entry = this.takeEntry(position)) {
      const [entered, given] = entry;
      // An import that hands over text has its receiver as its last two arguments.
      if (entered === "answer" && given[1]) given.splice(1, 2, ...args.slice(-2));
      (exports[entered] as unknown as WasmFunction)(...given);
    }
    const isThere = position.numbers < this.#length;
    if (!isThere || this.#names[this.#numbers[position.numbers++]] !== name) throw new Diverged();
    const result = this.#numbers[position.numbers++];
    for (const [argument] of OUTPUTS[name] ?? []) {
      const start = position.bytes;
      position.bytes += this.#numbers[position.numbers++];
      new Uint8Array(exports.memory.buffer).set(
        this.#bytes.slice(start, position.bytes),
        args[argument] >>> 0,
      );
    }
    return result;
  }
}

/** A run is paused for its turn wherever the clock says, which a replay need not copy. */
export const isResumption = (name: string, args: number[]) =>
  name === "perform" && args[1] === Command.Continue;
