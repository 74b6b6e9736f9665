// Open files, with the manners of POSIX's `read`, `write` and `lseek`.
import { fstatSync, readSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { ask, blocking, sleep } from "./channel.ts";
import { codeOf } from "./errno.ts";
import { systemError } from "./protocol.ts";

enum Whence {
  Start,
  Current,
  End,
}

/** For a descriptor that a parent has set not to block. */
const RETRY_MS = 1;

function untilReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(RETRY_MS);
    }
  }
}

export class Descriptor {
  readonly isTerminal: boolean;
  readonly #isSeekable: boolean;
  /** Node cannot seek, so this counts the position, and names it in each call after a seek. */
  #position = 0;
  #hasSought = false;
  /** Standard input that the main thread has read. */
  #ahead: Uint8Array = new Uint8Array();

  constructor(
    readonly number: number,
    private readonly appends = false,
  ) {
    const status = fstatSync(number);
    this.isTerminal = status.isCharacterDevice() && isatty(number);
    this.#isSeekable = status.isFile() || status.isDirectory() || status.isBlockDevice();
    if (appends) this.#position = status.size;
  }

  read(into: Uint8Array, patienceMs: number): number {
    if (this.number !== 0 || this.#isSeekable) return this.#transfer(readSync, into);
    if (this.#ahead.length === 0) this.#ahead = ask("read", patienceMs);
    const taken = this.#ahead.subarray(0, into.length);
    into.set(taken);
    this.#ahead = this.#ahead.subarray(taken.length);
    return taken.length;
  }

  write(bytes: Uint8Array): number {
    if (this.isTerminal && this.number <= 2) {
      // A copy, or the message would take the whole memory with it.
      ask("writeToTerminal", this.number, new Uint8Array(bytes));
      return bytes.length;
    }
    if (this.appends) this.#hasSought = false;
    return this.#transfer(writeSync, bytes);
  }

  seek(offset: number, whence: Whence): number {
    if (!this.#isSeekable) throw systemError("ESPIPE");
    const { size } = fstatSync(this.number);
    const current = this.appends && !this.#hasSought ? size : this.#position;
    const position = offset + [0, current, size][whence];
    if (!(position >= 0)) throw systemError("EINVAL");
    this.#hasSought = true;
    this.#position = position;
    return position;
  }

  #transfer(
    call: (file: number, bytes: Uint8Array, at: 0, length: number, from: number | null) => number,
    bytes: Uint8Array,
  ): number {
    const position = this.#hasSought ? this.#position : null;
    const length = blocking(() =>
      untilReady(() => call(this.number, bytes, 0, bytes.length, position)),
    );
    this.#position += length;
    return length;
  }
}
