// How the page asks about a recorded run, and what it is shown of one moment.
// The recording stays in the worker. All that is here is plain data, small enough to cross at each step.

import type {
  Call,
  HeapObject,
  Line,
  Moment,
  MomentFrame,
  MomentKind,
  Operation,
  Place,
  Pointer,
  Step,
  Summary,
} from "steep-lang/debug/slim";
import type { Preview, Variable } from "steep-lang/slim";
import type { Output } from "./protocol.ts";

export type Grain = "operations" | "statements";

export interface NamedList {
  id: number;
  name: string;
}

/** Which moments the timeline lists. They are its *steps*. */
export interface Route {
  grain: Grain;
  /** These two narrow the operations. */
  list?: NamedList;
  showsReads: boolean;
}

/** How the user has chosen to see the run. */
export interface Outlook extends Route {
  /** Whether values and output are those of the moment, or else those of the whole run. */
  isAsOf: boolean;
  /** The large boxes that have been opened, by id, and the first position shown of each. */
  opened: Record<number, number>;
  /** Where the windows on the operation's lists have been moved to. */
  offset?: number;
  resultOffset?: number;
}

/** A moment by its code and which pass through that it is, from 0. Unlike its index, this survives an edit. */
export interface Site {
  kind: MomentKind;
  start: number;
  end: number;
  pass: number;
  /** For code that is not in the editor, such as a string given to `eval`. */
  file?: string;
}

/** Somewhere to go. Some count from the moment on show. */
export type Target =
  | { to: "opening" | "error" | "here" | "nearest step" }
  | { to: "moment"; index: number }
  | { to: "position"; position: number }
  | { to: "step"; how: Step; backwards: boolean }
  | { to: "pass" | "printing"; backwards: boolean }
  | { to: "site"; site: Site }
  | { to: "operation"; seq: number }
  | { to: "cursor"; line: number; offset: number }
  /** What wrote the value that `place` had at the moment `at`. */
  | { to: "origin"; place: Place; at: number }
  /** What printed the character at `offset`, counting both streams together. */
  | { to: "printer"; offset: number };

/** Where a new run opens: at the first of `targets` that it has. */
export interface Plan {
  outlook: Outlook;
  targets: Target[];
}

/** The types of what a script defines once, which is better read in its code. */
export const DEFINITION = /function|class|module|trait/;

export interface Part {
  position: number;
  /** Unless it is a list's. */
  key?: string;
  value: Preview;
}

/** A list, map or instance, with as many of its parts as are drawn. */
export interface Box {
  id: number;
  value: Preview;
  parts: Part[];
  isOpened: boolean;
  /** Those that it is the first to hold. */
  children: Box[];
}

export interface FrameView extends Pick<MomentFrame, "name" | "line" | "span"> {
  /** As a place counts it: 0 is the innermost. */
  frame: number;
  variables: (Variable & { isCaptured?: boolean; isJustWritten: boolean })[];
  /** Those that its variables are the first to hold. */
  boxes: Box[];
}

/** The variables at some moment, which need not be the one on show. */
export interface Scopes {
  index: number;
  frames: (Pick<FrameView, "name" | "frame"> & { variables: Variable[] })[];
}

export type Holders = Pick<HeapObject, "id" | "type" | "names" | "heldBy" | "holdsItself">;

export interface OperationView extends Operation {
  /** Those of its callback, if that is the script's own. */
  parameters?: string[];
  /** Whether the script keeps storing into its list, as a hand-written sort does. */
  isOftenStored: boolean;
}

export interface View extends Pick<Moment, "index" | "kind" | "line" | "span" | "value"> {
  ticket: number;
  /** As asked, except that a run with no operations has only statements. */
  route: Route;
  /** Of the last step up to this moment, or -1. The moment itself need not be a step. */
  position: number;
  isStep: boolean;
  stepCount: number;
  site: Site;
  passCount: number;
  /** Its source, or "" if that is not in the editor. */
  text: string;
  summary: Summary;
  operation?: OperationView;
  /** The outermost first. Of a deep stack, the middle is left out. */
  frames: FrameView[];
  holders: Holders[];
  pointers: Pointer[];
  /** The lists that the steps can be narrowed to. */
  lists: NamedList[];

  /** The rest are of this moment if `isAsOf`, and otherwise of the end of the recording. */
  isAsOf: boolean;
  lines: Line[];
  scopes: Scopes;
  /** How many characters have been printed. */
  printed: number;
  /** Only where that is not simply the start of the run's own output. */
  output?: Output;
}

/** The timeline's rows come in pages of this many. */
export const ROWS_PER_PAGE = 32;

export const pageOf = (position: number) => Math.floor(Math.max(position, 0) / ROWS_PER_PAGE);

/** By a call's key: how many of its own calls to list, which is 0 to close it. */
export type Unfolded = Record<string, number>;

export interface CallRow {
  key: string;
  call: Call;
  /** How many of its own calls are listed under it, and whether it made more. */
  listed: number;
  hasMore: boolean;
  /** Those, and then any later one that the moment is in. */
  children: CallRow[];
}
