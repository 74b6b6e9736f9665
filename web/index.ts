// steep-lang: the API with steep.wasm built in.
import { createWith, runWith } from "./api.ts";
import { loadEmbedded } from "./embedded.ts";
import type { Options, RunOptions, RunResult, Steep } from "./types.ts";

export * from "./public.ts";

/** Runs one script on a fresh instance, and captures its output. */
export function run<T = unknown>(
  source: string,
  options: Options & RunOptions,
): Promise<RunResult<T>> {
  return runWith(loadEmbedded, source, options);
}

/** Makes an instance, whose variables last between calls. */
export function createSteep(options: Options): Promise<Steep> {
  return createWith(loadEmbedded, options);
}
