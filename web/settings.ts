// The caller's options, checked, and copied so that later changes to them reach no script.
import { misuse } from "./error.ts";
import type { Limits, Options } from "./types.ts";
import { encoder } from "./wire.ts";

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
export const DEFAULT_MAX_EVENTS = 10_000;

export interface Settings {
  isGhost: boolean;
  limits: AllLimits;
  findModule(name: string): unknown;
  files: Map<string, Uint8Array> | undefined;
  /** As NAME=value. */
  environment: string[];
  args: string[];
  stdin: Uint8Array | undefined;
}

export function readSettings(options: Options): Settings {
  if (options?.language !== "tea" && options?.language !== "ghost") {
    misuse('`language` must be "tea" or "ghost"');
  }
  const { modules, grant, onOutput } = options;
  if (onOutput !== undefined) checkType(onOutput, "function", "onOutput");
  if (grant?.args !== undefined && !Array.isArray(grant.args))
    misuse("`grant.args` must be an array");
  const sources = new Map(Object.entries(modules ?? {}));
  return {
    isGhost: options.language === "ghost",
    limits: overrideLimits(DEFAULT_LIMITS, options.limits),
    findModule: typeof modules === "function" ? modules : (name) => sources.get(name),
    files: grant?.files && new Map(Object.entries(grant.files).map(copyFile)),
    environment: Object.entries(grant?.env ?? {})
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${value}`),
    args: Array.from(grant?.args ?? [], String),
    stdin: grant?.stdin
      ? encoder.encode(checkType(grant.stdin, "string", "grant.stdin"))
      : undefined,
  };
}

function copyFile([path, contents]: [string, string | Uint8Array]): [string, Uint8Array] {
  if (typeof contents === "string") return [path, encoder.encode(contents)];
  if (!ArrayBuffer.isView(contents)) misuse(`the file "${path}" must be a string or a Uint8Array`);
  return [path, new Uint8Array(contents)];
}

export function overrideLimits(base: AllLimits, overrides: Limits | undefined): AllLimits {
  if (!overrides) return base;
  const limits = { ...base };
  for (const [name, value] of Object.entries(overrides)) {
    // A misspelt limit would otherwise be no limit.
    if (!Object.hasOwn(base, name))
      misuse(`no limit is called \`${name}\`: there are ${Object.keys(base).join(", ")}`);
    if (value !== undefined) limits[name as keyof Limits] = checkCount(value, `limits.${name}`);
  }
  return limits;
}

export function checkType<T>(value: T, type: "string" | "function", name: string): T {
  return typeof value === type ? value : misuse(`\`${name}\` must be a ${type}`);
}

export function checkCount(value: unknown, name: string): number {
  return typeof value === "number" && value >= 0
    ? value
    : misuse(`\`${name}\` must be a number, 0 or more`);
}
