// Asynchronous runs: their order, their slices of time, and their waits.
//
// A run queues unless it is concurrent, or is the callback of a host function that a run is waiting
// for. Runs take turns only where they wait: one that has paused just to let the event loop turn
// keeps the engine to itself.
import { Callers, forgetCaller } from "./callers.ts";
import { steadyNow } from "./clock.ts";
import { misuse, SteepError } from "./error.ts";
import { Command } from "./machine.ts";
import { Run } from "./run.ts";
import { aborted, PAUSED, type Session } from "./session.ts";
import type { RunSettings } from "./settings.ts";
import { nextTurn, SLICE_MS } from "./turns.ts";
import { Waiter, Waiters } from "./waits.ts";
import type { Message } from "./writer.ts";

/** How long a synchronous call lets a run go on, to reach its next wait. */
const HURRY_MS = 250;
/** Callbacks that wait, each inside the last. Every one has a stack, and promises. */
const MOST_LEVELS = 1000;

export interface Job {
  session: Session;
  command: Command;
  message: Message;
  settings: RunSettings;
  /** What it calls, if anything. */
  callee: unknown;
}

/** A run that has started, and how to end its promise once it is over. */
interface Progress {
  session: Session;
  run: Run;
  deadline: number;
  /** Counts its pauses, so that what was arranged for an earlier one does nothing. */
  pauses: number;
  waiter: Waiter | undefined;
  resolve(result: [unknown]): void;
  reject(error: unknown): void;
}

export class Scheduler {
  /** Runs that have not ended, started or not. */
  pending = 0;
  #lazyWaiters: Waiters | undefined;
  #lazyCallers: Callers | undefined;
  #queued = 0;
  #lastQueued: Promise<unknown> | undefined;
  /** The run that has paused in the middle of its turn. */
  #holder: Progress | undefined;
  /** When runs must next let the event loop turn. Infinite if it has since any ran. */
  #sliceEnd = Infinity;
  #turn: Promise<void> | undefined;

