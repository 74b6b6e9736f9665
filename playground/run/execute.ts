// Runs a script, and records it.
//
// Most scripts are short, and run once. A recorded run is always interpreted, though, so one that
// turns out to be long is dropped, and run at the engine's full speed for its output. Only then is
// it run again to be recorded.

import { type Recording, record } from "steep-lang/debug/slim";
import { createSteep, type Optimization, type Options, SteepError } from "steep-lang/slim";
import { LANGUAGES, type Script } from "../script.ts";
import { LIMITS, MAX_MOMENTS, type Output } from "./protocol.ts";
import { Terminal } from "./terminal.ts";

/** Recording this many takes some 30 ms, which is all that a long run loses. */
const MOMENTS_OF_A_SHORT_RUN = 1_000_000;
/** A run that ends sooner is shown all at once, so that nothing flickers while the user types. */
const PROGRESS_MS = 150;

export const fileOf = (script: Script) => `main${LANGUAGES[script.language].extensions[0]}`;

export interface Job {
  script: Script;
  wasm: WebAssembly.Module;
  signal: AbortSignal;
  onProgress(output: Output, isRecording: boolean): void;
}

interface Attempt {
  terminal: Terminal;
  milliseconds: number;
  error?: SteepError;
  recording?: Recording;
  /** Only of a run that was not recorded. */
  optimizations?: Optimization[];
}

export interface Execution extends Attempt {
  script: Script;
  file: string;
  errorIndex?: number;
  /** Whether the run went on past the end of the recording. */
  isCut: boolean;
  /** Whether the recording is of another run, which printed something else. */
  differs: boolean;
  /** What was on the screen by then, unless that is simply the start of the final output. */
  outputUpTo(printed: number): Output | undefined;
}

function optionsFor({ script, wasm }: Job, terminal: Terminal): Options {
  return {
    wasm,
    language: script.language,
    limits: LIMITS,
    grant: { stdin: script.stdin },
    terminal: true,
    onOutput: (text) => terminal.print(text),
    onInput: (text) => terminal.answer(text),
  };
}

async function attempt(
  run: (terminal: Terminal) => Promise<Recording | undefined>,
  onProgress?: (output: Output, isRecording: boolean) => void,
): Promise<Attempt> {
  const terminal = new Terminal();
  const progress = onProgress && setInterval(() => onProgress(terminal.look(), false), PROGRESS_MS);
  const started = performance.now();
  let recording: Recording | undefined;
  let error: SteepError | undefined;
  try {
    recording = await run(terminal);
    error = recording?.error;
  } catch (thrown) {
    if (!(thrown instanceof SteepError)) throw thrown;
    error = thrown;
  } finally {
    clearInterval(progress);
  }
  // Only the script's final value is ever converted, and the page has no use for it.
  if (error?.kind === "convert") error = undefined;
  return { terminal, recording, error, milliseconds: performance.now() - started };
}

function recordUpTo(maxMoments: number, job: Job, terminal: Terminal): Promise<Recording> {
  const cut = new AbortController();
  return record(job.script.source, {
    ...optionsFor(job, terminal),
    file: fileOf(job.script),
    maxMoments,
    onCut: () => cut.abort(),
    stopSignal: AbortSignal.any([job.signal, cut.signal]),
  });
}

async function runPlainly(job: Job): Promise<Attempt> {
  let optimizations: Optimization[] | undefined;
  const outcome = await attempt(async (terminal) => {
    const steep = await createSteep(optionsFor(job, terminal));
    try {
      await steep.evalAsync(job.script.source, { file: fileOf(job.script), signal: job.signal });
    } finally {
      optimizations = steep.optimizations();
      steep.dispose();
    }
    return undefined;
  }, job.onProgress);
  return { ...outcome, optimizations };
}

/** `shown` gives the output and the error, and `recorded` the moments. They may be one attempt. */
function conclude({ script }: Job, shown: Attempt, recorded: Attempt): Execution {
  const { recording, terminal, error } = recorded;
  const differs = !terminal.agreesWith(shown.terminal);
  // A limit that only the slower run met is no fault of the script's.
  const endsEarly =
    error !== undefined && error.kind !== "runtime" && error.kind !== shown.error?.kind;
  const isCut = recording?.isCut || endsEarly;
  const isFailure = error !== undefined && error.kind !== "exit" && !isCut;
  return {
    ...shown,
    script,
    file: fileOf(script),
    recording,
    errorIndex: isFailure ? recording?.errorIndex : undefined,
    isCut,
    differs,
    outputUpTo: (printed) =>
      differs || terminal.hasRewritten ? terminal.lookBack(printed) : undefined,
  };
}

export async function execute(job: Job): Promise<Execution> {
  const { signal, onProgress } = job;
  const short = await attempt((to) => recordUpTo(MOMENTS_OF_A_SHORT_RUN, job, to), onProgress);
  if (!short.recording?.isCut || signal.aborted) return conclude(job, short, short);

  const plain = await runPlainly(job);
  if (signal.aborted) return conclude(job, plain, short);

  onProgress(plain.terminal.look(), true);
  const long = await attempt((to) => recordUpTo(MAX_MOMENTS, job, to));
  const isLonger = (long.recording?.length ?? 0) > short.recording.length;
  return conclude(job, plain, isLonger ? long : short);
}
