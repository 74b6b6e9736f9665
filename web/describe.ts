// Names the items of the lists that wasm/reports/describe.c makes.
import { type ErrorKind, type Span, SteepError } from "./error.ts";
import { ErrorKind as Code } from "./generated/engine.ts";
import type { ListEvent, Preview, Variable } from "./types.ts";

/** Any other is a "runtime" error. */
const KINDS: Partial<Record<Code, ErrorKind>> = {
  [Code.Syntax]: "syntax",
  [Code.Import]: "import",
  [Code.File]: "import",
  [Code.Thrown]: "runtime",
  [Code.Host]: "host",
  [Code.Convert]: "convert",
  [Code.Depth]: "depth",
  [Code.Memory]: "memory",
  [Code.MemoryLimit]: "memory",
  [Code.Timeout]: "timeout",
  [Code.Steps]: "steps",
  [Code.Output]: "output",
  [Code.Abort]: "abort",
  [Code.Usage]: "usage",
  [Code.Exit]: "exit",
};

/** The last code of each kind, which is the one that JavaScript raises. */
const CODES = Object.fromEntries(Object.entries(KINDS).map(([code, kind]) => [kind, Number(code)]));

export type SpanItems = [file: string, line: number, column: number, start: number, end: number];

export type ErrorItems = [
  kind: Code,
  message: string | number,
  frames: [name: string, span: SpanItems][],
  report: string,
  hint: string | null,
  category: string | null,
  cause: (() => unknown) | null,
];

export function toSpan([file, line, column, start, end]: SpanItems): Span {
  return { file, line, column, start, end };
}

export function toError(items: ErrorItems): SteepError {
  const [code, value, frames, report, hint, category, cause] = items;
  const kind = KINDS[code] ?? "runtime";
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
  const isProperty = error.kind === "runtime" && error.category === "property";
  const code = isProperty ? Code.Property : (CODES[error.kind] ?? Code.Host);
  return [code, value, "cause" in error ? () => cause : null, error.hint];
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
