// The instance of the command's wasm, as its imports see it.
import { takeSignal } from "./channel.ts";
import { systemError } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _start(): void;
  malloc(size: number): number;
  raise(signal: number): number;
}

/** Addresses come from wasm signed, so every method here reads them with `>>> 0`. */
export class Program {
  exports!: Exports;
  /** From this reading of `performance.now`, waits are cut short. */
  alarmAt = Infinity;
  #memory = Buffer.alloc(0);

  /** Good until wasm next runs: growing the memory empties every view of it. */
  bytes(address: number, length = Infinity): Buffer {
    if (this.#memory.length === 0) this.#memory = Buffer.from(this.exports.memory.buffer);
    return this.#memory.subarray(address >>> 0, (address >>> 0) + length);
  }

  text(address: number): string {
    const bytes = this.bytes(address);
    return bytes.toString("utf8", 0, bytes.indexOf(0));
  }

  setWord(address: number, value: number): void {
    this.bytes(address).writeUInt32LE(value >>> 0);
  }

  /** A new block that holds the text and a zero byte. */
  newText(text: string): number {
    const bytes = Buffer.from(`${text}\0`);
    const address = this.exports.malloc(bytes.length);
    if (!address) throw systemError("ENOMEM");
    this.bytes(address).set(bytes);
    return address;
  }

  /** Runs the handler of a signal that has arrived. */
  deliverSignal(): void {
    const signal = takeSignal();
    if (signal) this.exports.raise(signal);
  }
}
