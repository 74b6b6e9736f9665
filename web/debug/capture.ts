// Running a script for the first and only real time, and keeping what a replay needs.
import { CHAPTER_LENGTH, Command } from "../generated/engine.ts";
import { type Exports, Machine, type MachineSource } from "../machine.ts";
import { CheckpointKeeper } from "./checkpoints.ts";
import { type RecordingExports, State } from "./protocol.ts";
import { ENTRIES, isResumption, isTaped, Tape, type WasmFunction } from "./tape.ts";
import { Chapters } from "./trail.ts";

const MOST_TAPE_BYTES = 64 << 20;

export class Capture implements MachineSource {
  readonly tape = new Tape();
  readonly keeper = new CheckpointKeeper();
  readonly chapters = new Chapters();
  state!: State;
  isCut = false;
  #phase: "opening" | "running" | "over" = "opening";
  #machine!: Machine;
  /** Calls of `perform` in progress. A checkpoint needs there to be none. */
  #depth = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly maxMoments: number,
    private readonly onCut: (() => void) | undefined,
  ) {}

  take(): Machine {
    this.#machine = new Machine(this.module, {
      imports: (imports) => this.#tapImports(imports as Record<string, WasmFunction>),
      exports: (exports) => this.#tapExports(exports as RecordingExports),
    });
    return this.#machine;
  }

  giveBack(): void {}

  get hasStarted(): boolean {
    return this.#phase !== "opening";
  }

  get isRunning(): boolean {
    return this.#phase === "running";
  }

  /** Takes no more, whether or not the run has ended. */
  finish(): void {
    if (this.#phase !== "running") return;
    this.#phase = "over";
    const { passed } = this.state;
    this.isCut ||= passed > this.maxMoments;
    const rest = Math.min(passed, this.maxMoments) - this.chapters.length;
    if (rest > 0) this.chapters.add(this.state.footprints(rest));
    // Not at once, since the engine is in the middle of an import.
    if (this.isCut && this.onCut) queueMicrotask(this.onCut);
  }

  #endChapter(): void {
    if (this.#phase !== "running") return;
    if (this.state.passed > this.maxMoments) this.finish();
    else this.chapters.add(this.state.footprints(CHAPTER_LENGTH));
  }

  #tapImports(imports: Record<string, WasmFunction>): WebAssembly.ModuleImports {
    const tapped: WebAssembly.ModuleImports = {};
    for (const [name, serve] of Object.entries(imports)) {
      tapped[name] = (...args: number[]) => {
        const result = serve(...args);
        if (this.#phase !== "running" || !isTaped(name, args)) return result;
        this.tape.addAnswer(name, args, +result, this.state.exports.memory);
        if (this.tape.size > MOST_TAPE_BYTES) {
          this.isCut = true;
          this.finish();
        }
        return result;
      };
    }
    return { ...tapped, stop: () => this.#endChapter() };
  }

  #tapExports(exports: RecordingExports): Exports {
    const tapped: Record<string, unknown> = { ...exports };
    for (const name of ENTRIES) {
      tapped[name] = (...args: number[]) => {
        this.#noteEntry(name, args);
        this.#depth++;
        try {
          return (exports[name] as unknown as WasmFunction)(...args);
        } finally {
          this.#depth--;
        }
      };
    }
    tapped.open = (isGhost: boolean) => {
      const vm = exports.open(isGhost);
      this.state = new State(exports, vm);
      return vm && exports.record(vm) ? vm : 0;
    };
    // These come when JavaScript's collector sees fit, so they could not be repeated.
    for (const name of ["release", "collect"] as const) {
      tapped[name] = (vm: number, handle: number) => {
        if (this.#phase === "over") exports[name](vm, handle);
      };
    }
    return tapped as unknown as Exports;
  }

  #noteEntry(name: (typeof ENTRIES)[number], args: number[]): void {
    const isCommand = name === "perform";
    if (this.#phase === "opening" && isCommand && args[1] === Command.Eval) this.#phase = "running";
    if (this.#phase !== "running") return;
    const resumes = isResumption(name, args);
    if (isCommand && this.#depth === 0) {
      this.keeper.offer(this.state, this.tape.end, resumes ? args[3] : undefined);
    }
    if (isCommand && this.#machine.session.handles.lentCount > 0) this.tape.hasHandles = true;
    if (!resumes) this.tape.addEntry(name, args);
  }
}
