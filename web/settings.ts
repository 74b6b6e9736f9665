// The caller's options, checked, and copied so that later changes to them reach no script.
import { checkArray, checkCount, checkFields, checkType } from "./checks.ts";
import { misuse } from "./error.ts";
import { Rules } from "./exposure.ts";
import type { Limits, Options, RunOptions, Trace } from "./types.ts";
import { encoder, newDecoder } from "./wire.ts";

export type AllLimits = Required<Limits>;

const DEFAULT_LIMITS: AllLimits = {
  timeMs: 10_000,
  steps: Infinity,
  memoryBytes: 256 << 20,
  outputBytes: 16 << 20,
  depth: -1, // The language's own.
};

export const DEFAULT_FILE = "<eval>";
export const DEFAULT_MAX_ITEMS = 100;
const DEFAULT_MAX_EVENTS = 10_000;

export interface Settings {
  isGhost: boolean;
  limits: AllLimits;
  findModule(name: string): unknown;
  files: Map<string, Uint8Array> | undefined;
  /** As NAME=value. */
  environment: string[];
  args: string[];
  stdin: Uint8Array | undefined;
  nextLine: (() => unknown) | undefined;
  rules: Rules | undefined;
  onInput: ((bytes: Uint8Array) => void) | undefined;
  isTerminal: boolean;
  /** Whether the caller gets the instance, as that of `run` does not. */
  isPublic: boolean;
  hasGlobals: boolean;
}

/** The options of one run, with the defaults filled in. */
export interface RunSettings {
  file: string;
  limits: AllLimits;
  signal: AbortSignal | undefined;
  isConcurrent: boolean;
  trace: Required<Trace> | undefined;
}

export function readSettings(options: Options, isPublic = false): Settings {
  const { language, limits, modules, grant, onOutput, onInput, terminal, expose } = checkFields(
    options,
    "options",
  );
  if (language !== "tea" && language !== "ghost") misuse('`language` must be "tea" or "ghost"');
  if (onOutput) checkType(onOutput, "function", "onOutput");
  const { files, env, args, stdin } = checkFields(grant, "grant");
  return {
    isGhost: language === "ghost",
    limits: overrideLimits(DEFAULT_LIMITS, limits),
    findModule: typeof modules === "function" ? modules : lookUpIn(entries(modules, "modules")),
    files: files ? new Map(entries(files, "grant.files").map(copyFile)) : undefined,
    environment: entries(env, "grant.env")
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => `${name}=${value}`),
    args: Array.from(checkArray(args, "grant.args"), String),
    stdin:
      stdin && typeof stdin !== "function"
        ? encoder.encode(checkType(stdin, "string", "grant.stdin"))
        : undefined,
    nextLine: typeof stdin === "function" ? stdin : undefined,
    rules: expose ? new Rules(expose) : undefined,
    onInput: onInput ? decoding(checkType(onInput, "function", "onInput")) : undefined,
    isTerminal: checkType(terminal ?? false, "boolean", "terminal"),
    isPublic,
    hasGlobals: Boolean(options.globals),
  };
}

/** A read may end in the middle of a character, which then waits for the next one. */
function decoding(listener: (text: string) => void): Settings["onInput"] {
  const decoder = newDecoder();
  return (bytes) => {
    const text = decoder.decode(bytes, { stream: true });
    if (text || bytes.length === 0) listener(text);
  };
}

export function readRunSettings(options: RunOptions | undefined, base: AllLimits): RunSettings {
  const { file, limits, signal, trace, concurrent } = checkFields(options, "options");
  // Not `instanceof`, which would refuse the signal of a frame or a test runner.
  if (signal && typeof signal.addEventListener !== "function") {
    misuse("`signal` must be an AbortSignal, such as the `signal` of an AbortController");
  }
  return {
    file: readFileName(file),
    limits: overrideLimits(base, limits),
    signal,
    isConcurrent: checkType(concurrent ?? false, "boolean", "concurrent"),
    trace: trace ? readTrace(trace) : undefined,
  };
}

export function readFileName(file: string | undefined): string {
  return checkType(file ?? DEFAULT_FILE, "string", "file");
}

function readTrace(trace: Trace): Required<Trace> {
  return {
    onEvent: checkType(trace.onEvent, "function", "trace.onEvent").bind(trace),
    maxEvents: checkCount(trace.maxEvents ?? DEFAULT_MAX_EVENTS, "trace.maxEvents"),
    maxItems: checkCount(trace.maxItems ?? DEFAULT_MAX_ITEMS, "trace.maxItems"),
  };
}

function entries<T>(fields: Record<string, T> | undefined, name: string): [string, T][] {
  if (fields === undefined) return [];
  return Object.entries(checkFields(fields, name) as Record<string, T>);
}

function lookUpIn(sources: [string, string][]): Settings["findModule"] {
  if (sources.length === 0) return () => undefined;
  const byName = new Map(sources);
  return (name) => byName.get(name);
}

function copyFile([path, contents]: [string, string | Uint8Array]): [string, Uint8Array] {
  if (typeof contents === "string") return [path, encoder.encode(contents)];
  if (!ArrayBuffer.isView(contents)) misuse(`the file "${path}" must be a string or a Uint8Array`);
  return [path, new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength).slice()];
}

function overrideLimits(base: AllLimits, overrides: Limits | undefined): AllLimits {
  if (overrides === undefined) return base;
  const limits = { ...base };
  for (const [name, value] of Object.entries(checkFields(overrides, "limits"))) {
    // A misspelt limit would otherwise be no limit.
    if (!Object.hasOwn(base, name)) {
      misuse(`no limit is called \`${name}\`: there are ${Object.keys(base).join(", ")}`);
    }
    if (value !== undefined) limits[name as keyof Limits] = checkCount(value, `limits.${name}`);
  }
  return limits;
}
