// The public methods of an instance: what each may do when, and which command it sends.
import { checkArray, checkCount, checkFields, checkType } from "./checks.ts";
import { toVariable } from "./describe.ts";
import { misuse, SteepError } from "./error.ts";
import { isPlain } from "./kinds.ts";
import { lendNumbers } from "./lend.ts";
import { Command, type MachineSource } from "./machine.ts";
import { NumericCall } from "./numeric-call.ts";
import type { Output } from "./output.ts";
import { DISPOSE, type SteepFunction } from "./ref.ts";
import { Run } from "./run.ts";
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
import type {
  Callable,
  CompileOptions,
  Language,
  Listing,
  Optimization,
  Preview,
  RunOptions,
  Steep,
  Variable,
} from "./types.ts";
import type { Message, Source } from "./writer.ts";

const ARGUMENTS: Source = { names: (position) => `args[${position - 1}]` };
const UNNAMED: Source = { names: () => "" };
const SCOPE: Source = { ...UNNAMED, isScope: true };

export class Instance implements Steep {
  readonly #machines: MachineSource;
  readonly #settings: Settings;
  readonly #output: Output;
  /** Commands that run no script are limited only in memory. */
  readonly #idleLimits: AllLimits;
  /** Serves each synchronous run with no options, as most calls are. They never overlap. */
  readonly #plainRun: Run;
  readonly #globals: Message | undefined;
  readonly #scheduler = new Scheduler();
  #session: Session | undefined;
  /** For each function from `compile`, which fields of its arguments need to cross. */
  #compiled: WeakMap<object, Source> | undefined;

  constructor(machines: MachineSource, settings: Settings, output: Output, globals?: object) {
    this.#machines = machines;
    this.#settings = settings;
    this.#output = output;
    this.#idleLimits = { ...settings.limits, timeMs: Infinity, steps: Infinity };
    this.#plainRun = new Run(readRunSettings(undefined, settings.limits));
    const session = this.#open();
    if (!globals) return;
    const fields = isPlain(globals) ? globals : { ...checkFields(globals, "globals") };
    const message = session.message([fields], SCOPE, settings.limits);
    message.isKept = true;
    this.#globals = message;
    this.#ask(Command.Set, this.#globals);
  }

  get language(): Language {
    return this.#settings.isGhost ? "ghost" : "tea";
  }

  #open(): Session {
    this.#session = new Session(this.#machines, this.#settings, this.#output, {
      call: this.call.bind(this),
      text: (ref) => this.#run(Command.Text, [ref], this.#plainRun.settings) as string,
      dispose: () => this.dispose(),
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
  #ask(command: Command, values: unknown[] | Message, source = UNNAMED): unknown {
    const session = this.#ready();
    session.checkStack();
    const limits = session.depth > 0 ? undefined : this.#idleLimits;
    const message = Array.isArray(values) ? session.message(values, source, limits) : values;
    this.#stillReady(session);
    if (limits) {
      session.stage.closeAccount();
      session.setLimits(limits);
    }
    return session.perform(command, message, limits !== undefined, Infinity);
  }

  /** Writing a message runs the user's getters, which may have done anything. */
  #stillReady(session: Session): Session {
    if (this.#session !== session || session.isDisposed) misuse("the instance has been reset");
    return session;
  }

  #runSettings(options: RunOptions | undefined): RunSettings {
    return options === undefined
      ? this.#plainRun.settings
      : readRunSettings(options, this.#settings.limits);
  }

  #run(command: Command, values: unknown[], settings: RunSettings): unknown {
    const message = this.#message(command, values, settings);
    if (message instanceof NumericCall) command = Command.CallNumbers;
    const session = this.#session as Session;
    if (session.depth === 0) return this.#runOutermost(command, message, values[0], settings);
    return session.perform(command, message, false, Infinity);
  }

  #runOutermost(command: Command, message: Message, callee: unknown, settings: RunSettings) {
    const session = this.#session as Session;
    const caller = this.#scheduler.admit(callee);
    const isPlain = !caller && settings === this.#plainRun.settings;
    const run = isPlain ? this.#plainRun : new Run(settings, caller);
    this.#stillReady(session).begin(run);
    return session.advance(run, command, message, Infinity);
  }

  /** Also makes sure that the run may start, and that the session is still the same. */
  #message(command: Command, values: unknown[], { limits, signal }: RunSettings): Message {
    const session = this.#ready();
    session.checkStack();
    const source = this.#compiled?.get(values[0] as object) ?? ARGUMENTS;
    // A formula has no use for more, such as the index and the array from `rows.map(formula)`.
    if (source.fields && values.length > source.fields.length) {
      values = values.slice(0, source.fields.length);
    }
    const numeric = command === Command.Call && NumericCall.of(values, session.handles);
    const message = numeric || session.message(values, source, limits);
    this.#stillReady(session);
    if (signal?.aborted) throw aborted([signal]);
    return message;
  }

  /** @internal Gives the result in a box, so that no promise looks into it. */
  runAsync(command: Command, values: unknown[], settings: RunSettings): Promise<[unknown]> {
    const message = this.#message(command, values, settings);
    if (message instanceof NumericCall) command = Command.CallNumbers;
    const session = this.#session as Session;
    return this.#scheduler.run({ session, command, message, settings, callee: values[0] });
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

  compile<T>(source: string, options?: CompileOptions): SteepFunction<T> {
    const { params, file } = checkFields(options, "options");
    const names = Array.from(checkArray(params as string[], "params"), (name) =>
      checkType(name, "string", "params[]"),
    );
    const values = [...sourceValues(source, file), names];
    const [fn, fields] = this.#ask(Command.Compile, values) as [SteepFunction<T>, string[][]];
    this.#compiled ??= new WeakMap();
    this.#compiled.set(fn, { ...ARGUMENTS, fields: [null, ...fields] });
    return fn;
  }

  forget(name: string): void {
    this.#ask(Command.Forget, [checkType(name, "string", "name")]);
    this.#ready().needs.forget(name);
  }

  files(): Record<string, Uint8Array> {
    return this.#ready().world.files.all();
  }

  get<T>(name: string): T | undefined {
    return this.#ask(Command.Get, [checkType(name, "string", "name")]) as T | undefined;
  }

  set(name: string, value: unknown): void {
    this.#ask(Command.Set, [{ [checkType(name, "string", "name")]: value }], SCOPE);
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

  optimizations(): Optimization[] {
    return this.#ask(Command.Optimized, []) as Optimization[];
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
    if (this.#scheduler.pending > 0)
      misuse("an asynchronous run is in progress: wait for it, or abort it");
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
    if (session.runCount > 0 || session.lockedBy) return;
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
  const given = checkArray(args, "args");
  // A spread would grow the array, which takes a twentieth of a short call.
  const values = new Array<unknown>(given.length + 1);
  values[0] = fn;
  for (let i = 0; i < given.length; i++) values[i + 1] = given[i];
  return values;
}

/** A promise would call such a function and wait on it, outside every limit. */
function unbox<T>([value]: [unknown]): T {
  if (!isThenable(value)) return value as T;
  const kind = isPlain(value) ? "a map" : "a promise or other object";
  throw new SteepError(
    "convert",
    `${kind} whose \`then\` is a function cannot be a promise's value`,
  );
}
