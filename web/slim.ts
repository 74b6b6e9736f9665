// steep-lang/slim: the whole API, for a caller who supplies steep.wasm.
import { createWith, runWith } from "./api.ts";
import { loadModule } from "./load.ts";
import type { Options, RunOptions, RunResult, Steep } from "./types.ts";

export * from "./public.ts";

/** Runs one script on a fresh instance, and captures its output. */
export function run<T = unknown>(
  source: string,
  options: Options & RunOptions,
): Promise<RunResult<T>> {
  return runWith(loadModule, source, options);
}

/** Makes an instance, whose variables last between calls. */
export function createSteep(options: Options): Promise<Steep> {
  return createWith(loadModule, options);
}
