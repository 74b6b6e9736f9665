// What the page and its worker say to each other.

import type { Page, Summary, Place as ValuePlace, Window } from "steep-lang/debug/slim";
import type {
  Completion,
  Description,
  Diagnostic,
  Listing,
  Optimization,
  SteepError,
} from "steep-lang/slim";
import type { Language, Script } from "../script.ts";
import type { CallRow, Outlook, Plan, Route, Target, Unfolded, View } from "./views.ts";

export const LIMITS = { timeMs: 5000, memoryBytes: 256 << 20, outputBytes: 1 << 20 };
export const MAX_MOMENTS = 20_000_000;
export const MAX_ITEMS = 100;

/** A stretch of the script in the editor. */
export interface Place {
  line: number;
  start: number;
  end: number;
}

/** A `SteepError` as plain data, since cloning an error drops its own fields. */
export interface Problem {
  kind: SteepError["kind"];
  message: string;
  hint?: string;
  place?: Place;
}

/** Printed text of one line and one look, which is given as CSS. */
export interface Stretch {
  text: string;
  style: string;
  /** How many characters had been printed before it. */
  at: number;
}

/** What a terminal would show. Of a long output, `hidden` characters between its ends are left out. */
export interface Output {
  head: Stretch[];
  hidden: number;
  tail: Stretch[];
  /** Whether the script tried to read past the end of its input. */
  lacksInput: boolean;
}

export interface Run {
  ticket: number;
  /** What the engine calls the script in the editor. */
  file: string;
  script: Script;
  output: Output;
  milliseconds: number;
  /** For each function of the listing. Absent if the run was short, and so only interpreted. */
  optimizations?: Optimization[];
  problem?: Problem;
  /** Absent if it was stopped before its first moment. */
  timeline?: Timeline;
}

export interface Timeline {
  /** In moments. */
  length: number;
  /** The line at which the recording ends, if the run went on past it. */
  cutAt?: number;
  /** Whether it is of a second run of the script, which printed something else. */
  differs: boolean;
  /** How many characters the whole run printed. */
  printed: number;
  hasOperations: boolean;
  hasCalls: boolean;
  /** Where it opens, and the page of rows that has that step. */
  view: View;
  rows: Summary[];
}

export interface Service {
  check(script: Script): Promise<Problem[]>;
  lint(language: Language, source: string): Promise<Diagnostic[]>;
  complete(language: Language, source: string, offset: number): Promise<Completion[]>;
  describe(language: Language, source: string, offset: number): Promise<Description | undefined>;
  /**
   * Gives the syntax errors if there are any, and nothing if the run was discarded.
   * Its `Progress` carries `ticket`.
   */
  run(script: Script, ticket: number, plan: Plan): Promise<Run | Problem[] | undefined>;
  /** Ends the run in progress. Unless it is discarded, it still reports what it did so far. */
  stop(discard: boolean): Promise<void>;
  disassemble(script: Script): Promise<Listing[]>;

  /** These give nothing unless `ticket` is that of the last reported run. */
  go(ticket: number, outlook: Outlook, from: number, target: Target): Promise<View | undefined>;
  rows(ticket: number, route: Route, page: number): Promise<Summary[] | undefined>;
  calls(ticket: number, index: number, unfolded: Unfolded): Promise<CallRow | undefined>;
  inspect(
    ticket: number,
    index: number,
    place: ValuePlace | { id: number },
    window: Window,
  ): Promise<Page | undefined>;
}

export interface Request {
  id: number;
  method: keyof Service;
  args: unknown[];
}

export interface Reply {
  id: number;
  value?: unknown;
  failure?: string;
}

/** Sent now and then by a long run, ahead of its reply. */
export interface Progress {
  ticket: number;
  output: Output;
  /** Whether the output is complete, and only the timeline is still to come. */
  isRecording: boolean;
}
