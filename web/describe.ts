// Names the items of the lists that wasm/describe.c makes.
import { type ErrorKind, type Span, SteepError } from "./error.ts";
import type { ListEvent, Preview, Variable } from "./types.ts";

/** By the ErrorKind of core/vm/state.h. */
const KINDS: ErrorKind[] = [
  "syntax",
  ...Array<ErrorKind>(6).fill("runtime"), // Name, type, argument, index, value and property.
  "import",
  "runtime", // System.
  "import", // A script that cannot be read.
  "runtime", // Thrown.
  "host",
  "convert",
  "depth",
  "memory", // The allocator's refusal.
  "memory",
  "timeout",
  "steps",
  "output",
  "abort",
  "usage",
  "exit",
];

type SpanItems = [file: string, line: number, column: number, start: number, end: number];

export type ErrorItems = [
  kind: number,
  message: string | number,
  frames: [name: string, span: SpanItems][],
  report: string,
  hint: string | null,
  category: string | null,
  cause: (() => unknown) | null,
];

function toSpan([file, line, column, start, end]: SpanItems): Span {
  return { file, line, column, start, end };
}

export function toError(items: ErrorItems): SteepError {
  const [code, value, frames, report, hint, category, cause] = items;
  const kind = KINDS[code];
  const message = typeof value === "number" ? `the script exited with status ${value}` : value;
  const error = new SteepError(kind, message, cause ? { cause: cause() } : undefined);
  error.report = report;
  error.frames = frames.map(([name, span]) => ({ name, ...toSpan(span) }));
  if (frames.length > 0) Object.assign(error, toSpan(frames[0][1]));
  if (hint) error.hint = hint;
  if (category) error.category = category;
  if (typeof value === "number") error.exitCode = value;

  // V8 starts a stack with the message, and other engines do not.
  const heading = String(error);
  const below = error.stack?.startsWith(heading)
    ? error.stack.slice(heading.length)
    : `\n${error.stack}`;
  const above = error.frames.map(
    (at) => `\n    at ${at.name} (${at.file}:${at.line}:${at.column})`,
  );
  error.stack = heading + above.join("") + below;
  return error;
}

/** The reply that raises `error` in the script. Its cause crosses inside a function, as anything can. */
export function toReply(error: SteepError): unknown[] {
  const { cause } = error;
  const value = error.exitCode ?? error.message;
  return [KINDS.lastIndexOf(error.kind), value, "cause" in error ? () => cause : null];
}

export function toVariable([name, value]: [string, Preview]): Variable {
  return { name, value };
}

export type EventItems = [ListEvent | { op: "truncated" }, SpanItems | null];

/** An operation that JavaScript called directly has an empty span. */
export function toEvent([event, span]: EventItems, file: string): EventItems[0] {
  if ("seq" in event) event.span = toSpan(span ?? [file, 1, 1, 0, 0]);
  return event;
}
