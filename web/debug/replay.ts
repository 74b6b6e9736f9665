// Running a recorded script again, in a memory of its own, with the tape for its host.
//
// The engine stops by calling an import, in which we can look at it. To go no further we throw from
// there. That leaves the state fit to look at but not to run, so each replay starts by restoring one.
import { misuse, SteepError } from "../error.ts";
import { Errno } from "../files.ts";
import { Answer, Command, Gauge, type Look, Readiness, Stop } from "../generated/engine.ts";
import { Handles } from "../handles.ts";
import { readMessage } from "../reader.ts";
import { Views } from "../wire.ts";
import { STDERR } from "../world.ts";
import { type Message, writeMessage } from "../writer.ts";
import { type Checkpoint, ownBytes, restoreCheckpoint, takeCheckpoint } from "./checkpoints.ts";
import { NEVER, type RecordingExports, State } from "./protocol.ts";
import { Diverged, isTaped, type Tape, type TapePosition, type WasmFunction } from "./tape.ts";

/** Gives true to go no further. */
export type StopHandler = (stop: Stop, site: number) => boolean;

/** A preview's offset, its own items at most, and its items at all depths. */
export type PreviewWindow = [offset: number, count: number, total: number];
export const NO_ITEMS: PreviewWindow = [0, 0, 0];

export interface Visit {
  moment: number;
  look?(): void;
  /** For each write between the moment before and this one. */
  onWrite?: ((site: number) => void) | undefined;
}

/** A visit leaves a checkpoint this far behind it, so that its neighbours are quick to reach. */
const LEAD_MOMENTS = 2048;
const MOST_RECENT_BYTES = 32 << 20;
const MOST_RECENT = 8;

const ENOUGH = Symbol();
const NO_HANDLES = new Handles({ call() {}, text: () => "", release() {} });

export class Replay {
  readonly state: State;
  readonly #tape: Tape;
  /** Those of the run itself, in order. */
  readonly checkpoints: Checkpoint[];
  #recent: { checkpoint: Checkpoint; bytes: number }[] = [];
  #position: TapePosition = { numbers: 0, bytes: 0 };
  #onStop: StopHandler = () => true;
  /** The moment at which the state was left with nothing done to it but looking. */
  #restingAt = NEVER;
  /** Objects still have the addresses that they had in the run. */
  #isExact = true;
  #isWaitingForHost = false;
  #question: { message: Message; sent: number } | undefined;

