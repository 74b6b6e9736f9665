// steep-lang/debug/slim: the same, for a caller who supplies steep.wasm.
import { recordWith } from "./debug/record.ts";
import type { Recording, RecordOptions } from "./debug-types.ts";
import { loadModule } from "./load.ts";

export type * from "./debug-types.ts";
export { SteepError } from "./error.ts";
export { createSteep } from "./slim.ts";

/** Runs a script once, so that any moment of the run can be looked at afterwards. */
export function record<T = unknown>(source: string, options: RecordOptions): Promise<Recording<T>> {
  return recordWith(loadModule, source, options);
}
