import assert from "node:assert/strict";
import { it } from "node:test";
import { generateCalls } from "./calls.js";
import { inOneSlice, natively } from "./engines.js";
import { seeds } from "./settings.js";

/** The two C libraries may differ in the last digits of a sine or a power. */
const rounded = (text) =>
  text.replace(/\d[\d.]{12,}/g, (digits) => Number(Number.parseFloat(digits).toPrecision(10)));

for (const language of ["tea", "ghost"]) {
  it(`${language} built-ins treat awkward arguments alike in wasm, natively and under stress`, async () => {
    for (const seed of seeds(6)) {
      const chunks = generateCalls(language, seed);
      const expected = natively(language, chunks);
      const failures = expected.filter((output) => output.includes("<eval>"));
      assert.ok(failures.length < chunks.length * 0.6, failures.join(""));
      const stress = { STEEP_STRESS: 2, STEEP_ISOLATE: 1 };
      for (const outputs of [
        await inOneSlice(language, chunks),
        natively(language, chunks, stress),
      ]) {
        for (const [at, { code }] of chunks.entries()) {
          assert.deepEqual([code, rounded(outputs[at])], [code, rounded(expected[at])]);
        }
      }
    }
  });
}
