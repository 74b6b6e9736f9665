// Asynchronous runs: their order, their slices of time, and their waits.
import { steadyNow } from "./clock.ts";
import { Command } from "./machine.ts";
import { PAUSED, type Session } from "./session.ts";
import { nextTurn, SLICE_MS } from "./turns.ts";
import type { Message } from "./writer.ts";

/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Scheduler {
  /** Runs that have not ended, started or not. */
  pending = 0;
  #last: Promise<unknown> | undefined;
  /** One for each wait, whether for a turn, a promise or a sleep: each ends it early. */
  readonly #interrupts = new Set<() => void>();

  interrupt(): void {
    for (const interrupt of this.#interrupts) interrupt();
  }

  /** Starts `job` after all earlier ones have ended: at once, if `isFree` and there are none. */
  async enqueue<T>(job: () => Promise<T>, isFree: boolean, signal?: AbortSignal): Promise<T> {
    const earlier = this.#last;
    let end = () => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    const isFirst = this.pending++ === 0;
    this.#last = isFirst ? ended : earlier?.then(() => ended);
    try {
      if (!isFirst || !isFree) await this.#wait(Promise.resolve(earlier), Infinity, signal);
      return await job();
    } finally {
      this.pending--;
      end();
    }
  }

  /** Runs a command to its end. The result is boxed, so that no promise looks into it. */
  async drive(session: Session, command: Command, message: Message): Promise<[unknown]> {
    let sliceEnd = steadyNow() + SLICE_MS;
    let result = session.perform(command, message, true, sliceEnd);
    while (result === PAUSED) {
      let reply = await this.#reply(session);
      if (session.relief.isDue) await session.relief.give();
      // A wait that ends in a microtask has not let the event loop turn.
      if (steadyNow() >= sliceEnd) {
        await nextTurn();
        sliceEnd = steadyNow() + SLICE_MS;
      }
      const abortion = session.abortion();
      if (abortion) reply = session.failure(abortion);
      result = session.perform(reply ? Command.Reply : Command.Continue, reply, false, sliceEnd);
    }
    return [result];
  }

  /** Waits for whatever the run paused for. Past the deadline, any reply raises the timeout. */
  async #reply(session: Session): Promise<Message | undefined> {
    const { awaited, signal } = session;
    session.awaited = undefined;
    try {
      session.flush(false);
    } catch (error) {
      return session.failure(error);
    }
    if (awaited === undefined) return undefined;
    if (session.abortion()) return session.success(null);
    const deadline = session.machine.exports.deadline(session.vm);
    try {
      const isSleep = typeof awaited === "number";
      const until = isSleep ? Math.min(awaited, deadline) : deadline;
      return session.success(await this.#wait(isSleep ? undefined : awaited, until, signal));
    } catch (error) {
      return session.failure(session.blame(error));
    }
  }

  /** Settles as `promise` does, or with nothing at `until`, on `signal` or on `interrupt`. */
  async #wait(promise: PromiseLike<unknown> | undefined, until: number, signal?: AbortSignal) {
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
        this.#interrupts.add(stop);
        signal?.addEventListener("abort", stop);
        promise?.then(resolve, reject);
        watchClock();
      });
    } finally {
      clearTimeout(timer);
      this.#interrupts.delete(stop);
      signal?.removeEventListener("abort", stop);
    }
  }
}
