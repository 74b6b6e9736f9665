// The format in which values cross. wasm/wire.h defines it.

export { WireTag as Tag } from "./generated/engine.ts";

export const MARK = 0xfff90000 | 0;

/** Between the short strings of a message that comes out of wasm. */
export const SEPARATOR = "\0";

export type AnyFunction = (...args: unknown[]) => unknown;

export const encoder = new TextEncoder();
/** By default a decoder would drop a byte order mark from the start of each string. */
export const newDecoder = () => new TextDecoder("utf-8", { ignoreBOM: true });
export const decoder = newDecoder();

/** One buffer, seen as bytes, as halves of words and as words. */
export class Views {
  readonly #buffer: ArrayBuffer;
  readonly bytes: Uint8Array;
  readonly halves: Int32Array;
  readonly words: Float64Array;

  constructor(buffer: ArrayBuffer) {
    this.#buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.halves = new Int32Array(buffer);
    this.words = new Float64Array(buffer);
  }

  text(address: number, length: number): string {
    return decoder.decode(new Uint8Array(this.#buffer, address, length));
  }
}
