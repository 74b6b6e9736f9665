// One state of the engine, from its creation to a reset or disposal: commands in, calls back out.
import { type HostCall, HostCalls } from "./calls.ts";
import { steadyNow } from "./clock.ts";
import { type ErrorItems, type EventItems, toError, toEvent, toReply } from "./describe.ts";
import { causedBy, type ErrorKind, isStackOverflow, misuse, SteepError } from "./error.ts";
import { Errno } from "./files.ts";
import { type HandleOwner, Handles, isDisposed } from "./handles.ts";
import type { Hosted } from "./hosted.ts";
import { Command, type Machine, type MachineSource } from "./machine.ts";
import { Needs } from "./needs.ts";
import type { Output } from "./output.ts";
import { readMessage } from "./reader.ts";
import { Relief } from "./relief.ts";
import type { Run } from "./run.ts";
import { type AllLimits, DEFAULT_FILE, type Settings } from "./settings.ts";
import { Stage } from "./stage.ts";
import { Tenancy } from "./tenancy.ts";
import type { Stream } from "./types.ts";
import type { Words } from "./words.ts";
import { World } from "./world.ts";
import { type Message, type Source, writeMessage } from "./writer.ts";

/** What `perform` gives when a run has paused. */
export const PAUSED: unique symbol = Symbol();

/** What a script may catch becomes a host error on its way through a host function. These do not. */
const PASSING: ErrorKind[] = ["depth", "timeout", "steps", "memory", "output", "abort", "exit"];
const RESULT: Source = { names: () => "result" };
const UNNAMED: Source = { names: () => "" };

export interface SessionOwner extends Omit<HandleOwner, "release"> {
  dispose(): void;
}

export class Session {
  readonly settings: Settings;
  readonly handles: Handles;
  readonly machine: Machine;
  readonly vm: number;
  readonly relief = new Relief(this);
  readonly calls = new HostCalls(this);
  readonly stage = new Stage(this);
  readonly #tenancy: Tenancy;
  readonly #output: Output;
  readonly #owner: SessionOwner;
  #world: World | undefined;
  #needs: Needs | undefined;
  #fileBytes = 0;
  #limits: AllLimits | undefined;

  /** Commands in progress, one inside another. */
  depth = 0;
  /** Whether the innermost of them is an asynchronous one. */
  mayWait = false;
  /** The run that they belong to, unless they run no script. */
  run: Run | undefined;
  /** Runs that have begun and not ended. */
  runCount = 0;
  /** The callback that is running, if it is one from which the instance cannot be used. */
  lockedBy: string | undefined;
  isDisposed = false;

  /** A host call for which the run has paused. */
  #postponed: HostCall | undefined;
  #outbox: Message | undefined;
  #sentBytes = 0;
  #lastFailure: SteepError | undefined;
  #stops: WeakSet<SteepError> | undefined;

  constructor(source: MachineSource, settings: Settings, output: Output, owner: SessionOwner) {
    this.settings = settings;
    this.#output = output;
    this.#owner = owner;
    const { call, text } = owner;
    const release = (handle: number) => this.#release(handle);
    this.handles = new Handles({ call, text, release }, settings.rules);
    this.#tenancy = new Tenancy(source, this);
    this.machine = this.#tenancy.machine;
    this.vm = this.#tenancy.vm;
    // `run` closes its session, unless its globals cannot cross or `advance` finds a reason.
    if (settings.isPublic || settings.hasGlobals) this.#tenancy.watch(this);
  }

  get isBroken(): boolean {
    return this.#tenancy.isBroken;
  }

  get isUsable(): boolean {
    return this.#tenancy.isUsable;
  }

  /** Whether the current run must not simply be given a host function's result. */
  get isStopping(): boolean {
    return this.#tenancy.isBroken || this.abortion(this.run) !== undefined;
  }

  get file(): string {
    return this.run?.settings.file ?? DEFAULT_FILE;
  }

  close(): void {
    this.#tenancy.end(this);
  }

