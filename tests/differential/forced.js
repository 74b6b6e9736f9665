// Generated programs on the testing build of the wasm: see scripts/force-optimizer.js.
import assert from "node:assert/strict";
import { assertSame, countingModules, inManySlices, inOneSlice, natively } from "./engines.js";
import { generate } from "./generator.js";
import { generateKernels } from "./kernels.js";
import { seeds } from "./settings.js";

const chosen = seeds(20);
const count = await countingModules(async () => {
  for (const language of ["tea", "ghost"]) {
    for (const seed of chosen) {
      const engine = seed % 4 ? inOneSlice : inManySlices;
      for (const chunks of [generateKernels(language, seed, 24), generate(language, seed, false)])
        assertSame(seed, chunks, await engine(language, chunks), natively(language, chunks));
    }
  }
});
// These programs are too brief to be optimised unless that is forced.
assert.ok(count > 20 * chosen.length, `only ${count} modules were made`);
console.log(`${4 * chosen.length} programs agree, with ${count} modules`);
