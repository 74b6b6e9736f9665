// The public types of steep-lang/debug. docs/debug.md is their guide.
import type { Span, SteepError } from "./error.ts";
import type { ListEvent, Options, Preview, RunOptions, Stream, Variable } from "./types.ts";

export interface RecordOptions extends Options, Omit<RunOptions, "trace"> {
  /** Past this many the run goes on, but the recording is cut. 50 million by default. */
  maxMoments?: number;
  /** Hears that the recording has been cut, while the run goes on. */
  onCut?(): void;
  /** Ends the run as `signal` does, but keeps the recording. Its `error` is then an abort. */
  stopSignal?: AbortSignal;
}

/** A run that has ended. Its moments are numbered from 0, and can be visited in any order. */
export interface Recording<T = unknown> extends Disposable {
  /** How many moments there are. */
  readonly length: number;
  /** Whether the run went on past the last of them. */
  readonly isCut: boolean;
  readonly value: T | undefined;
  readonly error: SteepError | undefined;
  /** The moment at which `error` was raised or, for a limit, the last before it. */
  readonly errorIndex: number | undefined;
  readonly stdout: string;
  readonly stderr: string;

  at(index: number, options?: MomentOptions): Promise<Moment>;

  /** The nearest moment after or before `index` that matches, if there is one. */
  next(index: number, filter?: Filter): Promise<number | undefined>;
  previous(index: number, filter?: Filter): Promise<number | undefined>;
  /** Where a debugger's button leads. */
  step(index: number, how: Step, options?: StepOptions): Promise<number | undefined>;
  /** How many moments match, up to and including `index`, or in all. */
  count(filter: Omit<Filter, "depth">, index?: number): Promise<number>;
  /** The one that has `n` matching moments before it. */
  nth(filter: Omit<Filter, "depth">, n: number): Promise<number | undefined>;
  /** Where the list operation with this `seq` ends or fails. `trace` numbers them alike. */
  findOperation(seq: number): Promise<number | undefined>;
  /** Every moment at which a matching list operation ends. It replays the whole run. */
  findOperations(filter?: OperationFilter): Promise<number[]>;
  /** Each of some moments in brief, for much less than `at` would cost. */
  summarize(indexes: number[]): Promise<Summary[]>;
  /** Each stretch of code that has moments, in the order in which they were first reached. */
  sites(): Promise<Site[]>;

  /** What gave a place the value that it has at `index`. */
  lastWrite(index: number, place: Place): Promise<Write | undefined>;
  nextWrite(index: number, place: Place): Promise<Write | undefined>;
  /** A window into any value at a moment, or undefined if it does not exist then. */
  inspect(index: number, place: Place | { id: number }, window?: Window): Promise<Page | undefined>;

  /** What each line has done up to a moment, in order. */
  lines(index: number, range?: LineRange): Promise<Line[]>;
  /** One page of the calls that a call made itself, or that the top level did. */
  calls(options?: CallsOptions): Promise<{ calls: Call[]; next: number | undefined }>;
  /** The call that one of a moment's frames belongs to. */
  callAt(index: number, frame?: number): Promise<Call>;

  /** All that had been written by a moment, in order. */
  outputAt(index: number): { stream: Stream; text: string }[];
  /** The statement that wrote the character at an offset of `stdout` or `stderr`. */
  printedAt(offset: number, stream?: Stream): Promise<number | undefined>;

  /** Optional and repeatable. Frees the checkpoints at once. */
  dispose(): void;
}

export type MomentKind = "statement" | "return" | "operation" | "error";

export interface Moment {
  index: number;
  kind: MomentKind;
  /** In a chain over several lines, that of the link. */
  line: number;
  /** The whole statement or expression. */
  span: Span;
  /** The lengths of `stdout` and `stderr` so far. */
  output: Record<Stream, number>;
  /** Innermost first, and the top level last. */
  frames: MomentFrame[];
  /** The first 200 lists, maps and instances that the frames reach, nearest first. */
  objects: HeapObject[];
  pointers: Pointer[];
  /** What is being returned or raised, or the list or other result that an operation has left. */
  value?: Preview;
  /** The one that has just ended, or failed. */
  operation?: Operation;
}

/** What a list operation itself did, whatever its callbacks may have done. */
export type Access = "read" | "make" | "change";

export interface Summary extends Pick<Moment, "index" | "kind" | "line" | "span" | "value"> {
  /** How many frames there are. */
  depth: number;
  /** The name of the innermost. A statement has neither this nor `value`. */
  frame?: string;
  /** These are of a list operation. */
  op?: string;
  access?: Access;
  /** The variables that hold its list, in the innermost frame that has any. */
  holders?: string[];
}

export interface Site extends Pick<Moment, "kind" | "line" | "span"> {
  /** Of its moments in the whole recording. */
  count: number;
}

