// The public methods of a recording: they check what they are given, and say who answers.
import { checkArray, checkCount, checkFields, checkType } from "../checks.ts";
import type * as Public from "../debug-types.ts";
import { misuse, type SteepError } from "../error.ts";
import { Gauge, Stop } from "../generated/engine.ts";
import { DISPOSE } from "../ref.ts";
import { DEFAULT_MAX_ITEMS } from "../settings.ts";
import type { Stream } from "../types.ts";
import { callAt, listCalls, startOfCall } from "./calls.ts";
import { Lines } from "./lines.ts";
import { momentAt, windowOf } from "./moments.ts";
import type { Replay } from "./replay.ts";
import { sitesOf, summarize, surveyOperations } from "./summaries.ts";
import { countOf, KINDS, kindOf, type Test, type Trail } from "./trail.ts";
import type { Transcript } from "./transcript.ts";
import { lastWrite, nextWrite, pageAt } from "./writes.ts";

const DEFAULT_CALL_COUNT = 50;
/** So that a window's numbers fit the engine's. */
const LARGEST_WINDOW = 2 ** 27;

export interface Outcome<T> {
  script: { file: string; source: string };
  value: T | undefined;
  error: SteepError | undefined;
  stdout: string;
  stderr: string;
  isCut: boolean;
  transcript: Transcript;
  /** Absent if there are no moments. */
  past: { replay: Replay; trail: Trail } | undefined;
}

function checkWhole(value: unknown, name: string): number {
  return Number.isInteger(checkCount(value, name))
    ? (value as number)
    : misuse(`\`${name}\` must be a whole number`);
}

const checkSize = (value: unknown, name: string) =>
  Math.floor(Math.min(checkCount(value, name), LARGEST_WINDOW));

function checkPlace<T extends Public.Place | { id: number }>(place: T): T {
  const {
    name,
    frame = 0,
    id,
    key = 0,
    position = 0,
  } = checkFields(place, "place") as Partial<
    Public.VariablePlace & Public.PartPlace & Public.PositionPlace
  >;
  if (!["number", "string", "boolean"].includes(typeof key))
    misuse("`key` must be a number, a string or a boolean");
  if (name === undefined) checkWhole(id, "id");
  else checkType(name, "string", "name");
  checkWhole(frame, "frame");
  checkWhole(position, "position");
  return place;
}

export class Recording<T> implements Public.Recording<T> {
  readonly length: number;
  readonly isCut: boolean;
  readonly value: T | undefined;
  readonly error: SteepError | undefined;
  readonly errorIndex: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
  readonly #script: Outcome<T>["script"];
  readonly #transcript: Transcript;
  #past: { replay: Replay; trail: Trail; lines: Lines } | undefined;
  #isDisposed = false;

  constructor({ script, transcript, past, ...outcome }: Outcome<T>) {
    this.length = past?.trail.length ?? 0;
    this.isCut = outcome.isCut;
    this.value = outcome.value;
    this.error = outcome.error;
    this.errorIndex = past && this.error && !this.isCut ? this.length - 1 : undefined;
    this.stdout = outcome.stdout;
    this.stderr = outcome.stderr;
    this.#script = script;
    this.#transcript = transcript;
    this.#past = past && { ...past, lines: new Lines(past.replay, past.trail, script) };
  }

