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
import { Waits } from "./waits.ts";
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
  end?: () => [unknown];
}

export class Scheduler {
  /** Runs that have not ended, started or not. */
  pending = 0;
  readonly waits = new Waits();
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
      else if (place?.earlier) await this.waits.for(place.earlier, Infinity, own);
      const run = new Run(settings, caller);
      run.signals = caller ? [...new Set([...caller.signals, ...own])] : own;
      run.holdsQueue = caller?.holdsQueue ?? place !== undefined;
      if (session.relief.isDue) await session.relief.give();
      while (this.#holder && !session.abortion(run)) await this.#nextTurn();
      return await this.#drive(job, run);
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

  /** Makes way for `eval` or `call`. Gives the run whose callback it is, if any. */
  admit(callee: unknown): Run | undefined {
    if (this.pending === 0) return undefined;
    const caller = this.#callers.find(callee) ?? this.#callers.guess();
    const mayRun = caller || this.#queued === 0;
    if (mayRun && this.#holder) this.#advance(this.#holder, Command.Continue, undefined, HURRY_MS);
    if (mayRun && !this.#holder) return caller;
    misuse(
      "an asynchronous run is in progress: wait for it, or pass `concurrent: true` to evalAsync or callAsync",
    );
  }

  async #drive({ session, command, message }: Job, run: Run): Promise<[unknown]> {
    if (session.abortion(run)) throw aborted(run.signals);
    const { depth } = run.account.settings.limits;
    if (run.level > (depth < 0 ? MOST_LEVELS : Math.min(depth, MOST_LEVELS))) {
      throw session.passing(new SteepError("depth", "callbacks that wait are nested too deeply"));
    }
    session.begin(run);
    const progress: Progress = { session, run, deadline: Infinity };
    this.#advance(progress, command, message, SLICE_MS);
    while (!progress.end) {
      const { wait } = run;
      let reply = wait ? await this.#reply(progress) : this.#flush(progress);
      if (session.relief.isDue) await session.relief.give();
      if (!wait) await this.#nextTurn();
      // A synchronous call may have hurried it on meanwhile.
      if (!wait && this.#holder !== progress) continue;
      while (wait && this.#mustWait(progress)) await this.#nextTurn();
      const abortion = session.abortion(run);
      if (abortion) reply = session.failure(abortion);
      this.#advance(progress, reply ? Command.Reply : Command.Continue, reply, SLICE_MS);
    }
    return progress.end();
  }

  /** A run that is about to fail at a limit runs no more script, so needs no turn. */
  #mustWait({ session, run, deadline }: Progress): boolean {
    const now = steadyNow();
    // A wait that ends in a microtask has not let the event loop turn.
    if (now >= this.#sliceEnd) return true;
    return this.#holder !== undefined && now < deadline && !session.abortion(run);
  }

  /** Runs until the next pause, or the end. */
  #advance(progress: Progress, command: Command, message: Message | undefined, ms: number): void {
    const { session, run } = progress;
    const now = steadyNow();
    this.#sliceEnd = Math.min(this.#sliceEnd, now + SLICE_MS);
    if (this.#holder === progress) this.#holder = undefined;
    try {
      const result = session.advance(run, command, message, now + ms);
      if (result !== PAUSED) progress.end = () => [result];
    } catch (error) {
      this.#explain(error, progress);
      progress.end = () => {
        throw error;
      };
    }
    if (progress.end) {
      forgetCaller(run);
      return;
    }
    progress.deadline = session.machine.exports.deadline(session.vm);
    if (run.wait) this.#callers.add(run);
    else this.#holder = progress;
    // Among many runs it pays to notice a turn that happens anyway.
    if (this.pending > 1) void this.#nextTurn();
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
  #flush({ session }: Progress): Message | undefined {
    try {
      session.flush(false);
      return undefined;
    } catch (error) {
      return session.failure(error);
    }
  }

  /** Waits for whatever the run paused for. Past the deadline, any reply raises the timeout. */
  async #reply(progress: Progress): Promise<Message> {
    const { session, run, deadline } = progress;
    const { promise, until = Infinity, source } = run.wait ?? {};
    try {
      const failure = this.#flush(progress);
      if (failure || session.abortion(run)) return failure ?? session.success(null);
      const value = await this.waits.for(promise, Math.min(until, deadline), run.signals);
      return session.success(source ? value : null, source);
    } catch (error) {
      return session.failure(session.blame(error));
    } finally {
      this.#callers.remove(run);
      run.wait = undefined;
    }
  }
}
