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

  /** Every field, as plain data. Of a `cause`, only its name and message are kept. */
  toJSON(): SteepErrorJSON {
    const { name, message, stack, cause } = this;
    const json: SteepErrorJSON = { ...(this as Omit<SteepError, "cause">), name, message, stack };
    if ("cause" in this) json.cause = { name: nameOf(cause), message: messageOf(cause) };
    return json;
  }

  /** Rebuilds an error from `JSON.stringify` of it, parsed or not, or from its `toJSON()`. */
  static from(json: SteepErrorJSON | string): SteepError {
    const data: SteepErrorJSON | undefined = typeof json === "string" ? parse(json) : json;
    if (typeof data?.kind !== "string" || typeof data.message !== "string") {
      misuse("SteepError.from takes the JSON of a SteepError");
    }
    const cause =
      data.cause && Object.assign(new Error(data.cause.message), { name: data.cause.name });
    const error = new SteepError(data.kind, data.message, cause && { cause });
    const given = COPIED_FIELDS.filter((field) => data[field] !== undefined);
    return Object.assign(error, Object.fromEntries(given.map((field) => [field, data[field]])));
  }
}

export type SteepErrorJSON = Omit<SteepError, "cause" | "toJSON"> & {
  cause?: { name: string; message: string };
};

const COPIED_FIELDS = [
  "stack",
  "frames",
  "report",
  "file",
  "line",
  "column",
  "start",
  "end",
  "hint",
  "category",
  "exitCode",
  "stdout",
  "stderr",
] as const;

function parse(text: string): SteepErrorJSON | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const nameOf = (thrown: unknown) => (thrown instanceof Error ? thrown.name : "Error");

function messageOf(thrown: unknown): string {
  try {
    // Not `instanceof`, which misses the errors of another realm.
    const own = (thrown as Partial<Error> | null | undefined)?.message;
    return typeof own === "string" ? own : String(thrown);
  } catch {
    // Anything can be thrown, even an object that refuses to become a string.
    return "an exception with no text";
  }
}

/** A failure of `kind` for something that JavaScript threw. */
export function causedBy(kind: ErrorKind, cause: unknown, prefix = ""): SteepError {
  return new SteepError(kind, prefix + messageOf(cause), { cause });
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