  /** Most runs never wait for a host function, and need none. */
  get #callers(): Callers {
    this.#lazyCallers ??= new Callers();
    return this.#lazyCallers;
  }

  #newWaiter(signals: AbortSignal[]): Waiter {
    this.#lazyWaiters ??= new Waiters();
    return new Waiter(this.#lazyWaiters, signals);
  }

  /** Cuts every wait short. */
  interrupt(): void {
    this.#lazyWaiters?.interrupt();
  }

  /** The result is boxed, so that no promise looks into it. */
  async run(job: Job): Promise<[unknown]> {
    const { session, settings } = job;
    const own = settings.signal ? [settings.signal] : [];
    let caller = settings.isConcurrent ? undefined : this.#lazyCallers?.find(job.callee);
    const place = caller || settings.isConcurrent ? undefined : this.#joinQueue();
    if (this.pending++ === 0) this.#sliceEnd = Infinity;
    try {
      if (session.depth > 0) {
        const request = this.#callers.request(session.calls.count);
        await undefined; // For the host function to return, and show whether it waits.
        if (!settings.isConcurrent) caller = request.caller ?? caller;
      }
      if (caller) place?.leave();
      else if (place?.earlier) await this.#waitInQueue(place.earlier, own);
      const run = new Run(settings, caller);
      run.signals = caller ? [...new Set([...caller.signals, ...own])] : own;
      run.holdsQueue = caller?.holdsQueue ?? place !== undefined;
      if (session.relief.isDue) await session.relief.give();
      while (this.#holder && !session.abortion(run)) await this.#nextTurn();
      return await this.#start(job, run);
    } finally {
      place?.leave();
      if (--this.pending === 0) session.forgetFetches();
    }
  }

  #joinQueue(): { earlier: Promise<unknown> | undefined; leave(): void } {
    const earlier = this.#queued++ > 0 ? this.#lastQueued : undefined;
    let end: (() => void) | undefined;
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#lastQueued = earlier ? earlier.then(() => ended) : ended;
    const leave = () => {
      if (end) this.#queued--;
      end?.();
      end = undefined;
    };
    return { earlier, leave };
  }

  async #waitInQueue(earlier: Promise<unknown>, signals: AbortSignal[]): Promise<void> {
    const waiter = this.#newWaiter(signals);
    await new Promise((resolve) => waiter.wait(earlier, Infinity, resolve));
    waiter.close();
  }

  /** Makes way for `eval` or `call`. Gives the run whose callback it is, if any. */
  admit(callee: unknown): Run | undefined {
    if (this.pending === 0) return undefined;
    const caller = this.#callers.find(callee) ?? this.#callers.guess();
    const mayRun = caller || this.#queued === 0;
    if (mayRun && this.#holder) {
      this.#advance(this.#holder, Command.Continue, undefined, steadyNow(), HURRY_MS);
    }
    if (mayRun && !this.#holder) return caller;
    misuse(
      "an asynchronous run is in progress: wait for it, or pass `concurrent: true` to evalAsync or callAsync",
    );
  }

  #start({ session, command, message }: Job, run: Run): Promise<[unknown]> {
    if (session.abortion(run)) throw aborted(run.signals);
    const { depth } = run.account.settings.limits;
    if (run.level > (depth < 0 ? MOST_LEVELS : Math.min(depth, MOST_LEVELS))) {
      throw session.passing(new SteepError("depth", "callbacks that wait are nested too deeply"));
    }
    session.begin(run);
    return new Promise((resolve, reject) => {
      const progress = {
        session,
        run,
        deadline: Infinity,
        pauses: 0,
        waiter: undefined,
        resolve,
        reject,
      };
      this.#advance(progress, command, message, steadyNow());
    });
  }

  /** Runs until the end, or until the next pause and then arranges to go on from it. */
  #advance(
    progress: Progress,
    command: Command,
    message: Message | undefined,
    now: number,
    ms = SLICE_MS,
  ): void {
    const { session, run } = progress;
    this.#sliceEnd = Math.min(this.#sliceEnd, now + SLICE_MS);
    if (this.#holder === progress) this.#holder = undefined;
    progress.pauses++;
    try {
      const result = session.advance(run, command, message, now + ms);
      if (result === PAUSED) {
        this.#pause(progress);
        return;
      }
      progress.resolve([result]);
    } catch (error) {
      this.#explain(error, progress);
      progress.reject(error);
    }
    // It may have failed between asking for a wait and pausing.
    run.wait?.promise?.catch(() => {});
    progress.waiter?.close();
    this.#lazyCallers?.forget(run);
    forgetCaller(run);
  }

  #pause(progress: Progress): void {
    const { session, run } = progress;
    const { wait } = run;
    // Among many runs it pays to notice a turn that happens anyway.
    if (this.pending > 1) void this.#nextTurn();
    const failure = this.#flush(session);
    if (!wait) {
      this.#holder = progress;
      void this.#yield(progress, failure);
      return;
    }
    progress.deadline = session.machine.exports.deadline(session.vm);
    progress.waiter ??= this.#newWaiter(run.signals);
    this.#callers.add(run);
    // Past the deadline, any reply raises the timeout.
    const until = Math.min(wait.until ?? Infinity, progress.deadline);
    progress.waiter.wait(wait.promise, until, (outcome, hasFailed) => {
      const reply =
        failure ??
        (hasFailed
          ? session.failure(session.blame(outcome))
          : session.success(wait.source ? outcome : null, wait.source));
      this.#callers.remove(run);
      run.wait = undefined;
      if (session.relief.isDue) void session.relief.give().then(() => this.#reply(progress, reply));
      else this.#reply(progress, reply);
    });
    if (failure || session.abortion(run)) progress.waiter.stop();
  }

  /** Lets the event loop turn. */
  async #yield(progress: Progress, failure: Message | undefined): Promise<void> {
    const { session, pauses } = progress;
    if (session.relief.isDue) await session.relief.give();
    await this.#nextTurn();
    // A synchronous call may have hurried it on meanwhile.
    if (progress.pauses === pauses) this.#goOn(progress, failure, steadyNow());
  }

  /** Ends a wait as soon as it is the run's turn. */
  #reply(progress: Progress, reply: Message): void {
    const now = steadyNow();
    if (this.#mustWait(progress, now))
      void this.#nextTurn().then(() => this.#reply(progress, reply));
    else this.#goOn(progress, reply, now);
  }

  /** A run that is about to fail at a limit runs no more script, so needs no turn. */
  #mustWait({ session, run, deadline }: Progress, now: number): boolean {
    // A wait that ends in a microtask has not let the event loop turn.
    if (now >= this.#sliceEnd) return true;
    return this.#holder !== undefined && now < deadline && !session.abortion(run);
  }

  #goOn(progress: Progress, reply: Message | undefined, now: number): void {
    const abortion = progress.session.abortion(progress.run);
    const message = abortion ? progress.session.failure(abortion) : reply;
    this.#advance(progress, message ? Command.Reply : Command.Continue, message, now);
  }

  #explain(error: unknown, { run }: Progress): void {
    const isBlocking = run.holdsQueue && this.#queued > 1;
    if (!isBlocking || !(error instanceof SteepError) || error.kind !== "timeout") return;
    error.hint ??=
      "if a host function waits for a run that is queued behind this one, start that with `concurrent: true`";
  }

  #nextTurn(): Promise<void> {
    this.#turn ??= nextTurn().then(() => {
      this.#turn = undefined;
      this.#sliceEnd = Infinity;
    });
    return this.#turn;
  }

  /** Gives a reply only if sending the output has failed. */
  #flush(session: Session): Message | undefined {
    try {
      session.flush(false);
      return undefined;
    } catch (error) {
      return session.failure(error);
    }
  }
}
