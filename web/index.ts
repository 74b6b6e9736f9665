// steep-lang: the API with steep.wasm built in.
import { createWith, type Loader, runWith } from "./api.ts";
import { loadModule } from "./load.ts";
import type { Options, RunOptions, RunResult, Steep } from "./types.ts";

export * from "./public.ts";

/** Supplied by build.js. */
declare const STEEP_WASM_BASE64: string;

let embedded: Uint8Array<ArrayBuffer> | undefined;

function decodeEmbedded(): Uint8Array<ArrayBuffer> {
  const text = atob(STEEP_WASM_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const load: Loader = (wasm) => {
  if (wasm) return loadModule(wasm);
  embedded ??= decodeEmbedded();
  return loadModule(embedded);
};

/** Runs one script on a fresh instance, and captures its output. */
export function run<T = unknown>(
  source: string,
  options: Options & RunOptions,
): Promise<RunResult<T>> {
  return runWith(load, source, options);
}

/** Makes an instance, whose variables last between calls. */
export function createSteep(options: Options): Promise<Steep> {
  return createWith(load, options);
}
