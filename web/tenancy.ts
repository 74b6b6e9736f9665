// One state's place in a machine, which ends when the state is closed or its session is collected.
import { causedBy, SteepError } from "./error.ts";
import { finalizers } from "./garbage.ts";
import type { Machine, MachineSource } from "./machine.ts";
import type { Session } from "./session.ts";

/** It must not refer to its session, or to anything of the user's, since it outlives them. */
export class Tenancy {
  readonly machine: Machine;
  readonly vm: number;
  /** An exception passed through wasm, so nothing in the state can be trusted, even to free it. */
  isBroken = false;
  isOver = false;
  #isWatched = false;
  readonly #source: MachineSource;
  readonly #memoryBytes: number;

  constructor(source: MachineSource, session: Session) {
    const { isGhost, limits } = session.settings;
    this.#source = source;
    this.#memoryBytes = limits.memoryBytes;
    try {
      this.machine = source.take(this.#memoryBytes);
    } catch (error) {
      throw causedBy("load", error, "cannot start steep.wasm: ");
    }
    this.vm = this.machine.exports.open(isGhost);
    if (!this.vm) {
      source.giveBack(this.machine, this.#memoryBytes);
      throw new SteepError("memory", "out of memory");
    }
  }

  /** Has the state freed if `session` is dropped. A run that ends at once is spared the cost. */
  watch(session: Session): void {
    if (this.#isWatched) return;
    this.#isWatched = true;
    finalizers?.register(session, this.end.bind(this, undefined), this);
  }

  get isUsable(): boolean {
    return !this.isOver && !this.isBroken;
  }

  /** Frees the state. There is no `session` if it has been collected. */
  end(session: Session | undefined): void {
    if (this.isOver) return;
    const { machine } = this;
    // With too little of the stack left to do it safely, this waits for the session's collection.
    if (!machine.hasStack()) {
      if (session) this.watch(session);
      return;
    }
    this.isOver = true;
    if (this.#isWatched) finalizers?.unregister(this);
    const outer = machine.session;
    machine.session = session as Session;
    try {
      if (!this.isBroken) machine.exports.close(this.vm);
    } finally {
      machine.session = outer;
    }
    this.#source.giveBack(machine, this.#memoryBytes);
  }
}
