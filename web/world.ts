// The files that one state can see, and those that it has open.
import { Files, type OpenFile } from "./files.ts";
import { Input } from "./input.ts";
import type { Settings } from "./settings.ts";

/** As wasm/host.c numbers them. */
export const STDIN = 1;
export const STDOUT = 2;
export const STDERR = 3;

export class World {
  readonly files: Files;
  readonly input: Input;
  readonly openFiles = new Map<number, OpenFile>();
  #lastNumber = STDERR;

  constructor(settings: Settings, charge: (bytes: number) => void) {
    this.files = new Files(settings.files, charge);
    this.input = new Input(settings.stdin);
    this.openFiles.set(STDIN, this.input.file);
  }

  addOpenFile(file: OpenFile): number {
    this.openFiles.set(++this.#lastNumber, file);
    return this.#lastNumber;
  }
}
