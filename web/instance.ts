// The public methods of an instance: what each may do when, and which command it sends.
import { checkArray, checkCount, checkFields, checkType } from "./checks.ts";
import { toVariable } from "./describe.ts";
import { misuse, SteepError } from "./error.ts";
import { lendNumbers } from "./lend.ts";
import { Command, type MachineSource } from "./machine.ts";
import type { Output } from "./output.ts";
import { DISPOSE } from "./ref.ts";
import { Scheduler } from "./schedule.ts";
import {
  type DescriptionItems,
  type NameItems,
  type ProblemItems,
  splitAt,
  toCompletion,
  toDescription,
  toDiagnostic,
} from "./services.ts";
import type { Completion, Description, Diagnostic, LintOptions } from "./services-types.ts";
import { aborted, isThenable, Session } from "./session.ts";
import {
  type AllLimits,
  DEFAULT_MAX_ITEMS,
  type RunSettings,
  readFileName,
  readRunSettings,
  type Settings,
} from "./settings.ts";
import type { Callable, Language, Listing, Preview, RunOptions, Steep, Variable } from "./types.ts";
import { isPlain, type Message } from "./writer.ts";

const CALL_NAMES = (position: number) => `args[${position - 1}]`;
const NO_NAMES = () => "";

export class Instance implements Steep {
  readonly #machines: MachineSource;
  readonly #settings: Settings;
  readonly #output: Output;
  /** Commands that run no script are limited only in memory. */
  readonly #idleLimits: AllLimits;
  /** For a run with no options, as most calls are. */
  readonly #plainRun: RunSettings;
  readonly #globals: Message | undefined;
  readonly #scheduler = new Scheduler();
  #session: Session | undefined;
  #isRunning = false;

  constructor(machines: MachineSource, settings: Settings, output: Output, globals?: object) {
    this.#machines = machines;
    this.#settings = settings;
    this.#output = output;
    this.#idleLimits = { ...settings.limits, timeMs: Infinity, steps: Infinity };
    this.#plainRun = readRunSettings(undefined, settings.limits);
    const session = this.#open();
    if (!globals) return;
    const fields = isPlain(globals) ? globals : { ...checkFields(globals, "globals") };
    this.#globals = session.message([fields], NO_NAMES, settings.limits).keep();
    this.#ask(Command.Set, this.#globals);
  }

  get language(): Language {
    return this.#settings.isGhost ? "ghost" : "tea";
  }