  #release(handle: number): void {
    if (this.isUsable) this.machine.exports.release(this.vm, handle);
  }

  /** Does `work` with the machine serving this session. */
  occupying<T>(work: () => T): T {
    const outer = this.machine.session;
    this.machine.session = this;
    try {
      return work();
    } finally {
      this.machine.session = outer;
    }
  }

  get world(): World {
    this.#world ??= new World(this.settings, (bytes) => this.#chargeFiles(bytes));
    return this.#world;
  }

  get needs(): Needs {
    this.#needs ??= new Needs(this);
    return this.#needs;
  }

  forgetFetches(): void {
    this.#needs?.forgetAll();
  }

  setLimits(limits: AllLimits, isForced = false): void {
    if (limits === this.#limits && !isForced) return;
    this.#limits = limits;
    const { timeMs, steps, outputBytes, depth } = limits;
    this.machine.exports.limit(this.vm, timeMs, steps, this.heapLimit, outputBytes, depth);
  }

  get heapLimit(): number {
    const { memoryBytes } = this.#limits ?? this.settings.limits;
    return Math.max(memoryBytes - Math.max(this.#fileBytes, 0), 0);
  }

  /** What scripts write to files comes out of the heap's allowance. */
  #chargeFiles(bytes: number): void {
    const limits = this.#limits ?? this.settings.limits;
    if (bytes > 0 && this.#fileBytes + bytes > limits.memoryBytes) {
      throw new SteepError("memory", "the files are over the memory limit");
    }
    this.#fileBytes += bytes;
    if (bytes !== 0 && !this.#tenancy.isOver) this.setLimits(limits, true);
  }

  message(values: unknown[], source: Source, limits = this.#limits): Words {
    return writeMessage(values, source, this.handles, limits?.memoryBytes ?? Infinity);
  }

  /** Makes `message` the one that wasm reads next. */
  post(message: Message | undefined): void {
    // This unwinds the commands around the one that broke, without running any more of them.
    if (this.isBroken) throw this.#lastFailure;
    this.#outbox = message;
    this.#sentBytes = 0;
  }

  /** Comes before a run's first `advance`, which must follow at once. */
  begin(run: Run): void {
    if (this.isBroken) misuse("the engine stopped, and needs a reset");
    if (this.runCount++ === 0 && this.#world) this.#world.input.hasEnded = false;
    run.account.users++;
  }

  /** Gives the engine to `run`, until it pauses or ends. Gives its result, or PAUSED. */
  advance(run: Run, command: Command, message: Message | undefined, pauseAt: number): unknown {
    let result: unknown;
    try {
      if (this.isBroken) throw this.#lastFailure;
      const begins = this.stage.enter(run);
      const { trace } = run.settings;
      this.run = run;
      if (trace && command < Command.Continue) {
        const counts = this.message([trace.maxEvents, trace.maxItems], UNNAMED);
        this.perform(Command.Trace, counts, begins, Infinity);
      }
      result = this.perform(command, message, begins, pauseAt);
      return result;
    } finally {
      const hasEntered = this.run === run;
      this.run = undefined;
      if (result === PAUSED || this.handles.lentCount > 0) this.#tenancy.watch(this);
      if (result !== PAUSED) this.#end(run, hasEntered);
    }
  }

  #end(run: Run, hasEntered: boolean): void {
    if (run.settings.trace && hasEntered && !this.isBroken) this.machine.exports.untrace(this.vm);
    run.account.users--;
    this.stage.leave(run);
    try {
      this.runCount--;
      this.flush(this.runCount === 0);
    } finally {
      if (this.isDisposed) this.#owner.dispose();
      else if (this.relief.isDue) void this.relief.give();
    }
  }

  /** See `bridge_perform` in wasm/exports.c. Gives the result, or PAUSED. */
  perform(command: Command, message: Message | undefined, begins: boolean, pauseAt: number) {
    const outerMayWait = this.mayWait;
    this.mayWait = pauseAt < Infinity;
    this.depth++;
    try {
      const isHeld = this.mayWait && this.#takeHeldCall(command);
      let outcome = isHeld ? 0 : this.#enter(command, message, begins, pauseAt);
      while (outcome === 0 && this.#postponed) {
        const call = this.#postponed;
        this.#postponed = undefined;
        const reply = this.calls.makeLater(call);
        if (reply) outcome = this.#enter(Command.Reply, reply, false, pauseAt);
      }
      return outcome === 0 ? PAUSED : this.#readOutcome(outcome);
    } finally {
      this.depth--;
      this.mayWait = outerMayWait;
      this.#outbox = undefined;
    }
  }

  /** Has the call made once the run has paused or, if `isHeld`, when it next goes on. */
  postpone(call: HostCall, isHeld: boolean): void {
    if (isHeld) (this.run as Run).heldCall = call;
    else this.#postponed = call;
  }

  /** Makes it the next host call, unless the run is being given an error in place of its result. */
  #takeHeldCall(command: Command): boolean {
    const run = this.run as Run;
    this.#postponed = command === Command.Continue ? run.heldCall : undefined;
    run.heldCall = undefined;
    return this.#postponed !== undefined;
  }

  #enter(command: Command, message: Message | undefined, begins: boolean, pauseAt: number) {
    const refusal = refuseDisposed(message);
    if (refusal && command !== Command.Reply) throw refusal;
    this.post(refusal ? this.failure(refusal) : message);
    const { machine } = this;
    const outer = machine.session;
    machine.session = this;
    try {
      return machine.exports.perform(this.vm, command, begins, pauseAt);
    } catch (error) {
      if (!outer) machine.exports.unwind();
      throw this.#break(error);
    } finally {
      machine.session = outer;
    }
  }

  /** For a promise from the user's code. Throws unless there is a `run` that may wait for it. */
  expect(promise: PromiseLike<unknown>, run: Run | undefined, giver: string): Promise<unknown> {
    const awaited = Promise.resolve(promise);
    if (run) return awaited;
    // Though nothing waits for it, a rejection must not go unhandled.
    awaited.catch(() => {});
    const isNested = this.depth > 1 || Boolean(this.run?.level);
    const advice = isNested ? "call back with callAsync, under" : "use";
    misuse(`${giver} returned a promise: ${advice} run, evalAsync or callAsync`);
  }

  #break(error: unknown): SteepError {
    this.#tenancy.isBroken = this.machine.isSuspect = true;
    if (error instanceof SteepError) return error;
    const kind = error instanceof WebAssembly.RuntimeError ? "runtime" : "depth";
    this.#lastFailure = causedBy(kind, error, "the engine stopped, and needs a reset: ");
    return this.#lastFailure;
  }

  #readOutcome(outcome: number): unknown {
    if (outcome === 1) throw new SteepError("memory", "out of memory");
    const value = this.#read(outcome);
    if ((outcome & 1) === 0) return value;
    const error = toError(value as ErrorItems);
    if (error.kind === "memory") this.#nameHolders(error);
    // A concurrent run's limits are its own, so they mean nothing to a run that waits for it.
    const isCallback = this.depth > 1 || Boolean(this.run?.level);
    throw isCallback && PASSING.includes(error.kind) ? this.passing(error) : error;
  }

  /** Has `error` keep its kind if a host function throws it on. */
  passing(error: SteepError): SteepError {
    this.#stops ??= new WeakSet();
    this.#stops.add(error);
    return error;
  }

  /** Adds to a memory error what holds memory out of the script's sight. */
  #nameHolders(error: SteepError): void {
    const count = this.handles.lentCount;
    const holders: string[] = [];
    if (this.#fileBytes > 0) holders.push(`written files take ${this.#fileBytes} bytes`);
    if (count > 0) {
      this.relief.isUrgent = true;
      holders.push(`JavaScript holds ${count} of the script's functions and refs`);
      error.hint ??=
        "call dispose() on a function or ref when you are done with it, or use evalAsync and " +
        "callAsync, which release dropped ones in time";
    }
    // One that came through a host function has been through here before.
    if (holders.length === 0 || error.message.endsWith(")")) return;
    const message = `${error.message} (${holders.join("; ")})`;
    error.stack = error.stack?.replace(error.message, message);
    error.message = message;
  }

  /** Throws unless there is room for a command, since an overflow in wasm would break the state. */
  checkStack(): void {
    if (this.machine.hasStack()) return;
    throw this.passing(new SteepError("depth", "too little of JavaScript's stack is left"));
  }

  #read(address: number): unknown {
    return readMessage(this.machine.views, address, this.handles);
  }

  /** The error that ends an asynchronous run, or one whose instance has been disposed of. */
  abortion(run: Run | undefined): SteepError | undefined {
    const signals = run?.signals;
    const isAborted = this.isDisposed || (signals?.length && signals.some(hasAborted));
    return isAborted ? aborted(signals ?? []) : undefined;
  }

  success(value: unknown, source = RESULT): Message {
    const abortion = this.abortion(this.run);
    if (abortion) return this.failure(abortion);
    try {
      const message = this.message([value], source);
      const refusal = refuseDisposed(message);
      return refusal ? this.failure(refusal) : message;
    } catch (error) {
      return this.failure(error);
    }
  }

  failure(error: unknown): Message {
    // Anything else is JavaScript's own refusal to make a buffer so large.
    const failure = error instanceof SteepError ? error : causedBy("memory", error);
    return writeMessage(
      toReply(this.abortion(this.run) ?? failure),
      RESULT,
      this.handles,
      Infinity,
    );
  }

  /** What the user's code threw, as the error that the script should see. */
  blame(thrown: unknown): SteepError {
    if (thrown instanceof SteepError && (thrown.kind === "usage" || this.#stops?.has(thrown))) {
      return thrown;
    }
    // Recursion through a host function may run out of stack on either side.
    return causedBy(this.depth > 1 && isStackOverflow(thrown) ? "depth" : "host", thrown);
  }

  /** Calls the user's code at a moment when the engine is in the middle of something. */
  locked<T>(name: string, callback: () => T): T {
    const outer = this.lockedBy;
    this.lockedBy = name;
    try {
      return callback();
    } catch (error) {
      throw this.blame(error);
    } finally {
      this.lockedBy = outer;
    }
  }

  flush(isOver: boolean): void {
    if (this.#output.isMidway) this.#flushOutput(isOver);
  }

  #flushOutput(isOver: boolean): void {
    this.locked("onOutput", () => this.#output.flush(isOver));
  }

  // The rest serve imports.ts.

  pull(address: number, most: number): number {
    const count = this.#outbox?.send(this.#sentBytes, most, this.machine.views, address) ?? 0;
    this.#sentBytes += count;
    return count;
  }

  adopt(place: number): number {
    return this.handles.hosted.adopt(this.#outbox?.hosted?.[place] as Hosted);
  }

  sleep(milliseconds: number): void {
    (this.run as Run).wait = { until: steadyNow() + milliseconds };
  }

  #goOn(): Errno {
    const abortion = this.abortion(this.run);
    if (abortion) throw abortion;
    return Errno.None;
  }

  print(stream: Stream, bytes: Uint8Array): Errno {
    this.locked("onOutput", () => this.#output.write(stream, bytes));
    return this.#goOn();
  }

  sendEvent(address: number): Errno {
    const event = toEvent(this.#read(address) as EventItems, this.file);
    this.locked("onEvent", () => this.run?.settings.trace?.onEvent(event));
    return this.#goOn();
  }
}

/** For just before wasm reads the message, as a ref may be disposed of while one waits. */
function refuseDisposed(message: Message | undefined): SteepError | undefined {
  if (!message?.wrappers?.some(isDisposed)) return undefined;
  return new SteepError("usage", "this function or ref has been disposed of");
}

const hasAborted = (signal: AbortSignal) => signal.aborted;

export function aborted(signals: AbortSignal[]): SteepError {
  const signal = signals.find(hasAborted);
  if (signal) return new SteepError("abort", "the run was aborted", { cause: signal.reason });
  return new SteepError("abort", "the instance was disposed of");
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as PromiseLike<unknown>)?.then === "function";
}
