// The package's public types. docs/javascript.md is their guide.
/// <reference lib="esnext.disposable" preserve="true" />
import type { Span, SteepError } from "./error.ts";
import type { SteepFunction } from "./ref.ts";
import type { Completion, Description, Diagnostic, LintOptions } from "./services-types.ts";

export type Language = "tea" | "ghost";
export type Stream = "stdout" | "stderr";

/** A `WebAssembly.Module`. Only the DOM's types have that name, and a Node project may lack them. */
type WasmModule = object;

type Eventual<T> = T | PromiseLike<T>;

/** Has either a `type` or an `object`. */
export interface Exposure {
  /** A class. Its instances are exposed, and those of its heirs. */
  type?: { readonly prototype: unknown };
  /** One object, even a plain one. */
  object?: object;
  /** The members that scripts may use. By default, all whose names do not start with `_`. */
  only?: readonly string[];
  /** Those that they may also assign to. `true` is all but methods. None by default. */
  write?: boolean | readonly string[];
}

export interface Options {
  language: Language;
  /** Data and host functions, visible in every module. */
  globals?: object;
  /** The objects that scripts may look into. Any other of a class is an opaque handle. */
  expose?: readonly Exposure[];
  /** Import name to source. A function may give a promise, under the asynchronous forms. */
  modules?: Record<string, string> | ((name: string) => Eventual<string | null | undefined>);
  grant?: Grant;
  limits?: Limits;
  /** Gets the exact text, partial lines included. Without it, an instance writes to `console`. */
  onOutput?(text: string, stream: Stream): void;
  /** Gets what a script reads from `grant.stdin`, as it does so, and "" when it finds no more. */
  onInput?(text: string): void;
  /** Says that `onOutput` understands terminal codes, so that `console.clear()` writes one. */
  terminal?: boolean;
  /** The contents or address of `steep-lang/steep.wasm`. Only `steep-lang/slim` needs it. */
  wasm?: WasmModule | ArrayBuffer | ArrayBufferView | URL;
}

/** In-memory copies of what scripts may see of the outside. */
export interface Grant {
  /** Path to contents. They form a tree that scripts may also write to. */
  files?: Record<string, string | Uint8Array>;
  env?: Record<string, string>;
  args?: string[];
  /** All the text, or a function that gives the next line, or null at the end. */
  stdin?: string | (() => Eventual<string | null | undefined>);
}

/** `Infinity` lifts a limit. */
export interface Limits {
  /** Wall clock, waits included. 10,000 by default. */
  timeMs?: number;
  /** Repeats exactly for one program, input and version. Unlimited by default. */
  steps?: number;
  /** All the instance's live data. 256 MiB by default. */
  memoryBytes?: number;
  /** 16 MiB by default. */
  outputBytes?: number;
  /** Calls in progress. The language's own limit by default. */
  depth?: number;
}

export interface RunOptions {
  /** The script's name in errors, and where its relative imports start. */
  file?: string;
  /** Override the instance's, field by field. */
  limits?: Limits;
  signal?: AbortSignal;
  trace?: Trace;
  /** Starts an asynchronous run at once, to take turns with the others where it waits. */
  concurrent?: boolean;
}

export interface CompileOptions {
  /** The names by which the source knows the function's arguments. */
  params?: readonly string[];
  /** Its name in errors, and where its relative imports start. */
  file?: string;
}

export interface RunResult<T> {
  value: T;
  stdout: string;
  stderr: string;
  /** If files were granted: the tree as the script left it. */
  files?: Record<string, Uint8Array>;
}

// biome-ignore lint/complexity/noBannedTypes: a script's function has no static signature.
export type Callable = string | Function;

