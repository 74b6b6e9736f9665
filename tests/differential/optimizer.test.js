// Optimised code must do just what the bytecode does: under the native evaluator, and in wasm.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { onlyWasm } from "../builds.js";
import { assertSame, countingModules, EAGER, inOneSlice, natively, PASSES } from "./engines.js";
import { generate } from "./generator.js";
import { generateKernels } from "./kernels.js";
import { seeds } from "./settings.js";

const MANNERS = {
  "at the first chance": [20, () => ({})],
  "with guards failing at random": [12, (seed) => ({ STEEP_EXITS: [5, 23, 200][seed % 3] })],
  "under collector stress": [
    6,
    (seed) => ({ STEEP_STRESS: 1 + (seed % 7), STEEP_ISOLATE: seed % 2 }),
  ],
  "with each pass off": [8, (seed) => ({ STEEP_PASSES_OFF: 1 << (seed % PASSES.length) })],
  "with several passes off": [
    4,
    (seed) => ({ STEEP_PASSES_OFF: (seed * 91) % 2 ** PASSES.length }),
  ],
};

for (const language of ["tea", "ghost"]) {
  describe(`generated ${language} programs`, () => {
    it("have kernels that compile, and mostly run to their ends", () => {
      const outputs = seeds(8).flatMap((seed) =>
        natively(language, generateKernels(language, seed, 6)),
      );
      assert.deepEqual(
        outputs.filter((text) => /^syntax error|^File <eval>, /.test(text)),
        [],
      );
      assert.ok(outputs.filter((text) => text.includes("<eval>")).length < outputs.length / 5);
    });

    for (const [place, [manner, [count, switchesFor]]] of Object.entries(MANNERS).entries()) {
      it(`do the same when evaluated ${manner}`, () => {
        for (const seed of seeds(count).map((each) => each + place * 1e5)) {
          const switches = switchesFor(seed);
          for (const chunks of [
            generateKernels(language, seed, 24),
            generate(language, seed, false),
          ]) {
            const outputs = natively(language, chunks, { ...EAGER, ...switches });
            assertSame(seed, chunks, outputs, natively(language, chunks, switches));
          }
        }
      });
    }

    it("have kernels that do the same in wasm", { skip: onlyWasm }, async () => {
      const count = await countingModules(async () => {
        for (const seed of seeds(10)) {
          const chunks = generateKernels(language, seed, 2500);
          assertSame(seed, chunks, await inOneSlice(language, chunks), natively(language, chunks));
        }
      });
      assert.ok(count > 40, `only ${count} modules were made`);
    });
  });
}

it("a new object survives a collection just before the call that it is passed to", () => {
  const code = `class Cup { constructor(size) { ${"this.size = size; ".repeat(130)} } };
    function fill(size) { pause(); return new Cup(size).size }; total = 0;
    for (i in 1..50) { total += fill(i) }; console.log(total)`;
  const chunks = [{ steps: Infinity, code: code.replaceAll("\n", "") }];
  const switches = { ...EAGER, STEEP_STRESS: 1, STEEP_ISOLATE: 1 };
  assert.deepEqual(natively("ghost", chunks, switches), natively("ghost", chunks));
});

it("a dead register does not come back in the snapshot of a comparison or an iterator", () => {
  const code = `class Cup { new() {} operator <(one, other) { pause(); return false } };
    function none() { pause() }; var cup = Cup.new();
    function compare(n) { var unused = "a\${n}"; if cup < cup { return 1 } return 2 };
    function walk(n) { var unused = "a\${n}"; for item in none { return 1 } return 2 };
    var total = 0; for i in 0..50 { total += compare(i) + walk(i) }; print(total)`;
  const chunks = [{ steps: Infinity, code: code.replaceAll("\n", "") }];
  assert.deepEqual(natively("tea", chunks, { ...EAGER, STEEP_STRESS: 1 }), ["200\n"]);
});

it("a new object takes no path that was meant for another shape", () => {
  const code = `kept = []; function keep(record, wanted) { if (wanted) { record.y = 1; kept.push(record) } };
    class Point { constructor(wide, wanted) { if (wide) { this.x = 0 }; keep(this, wanted) } };
    for (i in 1..50) { new Point(true, i > 0); new Point(false, i == 99) }; console.log(kept.length())`;
  const chunks = [{ steps: Infinity, code: code.replaceAll("\n", "") }];
  assert.deepEqual(natively("ghost", chunks, EAGER), ["50\n"]);
});
