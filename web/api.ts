// `run` and `createSteep`, given a way to get the compiled module.
import { SteepError } from "./error.ts";
import { Instance, sourceValues } from "./instance.ts";
import { Command } from "./machine.ts";
import { Output } from "./output.ts";
import { Pool } from "./pool.ts";
import { readRunSettings, readSettings } from "./settings.ts";
import type { Options, RunOptions, RunResult, Steep } from "./types.ts";

export type Loader = (wasm: Options["wasm"]) => Promise<WebAssembly.Module>;

export async function createWith(load: Loader, options: Options): Promise<Steep> {
  const settings = readSettings(options, true);
  const output = new Output(options.onOutput, false);
  const pool = Pool.of(await load(options.wasm));
  return pool.admit(() => new Instance(pool, settings, output, options.globals));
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
    const pool = Pool.of(await load(options.wasm));
    const [value] = await pool.admit(() => {
      instance = new Instance(pool, settings, output, options.globals);
      return instance.runAsync(Command.Eval, values, run);
    });
    const result: RunResult<T> = { value: value as T, ...output.takeCaptured() };
    if (settings.files) result.files = instance?.files();
    return result;
  } catch (error) {
    throw error instanceof SteepError ? Object.assign(error, output.takeCaptured()) : error;
  } finally {
    instance?.retire();
  }
}