/** One interpreter, whose variables last between calls. */
export interface Steep extends Disposable {
  readonly language: Language;
  /** Gives the value of a final expression statement, or else null. */
  eval<T = unknown>(source: string, options?: RunOptions): T;
  /** As `eval`, but waits for promises from host functions and yields to the event loop. */
  evalAsync<T = unknown>(source: string, options?: RunOptions): Promise<T>;
  call<T = unknown>(fn: Callable, args?: unknown[], options?: RunOptions): T;
  callAsync<T = unknown>(fn: Callable, args?: unknown[], options?: RunOptions): Promise<T>;
  /** A function whose value is that of `eval`. What it assigns lasts for one call. */
  compile<T = unknown>(source: string, options?: CompileOptions): SteepFunction<T>;
  /** Has the next import of that module load it afresh. */
  forget(name: string): void;
  /** A copy of the granted files as they now are, by path. */
  files(): Record<string, Uint8Array>;
  /** A top-level variable or global, or undefined if there is none. */
  get<T = unknown>(name: string): T | undefined;
  set(name: string, value: unknown): void;
  /** Gives the first syntax error, if there is one, and runs nothing. */
  check(source: string, file?: string): SteepError[];
  /** Every syntax error and warning, in source order. This and the next two run nothing. */
  lint(source: string, options?: LintOptions): Diagnostic[];
  /** The names that could stand at `offset`, whatever part of one is there. Nearest first. */
  complete(source: string, offset: number): Completion[];
  /** The name that `offset` is in or touches, or undefined if nothing is known of it. */
  describe(source: string, offset: number): Description | undefined;
  /** Lends a list's own storage for the length of `use`. `create` first binds so many zeros. */
  withNumbers<R>(name: string, use: (view: Float64Array) => R, options?: { create: number }): R;
  /** The bytecode of each function, top level first. Runs nothing. */
  disassemble(source: string, file?: string): Listing[];
  /** What became of each function of the last `eval`, in the order of `disassemble`. Ask at once. */
  optimizations(): Optimization[];
  /** The top-level variables that have a value, in order. */
  variables(options?: { maxItems?: number }): Variable[];
  /** A window into the value that a preview's `id` names, or undefined if it is gone. */
  inspect(id: number, options?: { offset?: number; maxItems?: number }): Preview | undefined;
  /** Goes back to the state just after `createSteep`. */
  reset(): void;
  /** Optional and repeatable. A pending run is aborted. */
  dispose(): void;
}

export interface Trace {
  onEvent(event: ListEvent | { op: "truncated" }): void;
  /** 10,000 by default. */
  maxEvents?: number;
  /** Elements in each preview, at all depths together. 100 by default. */
  maxItems?: number;
}

/** A bounded snapshot of a value. */
export interface Preview {
  /** As the language names it. */
  type: string;
  /** One short line. */
  text: string;
  /** The same for the whole life of a list, map or instance. */
  id?: number;
  length?: number;
  /** The index of the first of `items`. */
  offset?: number;
  items?: Preview[];
  /** Of a map or instance: the key of each of `items`. */
  keys?: string[];
  /** Of an operand or result of list arithmetic: its length along each axis. */
  shape?: number[];
}

export interface ListEvent {
  /** Counts operations as they start. */
  seq: number;
  /** The operation whose callback ran this one. */
  parent?: number;
  span: Span;
  /** A method's name, an operator, "literal", "[]" or "[]=". */
  op: string;
  args: Preview[];
  before?: Preview;
  /** Only if the list was changed. */
  after?: Preview;
  result?: Preview;
  error?: string;
  /** For each shown element of `after`, or else of `result`: its index in `before`. */
  from?: (number | null)[];
  /** For each shown element of `before`: its group, in the order of the result's keys. */
  groups?: number[];
  /** The index in `before` that `min`, `max` or `search` settled on. */
  chosen?: number;
  /** The first `maxItems` calls of the callback. */
  calls?: { args: Preview[]; result: Preview }[];
}

export interface Variable {
  name: string;
  value: Preview;
}

export interface Member {
  /** A type such as "List", a module such as "math", or "" for a global. */
  owner: string;
  name: string;
  /** The first two belong to values of a type, and the others to a module, class or the globals. */
  kind: "method" | "property" | "function" | "constant";
  signature: string;
  doc: string;
  /** Of a List member: how the other language says it. */
  counterpart?: string;
}

export interface Listing {
  name: string;
  line: number;
  instructions: Instruction[];
}

export interface Optimization {
  name: string;
  /** Whether it or one of its loops was compiled to wasm, by itself or inlined in other code. */
  optimized: boolean;
  /** If not, why, as in "it is too large". */
  reason?: string;
}

export interface Instruction {
  offset: number;
  line: number;
  /** `opcodes` in steep-lang/reference says what each does. */
  op: string;
  operands: string;
}
