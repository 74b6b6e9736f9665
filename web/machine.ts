// One instance of steep.wasm, with its own memory, which any number of states may share.
import { Command } from "./generated/engine.ts";
import { bridgeImports } from "./imports.ts";
import type { Session } from "./session.ts";
import { Views } from "./wire.ts";

export { Command };

/** Addresses come back signed, and must be read with `>>> 0`. */
export interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  open(isGhost: boolean): number;
  close(vm: number): void;
  stateCount(): number;
  usedBytes(): number;
  heapBytes(vm: number): number;
  collect(vm: number): void;
  probe(chain: 0): number;
  unwind(): void;
  limit(vm: number, ...limits: number[]): void;
  perform(vm: number, command: Command, begins: boolean, pauseAt: number): number;
  answer(vm: number, receive: number, receiver: number): void;
  exchange(vm: number, spare: number): boolean;
  dropSpare(vm: number, spare: number): void;
  deadline(vm: number): number;
  stepsUsed(vm: number): number;
  outputUsed(vm: number): number;
  resume(vm: number, deadline: number, steps: number, output: number): void;
  untrace(vm: number): void;
  reclaim(address: number, count: number): void;
  release(vm: number, handle: number): void;
}

/** Where states get their machines. A source that makes a new one each time keeps them apart. */
export interface MachineSource {
  /** For a state with this memory limit. */
  take(memoryBytes: number): Machine;
  giveBack(machine: Machine, memoryBytes: number): void;
}

/** Stands between a machine and its wasm, in both directions. */
export interface Tap {
  imports(imports: WebAssembly.ModuleImports): WebAssembly.ModuleImports;
  exports(exports: Exports): Exports;
}

export class Machine {
  readonly exports: Exports;
  /**
   * Whom the imports serve. It is set only while wasm runs or the memory is lent, so that a
   * machine keeps no session alive. It is also unset while a dropped state is being freed.
   */
  session!: Session;
  /** An exception has passed through it. Its other states go on, but it takes no new ones. */
  isSuspect = false;
  #views: Views;

  constructor(module: WebAssembly.Module, tap?: Tap) {
    const steep = bridgeImports(this);
    const imports = {
      steep: tap?.imports(steep) ?? steep,
      Math: Math as unknown as WebAssembly.ModuleImports,
    };
    const instance = new WebAssembly.Instance(module, imports);
    // V8 reads the fields of a copy faster.
    const exports = { ...instance.exports } as unknown as Exports;
    this.exports = tap?.exports(exports) ?? exports;
    this.exports._initialize();
    this.#views = new Views(this.exports.memory.buffer);
  }

  /** Whether the stacks have room for a command. See wasm/stacks.c. */
  hasStack(): boolean {
    try {
      return this.exports.probe(0) !== 0;
    } catch {
      return false;
    }
  }

  /** Of the memory, which never shrinks. */
  get size(): number {
    return this.views.bytes.length;
  }

  get usedBytes(): number {
    return this.exports.usedBytes();
  }

  /** Good until wasm next runs: growing the memory empties every view of it. */
  get views(): Views {
    if (this.#views.bytes.length === 0) this.#views = new Views(this.exports.memory.buffer);
    return this.#views;
  }
}
