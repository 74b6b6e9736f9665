// One state of the engine, from its creation to a reset or disposal: commands in, calls back out.
import { steadyNow } from "./clock.ts";
import { type ErrorItems, type EventItems, toError, toEvent, toReply } from "./describe.ts";
import { causedBy, type ErrorKind, isStackOverflow, misuse, SteepError } from "./error.ts";
import { Errno } from "./files.ts";
import { type HandleOwner, Handles, isDisposed } from "./handles.ts";
import { Command, type Machine, type MachineSource } from "./machine.ts";
import type { Output } from "./output.ts";
import type { RootNames } from "./path.ts";
import { readMessage } from "./reader.ts";
import { Relief } from "./relief.ts";
import { type AllLimits, DEFAULT_FILE, type Settings } from "./settings.ts";
import { Tenancy } from "./tenancy.ts";
import type { Stream, Trace } from "./types.ts";
import type { AnyFunction } from "./wire.ts";
import { World } from "./world.ts";
import { Message } from "./writer.ts";

/** What `perform` gives when a run has paused. */
export const PAUSED: unique symbol = Symbol();

/** What a script may catch becomes a host error on its way through a host function. These do not. */
const PASSING: ErrorKind[] = ["depth", "timeout", "steps", "memory", "output", "abort", "exit"];
const RESULT: RootNames = () => "result";

interface HostCall {
  fn: AnyFunction;
  args: unknown[];
}

export class Session {
  readonly settings: Settings;
  readonly handles: Handles;
  readonly machine: Machine;
  readonly vm: number;
  readonly relief = new Relief(this);
  readonly #tenancy: Tenancy;
  readonly #output: Output;
  #world: World | undefined;
  #fileBytes = 0;
  #limits: AllLimits | undefined;

  /** Commands in progress, one inside another. */
  depth = 0;
  /** The callback that is running, if it is one from which the instance cannot be used. */
  lockedBy: string | undefined;
  /** Of the outermost run. */
  file = DEFAULT_FILE;
  signal: AbortSignal | undefined;
  trace: Trace | undefined;
  /** What a paused run is waiting for: a promise, the end of a sleep, or else just its turn. */
  awaited: PromiseLike<unknown> | number | undefined;
  isDisposed = false;

  #hostCall: HostCall | undefined;
  /** A host call that waits for `relief`. */
  #heldCall: HostCall | undefined;
  #outbox: Message | undefined;
  #sentBytes = 0;
  #lastFailure: SteepError | undefined;

