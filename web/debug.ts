// steep-lang/debug: recording a run, with steep.wasm built in.
import { recordWith } from "./debug/record.ts";
import type { Recording, RecordOptions } from "./debug-types.ts";
import { loadEmbedded } from "./embedded.ts";

export type * from "./debug-types.ts";
export { SteepError } from "./error.ts";
export { createSteep } from "./index.ts";

/** Runs a script once, so that any moment of the run can be looked at afterwards. */
export function record<T = unknown>(source: string, options: RecordOptions): Promise<Recording<T>> {
  return recordWith(loadEmbedded, source, options);
}
