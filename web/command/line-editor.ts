// The REPL's line editing, by Node's readline. What a Tab does is decided in core/cli/editor.c.
import { createInterface, type Interface } from "node:readline";
import { PassThrough, type Writable } from "node:stream";
import { History } from "./history.ts";
import type { StandardInput } from "./input.ts";
import { type Edited, Key } from "./protocol.ts";

const [CTRL_C, CTRL_D, TAB, LINE_FEED] = Buffer.from("\x03\x04\t\n");

export class LineEditor {
  #history = new History("", 0);
  /** Readline gets the keys through this, so that it takes none that belong to a later line. */
  #keys = new PassThrough();
  #line?: Interface;
  #outcome?: Edited;
  #isAtMargin = true;

  constructor(private readonly input: StandardInput) {}

  openHistory(path: string, size: number): void {
    this.#history = new History(path, size);
  }

  write(terminal: Writable, bytes: Uint8Array): Promise<void> {
    this.#isAtMargin = bytes.at(-1) === LINE_FEED;
    return new Promise((resolve) => terminal.write(bytes, () => resolve()));
  }

  begin(prompt: string): Promise<Edited> {
    // Readline wipes the row that it prompts on.
    if (!this.#isAtMargin) process.stdout.write("\n");
    const setRawMode = (isRaw: boolean) => this.input.setRawMode(isRaw);
    this.#keys = Object.assign(new PassThrough(), { setRawMode });
    const line = createInterface({
      input: this.#keys,
      output: process.stdout,
      prompt,
      history: this.#history.lines.toReversed(),
      historySize: this.#history.size,
    });
    const stopAt = (key: Key, text = "") => {
      this.#outcome ??= { key, text };
    };
    line.on("line", (text) => stopAt(Key.Enter, text));
    line.on("SIGINT", () => stopAt(Key.Interrupt));
    line.on("close", () => stopAt(Key.End));
    line.on("SIGCONT", () => line.resume());
    this.#line = line;
    return this.resume("", true);
  }

  async resume(addition: string, showsAgain: boolean): Promise<Edited> {
    const line = this.#line as Interface;
    if (showsAgain) line.prompt(true);
    line.write(addition);
    const outcome = await this.#edit(line);
    if (outcome.key === Key.Enter) this.#history.add(outcome.text);
    if (outcome.key !== Key.Tab) this.close();
    return outcome;
  }

  /** Gives the terminal back as it was. */
  close(): void {
    this.#line?.close();
    this.#line = undefined;
    this.#isAtMargin = true;
  }

  async #edit(line: Interface): Promise<Edited> {
    this.#outcome = undefined;
    for (;;) {
      const typed = await this.input.read().catch(() => undefined);
      if (!typed?.length)
        return { key: typed || !this.input.hasSignal() ? Key.End : Key.Interrupt, text: "" };
      const keys = Buffer.from(typed.toString("latin1").replace(/\r\n?/g, "\n"), "latin1");
      const last = keys.findIndex((key) => [CTRL_C, CTRL_D, TAB, LINE_FEED].includes(key));
      const end = last < 0 ? keys.length : last + 1;
      const isTab = keys[last] === TAB;
      this.input.unread(keys.subarray(end));
      // Readline takes keys that come together for a paste, which Node 20 puts at the line's end.
      for (const key of keys.subarray(0, isTab ? last : end)) this.#keys.write(Buffer.of(key));
      await new Promise(setImmediate);
      if (this.#outcome) return this.#outcome;
      if (isTab) return { key: Key.Tab, text: line.line.slice(0, line.cursor) };
    }
  }
}