  constructor(
    source: MachineSource,
    settings: Settings,
    output: Output,
    owner: Omit<HandleOwner, "release">,
  ) {
    this.settings = settings;
    this.#output = output;
    this.handles = new Handles({ ...owner, release: (handle) => this.#release(handle) });
    this.#tenancy = new Tenancy(source, this);
    this.machine = this.#tenancy.machine;
    this.vm = this.#tenancy.vm;
  }

  get isBroken(): boolean {
    return this.#tenancy.isBroken;
  }

  get isUsable(): boolean {
    return this.#tenancy.isUsable;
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

  message(values: unknown[], names: RootNames, limits = this.#limits): Message {
    return new Message(values, names, this.handles, limits?.memoryBytes ?? Infinity);
  }

  /** Makes `message` the one that wasm reads next. */
  post(message: Message | undefined): void {
    // This unwinds the commands around the one that broke, without running any more of them.
    if (this.isBroken) throw this.#lastFailure;
    this.#outbox = message;
    this.#sentBytes = 0;
  }

  /**
   * See `bridge_perform` in wasm/exports.c. Gives the result, or PAUSED. Host functions are called
   * from here, with the run paused, so that calls through them do not pile up wasm's large frames.
   */
  perform(command: Command, message: Message | undefined, begins: boolean, pauseAt: number) {
    this.depth++;
    try {
      const mayWait = pauseAt < Infinity;
      const held = mayWait ? this.#takeHeldCall(command) : undefined;
      let outcome = held ? 0 : this.#enter(command, message, begins, pauseAt);
      while (outcome === 0 && this.#hostCall) {
        const call = this.#hostCall;
        this.#hostCall = undefined;
        // A slice of time is long enough to fill the heap with the arguments of such calls.
        if (mayWait && call !== held && this.relief.isDue) this.#heldCall = call;
        else {
          const reply = this.#makeHostCall(call, mayWait);
          if (reply) outcome = this.#enter(Command.Reply, reply, false, pauseAt);
        }
      }
      return outcome === 0 ? PAUSED : this.#readOutcome(outcome);
    } finally {
      this.depth--;
      this.#outbox = undefined;
    }
  }

  /** Makes it the next host call, unless the run is being given an error in place of its result. */
  #takeHeldCall(command: Command): HostCall | undefined {
    this.#hostCall = command === Command.Continue ? this.#heldCall : undefined;
    this.#heldCall = undefined;
    return this.#hostCall;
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

  /** Gives the reply, or nothing if there is a promise to wait for. */
  #makeHostCall(call: HostCall, mayWait: boolean): Message | undefined {
    try {
      const result = Reflect.apply(call.fn, undefined, call.args);
      return isThenable(result) ? this.#await(result, mayWait) : this.success(result);
    } catch (error) {
      return this.failure(this.blame(error));
    }
  }

  #await(promise: PromiseLike<unknown>, mayWait: boolean): undefined {
    const awaited = Promise.resolve(promise);
    // Whether or not the run waits for it, a rejection must not go unhandled.
    awaited.catch(() => {});
    if (!mayWait) misuse("a host function returned a promise: use run, evalAsync or callAsync");
    this.awaited = awaited;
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
    this.#lastFailure = toError(value as ErrorItems);
    if (this.#lastFailure.kind === "memory") this.#nameHolders(this.#lastFailure);
    throw this.#lastFailure;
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
    this.#lastFailure = new SteepError("depth", "too little of JavaScript's stack is left");
    throw this.#lastFailure;
  }

  #read(address: number): unknown {
    return readMessage(this.machine.views, address, this.handles);
  }

  /** The error that ends an asynchronous run, or one whose instance has been disposed of. */
  abortion(): SteepError | undefined {
    if (this.isDisposed || this.signal?.aborted) return aborted(this.signal);
    return undefined;
  }

  success(value: unknown): Message {
    const abortion = this.abortion();
    if (abortion) return this.failure(abortion);
    try {
      const message = this.message([value], RESULT);
      const refusal = refuseDisposed(message);
      return refusal ? this.failure(refusal) : message;
    } catch (error) {
      return this.failure(error);
    }
  }

  failure(error: unknown): Message {
    // Anything else is JavaScript's own refusal to make a buffer so large.
    const failure = error instanceof SteepError ? error : causedBy("memory", error);
    return new Message(toReply(this.abortion() ?? failure), RESULT, this.handles, Infinity);
  }

  /** What the user's code threw, as the error that the script should see. */
  blame(thrown: unknown): SteepError {
    const passes =
      thrown instanceof SteepError &&
      (thrown.kind === "usage" || (thrown === this.#lastFailure && PASSING.includes(thrown.kind)));
    if (passes) return thrown;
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
    if (this.#output.isMidway) this.locked("onOutput", () => this.#output.flush(isOver));
  }

  // The rest serve imports.ts.

  pull(address: number, most: number): number {
    const count = this.#outbox?.send(this.#sentBytes, most, this.machine.views, address) ?? 0;
    this.#sentBytes += count;
    return count;
  }

  adopt(place: number, offered: number): number {
    return this.handles.adopt(this.#outbox?.attached[place] as AnyFunction, offered);
  }

  /** True if the reply is ready, and false to pause. */
  callHosted(handle: number, args: number, canPause: boolean): boolean {
    try {
      const call = { fn: this.handles.hosted(handle), args: this.#read(args) as unknown[] };
      this.flush(false);
      if (canPause) this.#hostCall = call;
      else this.post(this.#makeHostCall(call, false));
      return !canPause;
    } catch (error) {
      this.post(this.failure(error));
      return true;
    }
  }

  sleep(milliseconds: number): void {
    this.awaited = steadyNow() + milliseconds;
  }

  #goOn(): Errno {
    const abortion = this.abortion();
    if (abortion) throw abortion;
    return Errno.None;
  }

  print(stream: Stream, bytes: Uint8Array): Errno {
    this.locked("onOutput", () => this.#output.write(stream, bytes));
    return this.#goOn();
  }

  sendEvent(address: number): Errno {
    const event = toEvent(this.#read(address) as EventItems, this.file);
    this.locked("onEvent", () => this.trace?.onEvent(event));
    return this.#goOn();
  }

  findModule(name: string): string[] | undefined {
    this.flush(false);
    const { findModule } = this.settings;
    const source = this.locked("`modules`", () => findModule(name));
    if (source === undefined || source === null) return undefined;
    if (typeof source === "string") return [source];
    misuse(`the source of the module "${name}" must be a string`);
  }
}

/** For just before wasm reads the message, as a ref may be disposed of while one waits. */
function refuseDisposed(message: Message | undefined): SteepError | undefined {
  if (!message?.attached.length || !message.attached.some(isDisposed)) return undefined;
  return new SteepError("usage", "this function or ref has been disposed of");
}

export function aborted(signal: AbortSignal | undefined): SteepError {
  if (signal?.aborted)
    return new SteepError("abort", "the run was aborted", { cause: signal.reason });
  return new SteepError("abort", "the instance was disposed of");
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as PromiseLike<unknown>)?.then === "function";
}
