// One run of a script, from its start to its end.
import type { HostCall } from "./calls.ts";
import type { RunSettings } from "./settings.ts";
import type { Source } from "./writer.ts";

/** What a paused run is waiting for. */
export interface Wait {
  promise?: Promise<unknown>;
  /** The end of a sleep. */
  until?: number;
  /** How the promise's value crosses. With none, the script gets null. */
  source?: Source;
  /** The host call that gave the promise. */
  call?: HostCall;
  hasCalledBack?: boolean;
}

/** The limits of a run and its callbacks, and what they have spent while others use the engine. */
export interface Account {
  readonly settings: RunSettings;
  spent: [deadline: number, steps: number, output: number] | undefined;
  /** The runs that have started and not ended. */
  users: number;
}

/** Most calls make one, and V8 sets up `#private` fields several times slower than these. */
export class Run {
  readonly account: Account;
  /** How many callbacks lie between it and the run that began them. */
  readonly level: number;
  /** Those that end it. A synchronous run has none, since it looks only on entry. */
  signals: AbortSignal[] = NO_SIGNALS;
  /** Whether queued runs wait for it to end. */
  holdsQueue = false;
  /** The number of its spare stack while it is set aside, or else 0. */
  spare = 0;
  /** With none, a paused run waits only for the event loop to turn. */
  wait: Wait | undefined = undefined;
  /** A host call that waits for dropped functions and refs to be released. */
  heldCall: HostCall | undefined = undefined;

  /** `caller` is the run that waits for this one, if it is a callback. */
  constructor(
    readonly settings: RunSettings,
    caller?: Run,
  ) {
    this.account = caller?.account ?? { settings, spent: undefined, users: 0 };
    this.level = caller ? caller.level + 1 : 0;
  }
}

const NO_SIGNALS: AbortSignal[] = [];
