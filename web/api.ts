// `run` and `createSteep`, given a way to get the compiled module.
import { SteepError } from "./error.ts";
import { Instance, sourceValues } from "./instance.ts";
import { Command } from "./machine.ts";
import { Output } from "./output.ts";
import { readRunSettings, readSettings } from "./settings.ts";
import type { Options, RunOptions, RunResult, Steep } from "./types.ts";

export type Loader = (wasm: Options["wasm"]) => Promise<WebAssembly.Module>;

export async function createWith(load: Loader, options: Options): Promise<Steep> {
  const settings = readSettings(options);
  const output = new Output(options.onOutput, false);
  return new Instance(await load(options.wasm), settings, output, options.globals);
}

export async function runWith<T>(
  load: Loader,
  source: string,
  options: Options & RunOptions,
): Promise<RunResult<T>> {
  const output = new Output(options?.onOutput, true);
  let instance: Instance | undefined;
  try {
    const settings = readSettings(options);
    const run = readRunSettings(options, settings.limits);
    const values = sourceValues(source, run.file);
    instance = new Instance(await load(options.wasm), settings, output, options.globals);
    const [value] = await instance.runAsync(Command.Eval, values, run);
    return { value: value as T, ...output.takeCaptured() };
  } catch (error) {
    throw error instanceof SteepError ? Object.assign(error, output.takeCaptured()) : error;
  } finally {
    instance?.retire();
  }
}
