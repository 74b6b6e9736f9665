// The files that one state can see, and those that it has open.
import { Bytes } from "./bytes.ts";
import { Files, type OpenFile } from "./files.ts";
import type { Settings } from "./settings.ts";

/** As wasm/host.c numbers them. */
export const STDIN = 1;
export const STDOUT = 2;
export const STDERR = 3;

export class World {
  readonly files: Files;
  readonly openFiles = new Map<number, OpenFile>();
  #lastNumber = STDERR;

  constructor(settings: Settings, charge: (bytes: number) => void) {
    this.files = new Files(settings.files, charge);
    this.openFiles.set(STDIN, { contents: new Bytes(settings.stdin), position: 0, mode: "r" });
  }

  addOpenFile(file: OpenFile): number {
    this.openFiles.set(++this.#lastNumber, file);
    return this.#lastNumber;
  }
}
