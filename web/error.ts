/** Lines and columns start at 1 and offsets at 0. Columns and offsets count UTF-16 units. */
export interface Span {
  file: string;
  line: number;
  column: number;
  start: number;
  end: number;
}

export type Frame = Span & { name: string };

/** Scripts may catch the first six, and never the rest. */
export type ErrorKind =
  | "syntax"
  | "runtime"
  | "import"
  | "host"
  | "convert"
  | "depth"
  | "timeout"
  | "steps"
  | "memory"
  | "output"
  | "abort"
  | "exit"
  | "usage"
  | "load";

/** Every failure. The position is set whenever a script is at fault. */
export class SteepError extends Error {
  kind: ErrorKind;
  /** Innermost first. */
  frames: Frame[] = [];
  /** What the `steep` command would write to standard error. */
  report: string;
  declare file?: string;
  declare line?: number;
  declare column?: number;
  declare start?: number;
  declare end?: number;
  /** A suggestion, such as a similar name. */
  declare hint?: string;
  /** Ghost's own kind of error, such as "index". */
  declare category?: string;
  declare exitCode?: number;
  /** From `run`: the output before the failure. */
  declare stdout?: string;
  declare stderr?: string;

  constructor(kind: ErrorKind, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.kind = kind;
    this.report = `${message}\n`;
  }

  override get name(): string {
    return "SteepError";
  }
}

/** A failure of `kind` for something that JavaScript threw. */
export function causedBy(kind: ErrorKind, cause: unknown, prefix = ""): SteepError {
  let message = "an exception with no text";
  try {
    // Not `instanceof`, which misses the errors of another realm.
    const own = (cause as Partial<Error> | null | undefined)?.message;
    message = typeof own === "string" ? own : String(cause);
  } catch {
    // Anything can be thrown, even an object that refuses to become a string.
  }
  return new SteepError(kind, prefix + message, { cause });
}

/** The standard gives it no type. V8 and JavaScriptCore word it one way, and Firefox another. */
export function isStackOverflow(thrown: unknown): boolean {
  if (!(thrown instanceof Error) || thrown instanceof SteepError) return false;
  const { message } = thrown;
  return message === "too much recursion" || `${message}`.startsWith("Maximum call stack size");
}

export function misuse(message: string): never {
  throw new SteepError("usage", message);
}
