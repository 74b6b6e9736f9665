// Freeing what a state keeps for functions and refs that JavaScript has dropped.
import { Gauge, provokeCollection } from "./garbage.ts";
import type { Session } from "./session.ts";

export class Relief {
  /** Set by a memory error, after which a collection is due however empty the heap looks. */
  isUrgent = false;
  readonly #session: Session;
  readonly #gauge = new Gauge();
  #work: Promise<void> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Whether they may be filling the heap. */
  get isDue(): boolean {
    if (this.#session.handles.lentCount === 0 || !this.#session.isUsable) return false;
    return this.isUrgent || this.#level() > 1 / 2;
  }

  /** It never rejects. */
  give(): Promise<void> {
    this.#work ??= this.#collectBothHeaps().finally(() => {
      this.#work = undefined;
    });
    return this.#work;
  }

  async #collectBothHeaps(): Promise<void> {
    // The script's own garbage is much the cheaper to collect, and is often all that there is.
    if (!this.#collect() || (!this.isUrgent && this.#level() < 1 / 4)) return;
    await provokeCollection();
    this.#session.handles.sweep();
    this.isUrgent = false;
    if (this.#collect()) this.#gauge.settle(this.#heapBytes());
  }

  #collect(): boolean {
    const { isUsable, machine, vm } = this.#session;
    if (!isUsable || !machine.hasStack()) return false;
    this.#session.occupying(() => machine.exports.collect(vm));
    return true;
  }

  #heapBytes(): number {
    return this.#session.machine.exports.heapBytes(this.#session.vm);
  }

  #level(): number {
    return this.#gauge.level(this.#heapBytes(), this.#session.heapLimit);
  }
}
