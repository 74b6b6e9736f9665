// The REPL's history. Its file has libedit's format, so the native command shares it.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";

const HEADER = "_HiStOrY_V2_\n";

/** White space and backslashes are written as a backslash and three octal digits. */
const encode = (line: string) =>
  `${line}\n`.replace(
    /[ \t\n\\]/g,
    (text) => `\\${text.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );

const decode = (entry: string) =>
  entry
    .replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)))
    .replace(/\n$/, "");

export class History {
  /** The oldest first. */
  lines: string[] = [];

  /** An empty `path` keeps nothing between sessions. */
  constructor(
    private path: string,
    readonly size: number,
  ) {
    this.#withFile(() => {
      if (!existsSync(path)) return;
      const text = statSync(path).isFile() ? readFileSync(path, "utf8") : undefined;
      if (text?.startsWith(HEADER)) this.lines = text.split("\n").slice(1, -1).map(decode);
      // Saving replaces the file, so one that holds something else is left alone.
      else if (text !== "") this.path = "";
    });
  }

  add(line: string): void {
    if (!line.trim() || line === this.lines.at(-1)) return;
    this.lines = [...this.lines, line].slice(-this.size);
    const text = HEADER + this.lines.map((each) => `${encode(each)}\n`).join("");
    this.#withFile(() => writeFileSync(this.path, text, { mode: 0o600 }));
  }

  /** A REPL is still of use where its history cannot be kept. */
  #withFile(use: () => void): void {
    try {
      if (this.path) use();
    } catch {
      this.path = "";
    }
  }
}
