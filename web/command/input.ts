// Standard input that is a pipe or a terminal, read on the main thread so that a wait can be ended.
import type { Readable } from "node:stream";
import { isatty, ReadStream } from "node:tty";
import { systemError } from "./protocol.ts";

/** A timer overflows beyond this. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

export class StandardInput {
  #stream?: Readable;
  /** What has arrived and not been taken. An empty chunk is an end of the input. */
  #chunks: (Buffer | Error)[] = [];
  /** Ends the wait in progress, which then looks again at why it waits. */
  wake = () => {};

  constructor(readonly hasSignal: () => boolean) {}

  /** It opens late, so that a script which reads nothing leaves the input to the next command. */
  #open(): Readable {
    if (this.#stream) return this.#stream;
    const stream = isatty(0) ? new ReadStream(0) : process.stdin;
    const arrive = (chunk: Buffer | Error) => {
      this.#chunks.push(chunk);
      this.wake();
    };
    stream.on("data", arrive).on("error", arrive);
    stream.on("end", () => {
      if (stream.isTTY) this.#stream = undefined; // After Ctrl-D a terminal can be read again.
      arrive(Buffer.alloc(0));
    });
    this.#stream = stream;
    return stream;
  }

  async read(patienceMs = Infinity): Promise<Buffer> {
    if (this.#chunks.length === 0 && !this.hasSignal()) {
      const stream = this.#open();
      if (stream.readableEnded) return Buffer.alloc(0);
      const timer = patienceMs < LONGEST_WAIT_MS && setTimeout(() => this.wake(), patienceMs);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        stream.resume();
      });
      stream.pause();
      if (timer) clearTimeout(timer);
    }
    const chunk = this.#chunks.shift() ?? systemError("EINTR");
    if (chunk instanceof Error) throw chunk;
    return chunk;
  }

  /** Gives back what was read too early. */
  unread(bytes: Buffer): void {
    if (bytes.length > 0) this.#chunks.unshift(bytes);
  }

  /** Whether a terminal hands over each key as it is pressed, Ctrl-C too. */
  setRawMode(isRaw: boolean): void {
    (this.#open() as ReadStream).setRawMode(isRaw);
  }
}
