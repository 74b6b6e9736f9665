// Standard input: a granted text, or the lines that a function gives as scripts ask for them.
import { Bytes } from "./bytes.ts";
import { misuse, SteepError } from "./error.ts";
import type { OpenFile } from "./files.ts";
import { A_LINE } from "./generated/engine.ts";
import { encoder } from "./wire.ts";

const LINE_FEED = 10;

export class Input {
  readonly file: OpenFile;
  /** The function has given null. A later run asks it again. */
  hasEnded = false;

  constructor(granted: Uint8Array | undefined) {
    this.file = { contents: new Bytes(granted), position: 0, mode: "r" };
  }

  /** Whether a read of that many bytes, or of A_LINE, has all that it can get. */
  has(amount: number): boolean {
    const unread = this.file.contents.slice(this.file.position);
    return (
      this.hasEnded || (amount === A_LINE ? unread.includes(LINE_FEED) : unread.length >= amount)
    );
  }

  add(line: unknown, mostBytes: number): void {
    const { file } = this;
    this.hasEnded = line === null || line === undefined;
    if (this.hasEnded) return;
    if (typeof line !== "string") misuse("`grant.stdin` must give a string or null");
    if (file.position > 0) {
      file.contents = new Bytes(file.contents.slice(file.position));
      file.position = 0;
    }
    if (file.contents.length + line.length > mostBytes) {
      throw new SteepError("memory", "the input is over the memory limit");
    }
    file.contents.write(encoder.encode(line.endsWith("\n") ? line : `${line}\n`));
  }
}
