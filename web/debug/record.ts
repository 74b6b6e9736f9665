// `record`, given a way to get the compiled module.
import type { Loader } from "../api.ts";
import { checkCount, checkType } from "../checks.ts";
import type * as Public from "../debug-types.ts";
import { misuse, SteepError } from "../error.ts";
import { Command, MAX_MOMENTS } from "../generated/engine.ts";
import { Instance, sourceValues } from "../instance.ts";
import { Output } from "../output.ts";
import { readRunSettings, readSettings } from "../settings.ts";
import { Capture } from "./capture.ts";
import { Recording } from "./recording.ts";
import { Replay } from "./replay.ts";
import { Trail } from "./trail.ts";
import { Transcript } from "./transcript.ts";

const DEFAULT_MAX_MOMENTS = 50_000_000;

function pastOf(module: WebAssembly.Module, { state, tape, keeper, chapters }: Capture) {
  if (chapters.length === 0) return undefined;
  const replay = new Replay(module, state.vm, tape, keeper.checkpoints);
  return { replay, trail: new Trail(chapters, replay) };
}

export async function recordWith<T>(
  load: Loader,
  source: string,
  options: Public.RecordOptions,
): Promise<Public.Recording<T>> {
  const settings = readSettings(options);
  const run = readRunSettings(options, settings.limits);
  if (run.trace) misuse("a recording takes no `trace`: its moments have the list operations");
  const values = sourceValues(source, run.file);
  const maxMoments = Math.floor(
    checkCount(options.maxMoments ?? DEFAULT_MAX_MOMENTS, "maxMoments"),
  );
  const { onCut, onOutput, stopSignal } = options;
  if (onCut !== undefined) checkType(onCut, "function", "onCut");
  if (stopSignal) run.signal = AbortSignal.any([stopSignal, ...(run.signal ? [run.signal] : [])]);
  const module = await load(options.wasm);

  const capture = new Capture(module, Math.min(maxMoments, MAX_MOMENTS), onCut);
  const transcript = new Transcript();
  const output = new Output((text, stream) => {
    if (capture.isRunning) transcript.add(capture.state.passed, stream, text.length);
    onOutput?.(text, stream);
  }, true);
  const instance = new Instance(capture, settings, output, options.globals);
  let value: T | undefined;
  let error: SteepError | undefined;
  try {
    [value] = (await instance.runAsync(Command.Eval, values, run)) as [T];
  } catch (thrown) {
    if (!(thrown instanceof SteepError) || !capture.hasStarted) throw thrown;
    if (thrown.kind === "abort" && (options.signal?.aborted || !stopSignal?.aborted)) throw thrown;
    error = thrown;
  } finally {
    capture.finish();
    instance.retire();
  }
  const printed = output.takeCaptured();
  if (error) Object.assign(error, printed);
  const script = { file: run.file, source };
  return new Recording({
    script,
    value,
    error,
    ...printed,
    isCut: capture.isCut,
    transcript,
    past: pastOf(module, capture),
  });
}
