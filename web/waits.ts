// Waiting for a promise, unless a time, a signal or the end of the instance comes first.
import { steadyNow } from "./clock.ts";

/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Stop = () => void;

export class Waits {
  /** This and the next are made by the first wait, which most instances never have. */
  #stops: Set<Stop> | undefined;
  /** Thousands of runs may share a signal, which would be slow with a listener for each. */
  #bySignal: Map<AbortSignal, { stops: Set<Stop>; listener: Stop }> | undefined;

  interrupt(): void {
    for (const stop of this.#stops ?? []) stop();
  }

  /** Settles as `promise` does, or with null at `until`, on a signal or on `interrupt`. */
  async for(promise: PromiseLike<unknown> | undefined, until: number, signals: AbortSignal[]) {
    let stop = () => {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    // Timers may fire a little before the clock agrees.
    const watchClock = () => {
      const left = until - steadyNow();
      if (left <= 0) stop();
      else if (left < Infinity) {
        timer = setTimeout(watchClock, Math.min(Math.ceil(left), LONGEST_TIMER_MS));
      }
    };
    try {
      return await new Promise((resolve, reject) => {
        stop = () => resolve(null);
        this.#stops ??= new Set();
        this.#stops.add(stop);
        for (const signal of signals) this.#listen(signal, stop);
        promise?.then(resolve, reject);
        watchClock();
      });
    } finally {
      clearTimeout(timer);
      this.#stops?.delete(stop);
      for (const signal of signals) this.#ignore(signal, stop);
    }
  }

  #listen(signal: AbortSignal, stop: Stop): void {
    this.#bySignal ??= new Map();
    if (this.#bySignal.get(signal)?.stops.add(stop)) return;
    const stops = new Set([stop]);
    const listener = () => {
      for (const each of stops) each();
    };
    this.#bySignal.set(signal, { stops, listener });
    signal.addEventListener("abort", listener);
  }

  #ignore(signal: AbortSignal, stop: Stop): void {
    const entry = this.#bySignal?.get(signal);
    if (!entry?.stops.delete(stop) || entry.stops.size > 0) return;
    this.#bySignal?.delete(signal);
    signal.removeEventListener("abort", entry.listener);
  }
}