  constructor(module: WebAssembly.Module, vm: number, tape: Tape, checkpoints: Checkpoint[]) {
    this.#tape = tape;
    this.checkpoints = checkpoints;
    const steep: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(module)) {
      steep[name] = (...args: number[]) => this.#serve(name, args);
    }
    const { exports } = new WebAssembly.Instance(module, {
      steep,
      Math: Math as unknown as WebAssembly.ModuleImports,
    });
    this.state = new State(exports as unknown as RecordingExports, vm);
    this.state.exports._initialize();
  }

  #serve(name: string, args: number[]): number {
    const question = this.#question;
    if (question && name === "pull") {
      const count = question.message.send(
        question.sent,
        args[1] >>> 0,
        this.#views(),
        args[0] >>> 0,
      );
      question.sent += count;
      return count;
    }
    if (name === "stop" && this.#onStop(args[0], args[1])) throw ENOUGH;
    // NaN is neither past a deadline nor short of the end of a wait.
    if (name === "now" && !isTaped(name, args)) return NaN;
    if (name === "close") return args[1] <= STDERR ? Errno.BadFile : Errno.None;
    if (!isTaped(name, args)) return 1;
    if (name === "pull" && this.#tape.hasHandles && !this.#isExact) throw new Diverged();
    const result = this.#tape.playImport(this.#position, name, args, this.state.exports);
    this.#isWaitingForHost =
      name === "sleep" ||
      (name === "call" && result === Answer.Pause) ||
      (name === "ready" && result === Readiness.Later);
    return result;
  }

  #views(): Views {
    return new Views(this.state.exports.memory.buffer);
  }

  /** The latest checkpoint that `suits`, or else the first. */
  latest(suits: (checkpoint: Checkpoint) => boolean): Checkpoint {
    let best = this.checkpoints.findLast(suits) ?? this.checkpoints[0];
    for (const { checkpoint } of this.#recent) {
      if (checkpoint.passed > best.passed && suits(checkpoint)) best = checkpoint;
    }
    return best;
  }

  /** Restores `from`, lets `prepare` aim, and runs until `onStop` has had enough or it can go no
   * further, which it gives false for. */
  run(from: Checkpoint, prepare: () => void, onStop: StopHandler): boolean {
    const { exports, vm } = this.state;
    restoreCheckpoint(this.state, from);
    this.#position = { ...from.tape };
    this.#restingAt = NEVER;
    this.#isExact = true;
    this.#onStop = onStop;
    this.aim(NEVER);
    prepare();
    try {
      let pauseAt = from.resumesWith;
      for (;;) {
        const entry = pauseAt === undefined ? this.#tape.takeEntry(this.#position) : undefined;
        if (pauseAt === undefined && !entry) return false;
        const [name, args] = entry ?? ["perform", [vm, Command.Continue, 0, pauseAt as number]];
        this.#isWaitingForHost = false;
        const outcome = (exports[name] as unknown as WasmFunction)(...args);
        const isHeld = name === "perform" && outcome === 0 && !this.#isWaitingForHost;
        pauseAt = isHeld ? args[3] : undefined;
        if (isHeld && this.#isExact) this.#remember(from, args[3]);
      }
    } catch (thrown) {
      exports.unwind();
      if (thrown !== ENOUGH && !(thrown instanceof Diverged)) throw thrown;
      return thrown === ENOUGH;
    }
  }

  #remember(earlier: Checkpoint, pauseAt: number): void {
    const checkpoint = takeCheckpoint(this.state, this.#position, pauseAt, earlier);
    const recent = this.#recent;
    recent.unshift({ checkpoint, bytes: ownBytes(checkpoint, earlier) });
    const size = () => recent.reduce((sum, { bytes }) => sum + bytes, 0);
    while (recent.length > MOST_RECENT || (recent.length > 1 && size() > MOST_RECENT_BYTES))
      recent.pop();
  }

  aim(moment: number, { writes = NEVER, operation = NEVER, arms = false } = {}): void {
    this.state.exports.aim(this.state.vm, moment, writes, operation, arms);
  }

  /** Leaves the state at a moment, to be looked at. */
  goTo(moment: number): void {
    if (this.#restingAt === moment) return;
    const from = this.latest(({ passed }) => passed <= moment);
    const lead = moment - from.passed > 4 * LEAD_MOMENTS ? moment - LEAD_MOMENTS : moment;
    const hasArrived = this.run(
      from,
      () => this.aim(lead),
      (stop) => {
        if (stop !== Stop.Moment) return false;
        if (this.state.passed > moment) return true;
        this.state.exports.hold(this.state.vm);
        this.aim(moment);
        return false;
      },
    );
    if (!hasArrived) lost(moment);
    this.#restingAt = moment;
  }

  /** Goes to the moment at which an operation ends, having described it. False if it cannot. */
  follow(moment: number, operation: number, window: PreviewWindow, resultOffset: number): boolean {
    return this.run(
      this.latest(({ operations }) => operations <= operation),
      () => {
        this.#isExact = false;
        this.state.exports.follow(this.state.vm, operation, ...window, resultOffset);
        this.aim(moment);
      },
      (stop) => stop === Stop.Moment,
    );
  }

  /** Makes each visit, in order of their moments, going back to a checkpoint only where that is the
   * shorter way or there is no other. */
  tour(visits: Visit[]): void {
    const left = visits.toSorted((one, other) => other.moment - one.moment);
    const due = () => {
      const { moment } = left[left.length - 1];
      return left.slice(left.findLastIndex((visit) => visit.moment > moment) + 1);
    };
    // A checkpoint may lie between a write and the moment after it.
    const start = () => this.latest(({ passed }) => passed < left[left.length - 1].moment);
    let next: Visit[] = [];
    const aim = () => {
      next = due();
      const [{ moment }] = next;
      this.aim(moment, { writes: next.some(({ onWrite }) => onWrite) ? moment : NEVER });
    };
    while (left.length > 0) {
      const before = left.length;
      this.run(start(), aim, (stop, site) => {
        if (stop === Stop.Write) for (const { onWrite } of next) onWrite?.(site);
        if (stop !== Stop.Moment) return false;
        for (const visit of left.splice(-next.length)) visit.look?.();
        if (left.length === 0 || start().passed > this.state.passed) return true;
        aim();
        return false;
      });
      if (left.length < before) continue;
      // Looking at a write has spoilt the way to its own moment.
      const spoilt = left.splice(-next.length);
      this.goTo(spoilt[0].moment);
      for (const visit of spoilt) visit.look?.();
    }
  }

  look<T>(look: Look, window: PreviewWindow, ...more: unknown[]): T {
    const { exports, vm } = this.state;
    this.#isExact = false;
    this.#question = {
      message: writeMessage([...window, ...more], { names: () => "place" }, NO_HANDLES, Infinity),
      sent: 0,
    };
    const address = exports.look(vm, look);
    this.#question = undefined;
    if (!address) throw new SteepError("memory", "out of memory");
    return readMessage(this.#views(), address, NO_HANDLES) as T;
  }

  /** The operation that ended or failed at this stop. */
  get endedOperation(): number {
    return this.state.gauge(Gauge.Ended);
  }
}

function lost(moment: number): never {
  misuse(`the replay has gone another way than the run, before moment ${moment}`);
}