/** Every part that is given must hold. */
export interface OperationFilter {
  /** The id of the list that it works on, or gives. */
  list?: number;
  access?: Access | Access[];
  /** Whether it replaces one item, as `xs[0] = 1` does. */
  isStore?: boolean;
}

export interface MomentOptions {
  /** Of each value's own items. 100 by default. */
  maxItems?: number;
  /** Where the operation's window starts, in its list and in a new one. By default, at its focus. */
  offset?: number;
  resultOffset?: number;
}

export interface MomentFrame {
  name: string;
  line: number;
  span: Span;
  variables: (Variable & { isCaptured?: boolean })[];
}

/** A variable, by its name in one of a moment's frames. That is the innermost by default. */
export interface VariablePlace {
  frame?: number;
  name: string;
}

/** An item of a list, by its position, or a field or entry. */
export interface PartPlace {
  id: number;
  key: number | string | boolean;
}

/** The same, by its position among a preview's `items`, counting their `offset`. */
export interface PositionPlace {
  id: number;
  position: number;
}

export type Place = VariablePlace | PartPlace | PositionPlace;

export interface HeapObject extends Preview {
  id: number;
  /** The variables that hold it. Two or more are aliases. */
  names: Required<VariablePlace>[];
  /** Where the moment's objects hold it, by position among their `items`. */
  heldBy: { id: number; position: number }[];
  holdsItself: boolean;
}

/** A variable that the code uses as a position in a list. */
export interface Pointer extends Required<VariablePlace> {
  /** The list's id. */
  list: number;
  /** From -1 up to the list's length. */
  position: number;
  /** Otherwise it only goes into one that is, as `low` does into `middle`. */
  isDirect: boolean;
}

export type Effect =
  | "scan"
  | "find"
  | "count"
  | "search"
  | "check"
  | "select"
  | "transform"
  | "group"
  | "choose"
  | "bisect"
  | "create"
  | "measure"
  | "read"
  | "splice"
  | "store"
  | "join"
  | "zip"
  | "flatten"
  | "broadcast"
  | "slice"
  | "chunk"
  | "fill"
  | "pick"
  | "sort"
  | "reverse";

/** Marks are positions in the whole list, and cover the window of the preview that they go with. */
export interface Operation extends Omit<ListEvent, "parent" | "from"> {
  /** As the source has it. Empty if that is another file. */
  text: string;
  effect: Effect;
  /** The variables that hold its list. */
  names: Required<VariablePlace>[];
  /** The position in the list where the most happened. */
  focus: number;
  /** `calls` has only the first few. */
  callCount: number;
  /** Of `before`. An item is `changed` if a callback changed it, or something inside it. */
  marks: { read: number[]; found: number[]; removed: number[]; changed: number[] };
  afterMarks?: OutcomeMarks;
  /** Only for a new list that is made from the old one. */
  resultMarks?: OutcomeMarks;
}

export interface OutcomeMarks {
  /** For each shown item, its position in `before`. */
  from: (number | null)[];
  added: number[];
  replaced: number[];
  moved: number[];
}

/** Every part that is given must hold. */
export interface Filter {
  kind?: MomentKind | MomentKind[];
  line?: number;
  /** Those of the moment's span. */
  start?: number;
  end?: number;
  /** With any of those three, the script's own by default. */
  file?: string;
  /** At most this many frames. */
  depth?: number;
}

export type Step = "into" | "over" | "out";

export interface StepOptions {
  backwards?: boolean;
  /** Which moments to stop at. Any by default. */
  kind?: Filter["kind"];
}

export interface Write {
  /** The list operation or statement that wrote. For a parameter or a loop's variable, which no
   * statement writes, the first moment that has the new value. */
  index: number;
  span: Span;
}

export interface Window {
  offset?: number;
  /** Of the value's own items, or a string's characters. 100 by default. */
  maxItems?: number;
}

export interface Page extends Preview {
  /** Of a string: the characters in the window. */
  content?: string;
}

export interface LineRange {
  file?: string;
  /** Both included. */
  from?: number;
  to?: number;
}

/** Its values are as they were when the line gave them, and have no items. */
export interface Line {
  line: number;
  /** How often its busiest statement has begun. */
  count: number;
  /** The variables and fields that it has written, as it spells them. `index` is the first moment
   * after the latest write. */
  writes: (Variable & { count: number; index: number; isParameter: boolean })[];
  /** Its latest list operation, and how often that has run. */
  operation?: Summary & { count: number };
}

export interface Call {
  name: string;
  /** How many frames there are, with its own. */
  depth: number;
  /** Its first and last moments. */
  start: number;
  end: number;
  args: Variable[];
  /** Absent if it never returned. */
  result?: Preview;
  hasCalls: boolean;
}

export interface CallsOptions {
  parent?: Pick<Call, "depth" | "start" | "end">;
  /** The moment to look from: the `next` of the page before. */
  from?: number;
  /** 50 by default. */
  count?: number;
}
