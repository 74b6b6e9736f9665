// One instance of steep.wasm, with its own memory.
import { bridgeImports } from "./imports.ts";
import type { Session } from "./session.ts";
import { Views } from "./wire.ts";

/** As in wasm/commands.h. */
export enum Command {
  Eval,
  Call,
  Text,
  Set,
  Lend,
  Get,
  Check,
  Disassemble,
  Variables,
  Inspect,
  Trace,
  Continue,
  Reply,
}

/** Addresses come back signed, and must be read with `>>> 0`. */
export interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  open(isGhost: boolean): number;
  close(vm: number): void;
  limit(vm: number, ...limits: number[]): void;
  perform(vm: number, command: Command, begins: boolean, pauseAt: number): number;
  answer(vm: number, receive: number, receiver: number): void;
  deadline(vm: number): number;
  untrace(vm: number): void;
  reclaim(address: number, count: number): void;
  release(vm: number, handle: number): void;
}

/** A larger memory is left to the garbage collector, since it can never shrink. */
const LARGEST_SPARE = 32 << 20;

/** Instantiating costs more than a short script, so one finished machine waits for the next. */
const spares = new WeakMap<WebAssembly.Module, Machine>();

export class Machine {
  readonly #module: WebAssembly.Module;
  readonly exports: Exports;
  /** Whose scripts it is running. A spare has none, and calls no import. */
  session!: Session;
  #views: Views;

  static take(module: WebAssembly.Module, session: Session): Machine {
    const machine = spares.get(module) ?? new Machine(module);
    spares.delete(module);
    machine.session = session;
    return machine;
  }

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
    const imports = {
      steep: bridgeImports(this),
      Math: Math as unknown as WebAssembly.ModuleImports,
    };
    const instance = new WebAssembly.Instance(module, imports);
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
    this.#views = new Views(this.exports.memory.buffer);
  }

  /** For a machine whose state has been closed. */
  giveBack(): void {
    this.session = undefined as never;
    if (this.views.bytes.length <= LARGEST_SPARE) spares.set(this.#module, this);
  }

  /** Good until wasm next runs: growing the memory empties every view of it. */
  get views(): Views {
    if (this.#views.bytes.length === 0) this.#views = new Views(this.exports.memory.buffer);
    return this.#views;
  }
}
