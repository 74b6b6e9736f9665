// Waiting for a promise, unless a time, a signal or the end of the instance comes first.
import { steadyNow } from "./clock.ts";

/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Gets a promise's value or reason, or null if the wait was cut short. */
type Done = (outcome: unknown, hasFailed: boolean) => void;

/** The waiters of one instance. */
export class Waiters {
  readonly #all = new Set<Waiter>();
  /** Thousands of runs may share a signal, which would be slow with a listener for each. */
  readonly #bySignal = new Map<AbortSignal, { waiters: Set<Waiter>; listener: () => void }>();

  add(waiter: Waiter, signals: AbortSignal[]): void {
    this.#all.add(waiter);
    for (const signal of signals) {
      if (this.#bySignal.get(signal)?.waiters.add(waiter)) continue;
      const waiters = new Set([waiter]);
      const listener = () => stopAll(waiters);
      this.#bySignal.set(signal, { waiters, listener });
      signal.addEventListener("abort", listener);
    }
  }

  remove(waiter: Waiter, signals: AbortSignal[]): void {
    this.#all.delete(waiter);
    for (const signal of signals) {
      const entry = this.#bySignal.get(signal);
      if (!entry?.waiters.delete(waiter) || entry.waiters.size > 0) continue;
      this.#bySignal.delete(signal);
      signal.removeEventListener("abort", entry.listener);
    }
  }

  interrupt(): void {
    stopAll(this.#all);
  }
}

function stopAll(waiters: Set<Waiter>): void {
  for (const waiter of waiters) waiter.stop();
}

/**
 * The waits of one run, one at a time. They share a timer and listeners, which cost far more than
 * a short wait does. Nor does it make promises of its own, as Node may run hooks for each.
 */
export class Waiter {
  readonly #waiters: Waiters;
  readonly #signals: AbortSignal[];
  /** Of the wait in progress. */
  #done: Done | undefined;
  #until = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(waiters: Waiters, signals: AbortSignal[]) {
    this.#waiters = waiters;
    this.#signals = signals;
    waiters.add(this, signals);
  }

  /** Calls `done` once, and never before this has returned. It must be a new function each time. */
  wait(promise: Promise<unknown> | undefined, until: number, done: Done): void {
    this.#done = done;
    promise?.then(
      (value) => this.#settle(done, value, false),
      (reason) => this.#settle(done, reason, true),
    );
    if (until === this.#until && this.#timer !== undefined) return;
    this.#until = until;
    this.#watchClock();
  }

  #settle(done: Done, outcome: unknown, hasFailed: boolean): void {
    if (this.#done !== done) return;
    this.#done = undefined;
    done(outcome, hasFailed);
  }

  /** Timers may fire a little before the clock agrees. */
  #watchClock(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const left = this.#until - steadyNow();
    if (left <= 0) this.stop();
    else if (left < Infinity) {
      const ms = Math.min(Math.ceil(left), LONGEST_TIMER_MS);
      this.#timer = setTimeout(() => this.#watchClock(), ms);
    }
  }

  /** Cuts the wait short. The caller may be a host function, so the run goes on a little later. */
  stop(): void {
    const done = this.#done;
    this.#done = undefined;
    if (done) void Promise.resolve().then(() => done(null, false));
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#waiters.remove(this, this.#signals);
  }
}
