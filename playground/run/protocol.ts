// What the page and its worker say to each other.

import type {
  Completion,
  Description,
  Diagnostic,
  Listing,
  Preview,
  SteepError,
  Variable,
} from "steep-lang/slim";
import type { Language, Script } from "../script.ts";
import type { PackedTrace } from "./trace.ts";

export const LIMITS = { timeMs: 5000, memoryBytes: 256 << 20, outputBytes: 1 << 20 };
export const MAX_STEPS = 2000;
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

/** Printed text of one look, which is given as CSS. */
export interface Stretch {
  text: string;
  style: string;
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
  script: Script;
  output: Output;
  milliseconds: number;
  problem?: Problem;
  trace: PackedTrace;
  /** The index of the step that the problem ended, if there is one. */
  failedStep?: number;
  variables: Variable[];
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
  run(script: Script, ticket: number): Promise<Run | Problem[] | undefined>;
  /** Ends the run in progress. Unless it is discarded, it still reports what it did so far. */
  stop(discard: boolean): Promise<void>;
  disassemble(script: Script): Promise<Listing[]>;
  /** A window into a value that the last reported run left behind. */
  inspect(id: number, offset: number): Promise<Preview | undefined>;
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
}