  #open(): Session {
    this.#session = new Session(this.#machines, this.#settings, this.#output, {
      call: (fn, args) => this.call(fn, args),
      text: (ref) => this.#run(Command.Text, [ref], this.#plainRun) as string,
    });
    return this.#session;
  }

  /** The session, if it can be used now. */
  #ready(): Session {
    const session = this.#session;
    if (!session || session.isDisposed) misuse("the instance has been disposed of");
    if (session.lockedBy) misuse(`the instance cannot be used inside ${session.lockedBy}`);
    if (session.isBroken) misuse("the engine stopped, and needs a reset");
    return session;
  }

  /** Does a command that runs no script code. */
  #ask(command: Command, values: unknown[] | Message): unknown {
    let session = this.#ready();
    session.checkStack();
    const limits = this.#isRunning ? undefined : this.#idleLimits;
    const message = Array.isArray(values) ? session.message(values, NO_NAMES, limits) : values;
    session = this.#stillReady(session);
    if (limits) session.setLimits(limits);
    return session.perform(command, message, !this.#isRunning, Infinity);
  }

  /** Writing a message runs the user's getters, which may have done anything. */
  #stillReady(session: Session): Session {
    if (this.#session !== session || session.isDisposed) misuse("the instance has been reset");
    return session;
  }

  #runSettings(options: RunOptions | undefined): RunSettings {
    return options === undefined ? this.#plainRun : readRunSettings(options, this.#settings.limits);
  }

  #run(command: Command, values: unknown[], run: RunSettings): unknown {
    const session = this.#ready();
    session.checkStack();
    const message = session.message(values, CALL_NAMES, run.limits);
    if (this.#stillReady(session).depth === 0) this.#refuseWhileSuspended();
    if (run.signal?.aborted) throw aborted(run.signal);
    if (session.depth > 0) return session.perform(command, message, false, Infinity);
    try {
      this.#begin(session, run);
      return session.perform(command, message, true, Infinity);
    } finally {
      this.#end(session);
    }
  }

  #refuseWhileSuspended(): void {
    if (this.#scheduler.pending > 0) {
      misuse("an asynchronous run is in progress: wait for it, or use evalAsync or callAsync");
    }
  }

  /** @internal Gives the result in a box, so that no promise looks into it. */
  runAsync(command: Command, values: unknown[], run: RunSettings): Promise<[unknown]> {
    const session = this.#ready();
    const { signal, limits } = run;
    const message = session.message(values, CALL_NAMES, limits);
    if (signal?.aborted) throw aborted(signal);
    const job = async () => {
      if (session.relief.isDue) await session.relief.give();
      if (session.isDisposed || signal?.aborted) throw aborted(signal);
      this.#ready().checkStack();
      try {
        this.#begin(session, run);
        session.signal = signal;
        return await this.#scheduler.drive(session, command, message);
      } finally {
        this.#end(session);
      }
    };
    return this.#scheduler.enqueue(job, this.#stillReady(session).depth === 0, signal);
  }

  #begin(session: Session, { file, limits, trace }: RunSettings): void {
    if (trace) {
      this.#ask(Command.Trace, [trace.maxEvents, trace.maxItems]);
      session.trace = trace;
    }
    session.file = file;
    session.setLimits(limits);
    this.#isRunning = true;
  }

  #end(session: Session): void {
    this.#isRunning = false;
    if (session.trace && !session.isBroken) session.machine.exports.untrace(session.vm);
    session.trace = undefined;
    session.signal = undefined;
    try {
      session.flush(true);
    } finally {
      if (session.isDisposed) this.dispose();
      else if (session.relief.isDue) void session.relief.give();
    }
  }

  eval<T>(source: string, options?: RunOptions): T {
    const run = this.#runSettings(options);
    return this.#run(Command.Eval, sourceValues(source, run.file), run) as T;
  }

  async evalAsync<T>(source: string, options?: RunOptions): Promise<T> {
    const run = this.#runSettings(options);
    return unbox(await this.runAsync(Command.Eval, sourceValues(source, run.file), run));
  }

  call<T>(fn: Callable, args?: unknown[], options?: RunOptions): T {
    return this.#run(Command.Call, callValues(fn, args), this.#runSettings(options)) as T;
  }

  async callAsync<T>(fn: Callable, args?: unknown[], options?: RunOptions): Promise<T> {
    const run = this.#runSettings(options);
    return unbox(await this.runAsync(Command.Call, callValues(fn, args), run));
  }

  get<T>(name: string): T | undefined {
    return this.#ask(Command.Get, [checkType(name, "string", "name")]) as T | undefined;
  }

  set(name: string, value: unknown): void {
    this.#ask(Command.Set, [{ [checkType(name, "string", "name")]: value }]);
  }

  check(source: string, file?: string): SteepError[] {
    try {
      this.#ask(Command.Check, sourceValues(source, file));
      return [];
    } catch (error) {
      if (error instanceof SteepError && error.kind === "syntax") return [error];
      throw error;
    }
  }

  lint(source: string, options?: LintOptions): Diagnostic[] {
    const { file } = checkFields(options, "options");
    return (this.#ask(Command.Lint, sourceValues(source, file)) as ProblemItems[]).map(
      toDiagnostic,
    );
  }

  complete(source: string, offset: number): Completion[] {
    const names = this.#ask(Command.Complete, splitAt(source, offset)) as NameItems[];
    return names.map((items) => toCompletion(this.language, items));
  }

  describe(source: string, offset: number): Description | undefined {
    const items = this.#ask(Command.Describe, splitAt(source, offset)) as DescriptionItems | null;
    return items ? toDescription(this.language, source, items) : undefined;
  }

  withNumbers<R>(name: string, use: (view: Float64Array) => R, options?: { create: number }): R {
    checkType(use, "function", "use");
    const { create = null } = checkFields(options, "options");
    if (create !== null && !Number.isInteger(checkCount(create, "create"))) {
      misuse("`create` must be a whole number");
    }
    const values = [checkType(name, "string", "name"), create];
    const [address, length] = this.#ask(Command.Lend, values) as number[];
    const session = this.#ready();
    try {
      return lendNumbers(session, address, length, use);
    } finally {
      if (session.isDisposed) this.dispose();
    }
  }

  disassemble(source: string, file?: string): Listing[] {
    return this.#ask(Command.Disassemble, sourceValues(source, file)) as Listing[];
  }

  variables(options?: { maxItems?: number }): Variable[] {
    const { maxItems = DEFAULT_MAX_ITEMS } = checkFields(options, "options");
    const items = this.#ask(Command.Variables, [checkCount(maxItems, "maxItems")]);
    return (items as [string, Preview][]).map(toVariable);
  }

  inspect(id: number, options?: { offset?: number; maxItems?: number }): Preview | undefined {
    const { offset = 0, maxItems = DEFAULT_MAX_ITEMS } = checkFields(options, "options");
    const counts = Object.entries({ id, offset, maxItems }).map(([name, n]) => checkCount(n, name));
    return this.#ask(Command.Inspect, counts) as Preview | undefined;
  }

  reset(): void {
    const session =
      this.#session?.isBroken && !this.#session.isDisposed ? this.#session : this.#ready();
    if (session.depth > 0) misuse("the instance cannot be reset inside a host function");
    this.#refuseWhileSuspended();
    session.close();
    this.#session = undefined;
    this.#open();
    if (this.#globals) this.#ask(Command.Set, this.#globals);
  }

  dispose(): void {
    const session = this.#session;
    if (!session) return;
    session.isDisposed = true;
    this.#scheduler.interrupt();
    // Whatever is still using the state comes back here when it ends.
    if (this.#isRunning || session.lockedBy) return;
    session.close();
    this.#session = undefined;
  }

  /** @internal Frees the state, unless functions or refs of its scripts may still be used. */
  retire(): void {
    if (!this.#session?.handles.lentCount) this.dispose();
  }

  declare [Symbol.dispose]: () => void;

  static {
    Instance.prototype[DISPOSE] = Instance.prototype.dispose;
  }
}

export function sourceValues(source: string, file: string | undefined): string[] {
  return [checkType(source, "string", "source"), readFileName(file)];
}

function callValues(fn: Callable, args: unknown[] | undefined): unknown[] {
  if (typeof fn !== "string" && typeof fn !== "function") {
    misuse("`fn` must be a name or a function");
  }
  return [fn, ...checkArray(args, "args")];
}

/** A promise would call such a function and wait on it, outside every limit. */
function unbox<T>([value]: [unknown]): T {
  if (!isThenable(value)) return value as T;
  throw new SteepError("convert", "a map whose `then` is a function cannot be a promise's value");
}