  /** Undefined if there are no moments. */
  #open() {
    return this.#isDisposed ? misuse("the recording has been disposed of") : this.#past;
  }

  #openAt(index: number) {
    const past = this.#open();
    if (past && checkWhole(index, "index") < this.length) return past;
    misuse(`there is no moment ${index}: the recording has ${this.length}`);
  }

  #test(filter: Public.Filter | undefined, trail: Trail): Test {
    const { kind, depth = Infinity, ...place } = checkFields(filter, "filter");
    const kinds = kind === undefined ? Object.values(KINDS) : [kind].flat();
    for (const name of kinds)
      if (!Object.values(KINDS).includes(name)) misuse(`no kind of moment is called "${name}"`);
    for (const name of ["line", "start", "end"] as const) {
      if (place[name] === undefined) continue;
      checkWhole(place[name], name);
      place.file ??= this.#script.file;
    }
    checkCount(depth, "depth");
    return (stand, found) =>
      found <= depth && kinds.includes(kindOf(stand)) && trail.isAt(stand, place);
  }

  async at(index: number, options?: Public.MomentOptions): Promise<Public.Moment> {
    const { replay, trail } = this.#openAt(index);
    const { maxItems = DEFAULT_MAX_ITEMS, ...offsets } = checkFields(options, "options");
    for (const name of ["offset", "resultOffset"] as const) {
      if (offsets[name] !== undefined) offsets[name] = checkWhole(offsets[name], name) % 2 ** 31;
    }
    const moment = momentAt(replay, trail, this.#script, index, {
      ...offsets,
      maxItems: checkSize(maxItems, "maxItems"),
    });
    return { ...moment, output: this.#transcript.lengthsAt(index) };
  }

  /** Both may start from just outside the recording, to search all of it. */
  async next(index: number, filter?: Public.Filter): Promise<number | undefined> {
    const trail = this.#open()?.trail;
    return trail?.find(checkWhole(index + 1, "index"), 1, this.#test(filter, trail));
  }

  async previous(index: number, filter?: Public.Filter): Promise<number | undefined> {
    const trail = this.#open()?.trail;
    return trail?.find(
      Math.min(checkWhole(index, "index"), this.length) - 1,
      -1,
      this.#test(filter, trail),
    );
  }

  async step(
    index: number,
    how: Public.Step,
    options?: Public.StepOptions,
  ): Promise<number | undefined> {
    const { trail } = this.#openAt(index);
    const { backwards, kind } = checkFields(options, "options");
    const here = trail.at(index);
    // The next moment at this depth after a return would be in another call.
    const leaves = backwards
      ? startOfCall(trail, index, here.depth) === index
      : kindOf(here.stand) === "return";
    const depth = { into: Infinity, over: here.depth - +leaves, out: here.depth - 1 }[how];
    if (typeof depth !== "number") misuse('`how` must be "into", "over" or "out"');
    return backwards ? this.previous(index, { kind, depth }) : this.next(index, { kind, depth });
  }

  async count(filter: Omit<Public.Filter, "depth">, index?: number): Promise<number> {
    const trail = (index === undefined ? this.#open() : this.#openAt(index))?.trail;
    return trail ? countOf(trail.totals(index ?? this.length - 1), this.#test(filter, trail)) : 0;
  }

  async nth(filter: Omit<Public.Filter, "depth">, n: number): Promise<number | undefined> {
    const trail = this.#open()?.trail;
    return trail?.nth(this.#test(filter, trail), checkWhole(n, "n"));
  }

  async findOperation(seq: number): Promise<number | undefined> {
    const replay = this.#open()?.replay;
    if (!replay || checkWhole(seq, "seq") >= 2 ** 31) return undefined;
    const from = replay.latest(({ operations }) => operations <= seq);
    const aim = () => replay.aim(this.length - 1, { operation: seq });
    if (from.passed >= this.length || !replay.run(from, aim, (stop) => stop === Stop.Moment))
      return undefined;
    if (replay.endedOperation === seq) return replay.state.passed - 1;
    if (replay.state.gauge(Gauge.Operations) <= seq) return undefined;
    // It began and never ended, so one of its callbacks failed, or met a limit.
    return (await this.next(from.passed - 1, { kind: "error" })) ?? this.length - 1;
  }

  async findOperations(filter?: Public.OperationFilter): Promise<number[]> {
    const replay = this.#open()?.replay;
    const { list, access, isStore } = checkFields(filter, "filter");
    if (list !== undefined) checkWhole(list, "list");
    return replay ? surveyOperations(replay, this.length - 1, { list, access, isStore }) : [];
  }

  async summarize(indexes: number[]): Promise<Public.Summary[]> {
    const [past] = checkArray(indexes, "indexes").map((index) => this.#openAt(index as number));
    return past ? summarize(past.replay, past.trail, indexes) : [];
  }

  async sites(): Promise<Public.Site[]> {
    const trail = this.#open()?.trail;
    return trail ? sitesOf(trail) : [];
  }

  async lastWrite(index: number, place: Public.Place): Promise<Public.Write | undefined> {
    const { replay, trail } = this.#openAt(index);
    return lastWrite(replay, trail, index, checkPlace(place));
  }

  async nextWrite(index: number, place: Public.Place): Promise<Public.Write | undefined> {
    const { replay, trail } = this.#openAt(index);
    return nextWrite(replay, trail, index, checkPlace(place));
  }

  async inspect(
    index: number,
    place: Public.Place | { id: number },
    window?: Public.Window,
  ): Promise<Public.Page | undefined> {
    const { replay } = this.#openAt(index);
    const { offset = 0, maxItems = DEFAULT_MAX_ITEMS } = checkFields(window, "window");
    return pageAt(
      replay,
      index,
      checkPlace(place),
      windowOf(checkWhole(offset, "offset"), checkSize(maxItems, "maxItems")),
    );
  }

  async lines(index: number, range?: Public.LineRange): Promise<Public.Line[]> {
    const { file = this.#script.file, from = 1, to = Infinity } = checkFields(range, "range");
    return this.#openAt(index).lines.at(index, {
      file,
      from: checkCount(from, "from"),
      to: checkCount(to, "to"),
    });
  }

  async calls(options?: Public.CallsOptions) {
    const past = this.#open();
    if (!past) return { calls: [], next: undefined };
    const topLevel = { depth: 1, start: 0, end: this.length - 1 };
    const {
      parent = topLevel,
      from = 0,
      count = DEFAULT_CALL_COUNT,
    } = checkFields(options, "options");
    this.#openAt(parent.end);
    return listCalls(past.replay, past.trail, {
      parent,
      from: checkWhole(from, "from"),
      count: checkCount(count, "count"),
    });
  }

  async callAt(index: number, frame = 0): Promise<Public.Call> {
    const { replay, trail } = this.#openAt(index);
    const depth = trail.at(index).depth - checkWhole(frame, "frame");
    return depth > 0
      ? callAt(replay, trail, index, depth)
      : misuse(`moment ${index} has no frame ${frame}`);
  }

  outputAt(index: number): { stream: Stream; text: string }[] {
    this.#openAt(index);
    return this.#transcript.piecesAt(index, this);
  }

  async printedAt(offset: number, stream: Stream = "stdout"): Promise<number | undefined> {
    if (stream !== "stdout" && stream !== "stderr") misuse('`stream` must be "stdout" or "stderr"');
    const after = this.#transcript.momentWith(stream, checkWhole(offset, "offset"));
    return after === undefined || after > this.length
      ? undefined
      : this.#open()?.trail.statementBefore(after);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#past = undefined;
  }

  declare [Symbol.dispose]: () => void;

  static {
    Recording.prototype[DISPOSE] = Recording.prototype.dispose;
  }
}
