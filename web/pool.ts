// Where and when new states start.
//
// A state is best off in a machine of its own, whose memory goes back to the system with it. But
// each wasm memory takes gigabytes of addresses, and V8 has room for about 120. So the first few
// states get a machine each, and later ones join whichever is least full.
import { finalizers, Gauge, provokeCollection } from "./garbage.ts";
import { Machine, type MachineSource } from "./machine.ts";
import { IS_WORKERD, nextTurn, SLICE_MS } from "./turns.ts";

const USUAL_MACHINES = 20;
/** This leaves addresses for the application's own memories. */
const MOST_MACHINES = 48;
/** Of a memory's 4 GiB. The rest is for its states to grow into. */
const FULL_BYTES = 2 ** 30;
/** What a state is expected to grow by, unless its limit asks for a whole machine. */
const USUAL_CLAIM = 512 << 10;
/** Instantiating costs more than a short script, so empty machines are kept, if they are small. */
const LARGEST_SPARE = 32 << 20;
const MOST_SPARE_BYTES = 128 << 20;

const pools = new WeakMap<WebAssembly.Module, Pool>();

export class Pool implements MachineSource {
  readonly #module: WebAssembly.Module;
  /** The machines that have states, each with the sum of their claims. */
  readonly #claims = new Map<Machine, number>();
  readonly #spares: Machine[] = [];
  readonly #gauge = new Gauge();
  /** Each lets one caller of `admit` go on. */
  readonly #queue: (() => void)[] = [];
  /** The time that starts have taken since they last let the event loop turn. */
  #busyMs = 0;

  static of(module: WebAssembly.Module): Pool {
    const pool = pools.get(module) ?? new Pool(module);
    pools.set(module, pool);
    return pool;
  }

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  take(memoryBytes: number): Machine {
    const claim = claimOf(memoryBytes);
    const machine = this.#spares.pop() ?? this.#choose(claim);
    // Where a dropped state cannot be noticed, it is freed by collecting its whole machine.
    if (finalizers) this.#claims.set(machine, (this.#claims.get(machine) ?? 0) + claim);
    return machine;
  }

  #choose(claim: number): Machine {
    let lightest: Machine | undefined;
    let leastLoad = Infinity;
    for (const [machine, claims] of this.#claims) {
      const load = claims + machine.usedBytes;
      // One that is in use may have lent a view of its memory, which growing would detach.
      if (load >= leastLoad || machine.session || machine.isSuspect) continue;
      lightest = machine;
      leastLoad = load;
    }
    const wanted = leastLoad + claim > FULL_BYTES ? MOST_MACHINES : USUAL_MACHINES;
    if (lightest && this.#claims.size >= wanted) return lightest;
    try {
      return new Machine(this.#module);
    } catch (error) {
      if (lightest) return lightest;
      throw error;
    }
  }

  giveBack(machine: Machine, memoryBytes: number): void {
    const claims = (this.#claims.get(machine) ?? 0) - claimOf(memoryBytes);
    if (claims > 0) {
      this.#claims.set(machine, claims);
      return;
    }
    this.#claims.delete(machine);
    if (machine.isSuspect || machine.size > LARGEST_SPARE) return;
    const spareBytes = this.#spares.reduce((sum, spare) => sum + spare.size, machine.size);
    if (spareBytes <= MOST_SPARE_BYTES) this.#spares.push(machine);
  }

  /**
   * Calls `start`, which makes a state. When thousands come at once they queue here, before their
   * time limits begin, so that the event loop turns and those that end early make room.
   */
  admit<T>(start: () => T | Promise<T>): T | Promise<T> {
    if (IS_WORKERD || (this.#queue.length === 0 && !this.#mustWait())) return this.#timed(start);
    const turn = new Promise<void>((resolve) => {
      if (this.#queue.push(resolve) === 1) void this.#drain();
    });
    return turn.then(() => this.#timed(start));
  }

  #timed<T>(start: () => T): T {
    const startedAt = performance.now();
    try {
      return start();
    } finally {
      this.#busyMs += performance.now() - startedAt;
    }
  }

  async #drain(): Promise<void> {
    await undefined; // For `admit` to finish with the first caller.
    while (this.#queue.length > 0) {
      if (this.#isCrowded()) {
        await provokeCollection();
        this.#gauge.settle(this.#usedBytes());
      } else if (this.#busyMs > SLICE_MS) {
        await nextTurn();
        this.#busyMs = 0;
      }
      // The caller keeps its place until it has started, a microtask from now.
      await this.#queue[0]();
      this.#queue.shift();
    }
  }

  #mustWait(): boolean {
    return this.#busyMs > SLICE_MS || this.#isCrowded();
  }

  /** Whether instances that were dropped without `dispose` may be holding a lot. */
  #isCrowded(): boolean {
    return this.#gauge.level(this.#usedBytes(), Infinity) > 1 / 2;
  }

  #usedBytes(): number {
    let bytes = 0;
    for (const machine of this.#claims.keys()) bytes += machine.usedBytes;
    return bytes;
  }
}

function claimOf(memoryBytes: number): number {
  return memoryBytes >= FULL_BYTES ? FULL_BYTES : USUAL_CLAIM;
}
