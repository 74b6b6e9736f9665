import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { countingModules, inOneSlice, natively } from "./engines.js";
import { scenarios } from "./scenarios.js";

for (const [language, programs] of Object.entries(scenarios)) {
  describe(`optimised ${language} does as the bytecode does`, () => {
    for (const [name, chunks] of Object.entries(programs)) {
      it(`with ${name}`, async () => {
        const expected = natively(language, chunks, { STEEP_OPTIMIZE: 0 });
        assert.doesNotMatch(expected[0], /<eval>/);
        let outputs;
        const count = await countingModules(async () => {
          outputs = await inOneSlice(language, chunks);
        });
        const evaluated = natively(language, chunks, { STEEP_EVALUATE: 1 });
        for (const [at, { code }] of chunks.entries()) {
          const items = (text) => [code.slice(0, 80), ...text.split("], ")];
          assert.deepEqual(items(outputs[at]), items(expected[at]));
          assert.deepEqual(items(evaluated[at]), items(expected[at]));
        }
        assert.ok(count >= chunks.length / 3, `only ${count} modules were made`);
      });
    }
  });
}

describe("optimised code", () => {
  const DOWN = "function down(n, rest) { return n > 0 ? down(n - 1, rest) + 1 : out(rest) }";

  async function hotInstance(out) {
    const steep = await createSteep({ language: "tea", globals: { out } });
    const warm = () => steep.eval(`${DOWN}; for i in 0..500 { down(150, 0) }`);
    assert.ok((await countingModules(warm)) > 0);
    return steep;
  }

  it("nests through the host a thousand times, each time deep in its own calls", async () => {
    const steep = await hotInstance((rest) => (rest ? steep.call("down", [150, rest - 1]) : 0));
    assert.equal(steep.call("down", [0, 1000]), 150 * 1000);
  });

  it("goes on after the host has redefined it and traced it from within", async () => {
    const trace = { onEvent() {} };
    const steep = await hotInstance((rest) =>
      rest ? steep.eval("function down(n, rest) { return -1 }; gc(); [7][0]", { trace }) : 0,
    );
    assert.equal(steep.eval("down(50, 1)"), 57);
    assert.equal(steep.eval("down(50, 1)"), -1);
  });

  it("leaves when a host function that it calls directly has moved the stack", async () => {
    const steep = await hotInstance((rest) => (rest === 150000 ? steep.call("down", [900, 0]) : 1));
    const loop = "var total = 0; for i in 0..200000 { total += out(i) }; total";
    assert.equal(steep.eval(loop), 200000 + 900);
  });

  it("stops at the memory and time limits, and the instance goes on", async () => {
    const steep = await hotInstance(() => 0);
    steep.eval("function hoard() { var all = nil; while { all = [all, {n: 1}] } }");
    const limits = { memoryBytes: 8 << 20, timeMs: Infinity };
    assert.throws(() => steep.eval("hoard()", { limits }), { kind: "memory" });
    assert.throws(() => steep.eval("while {}", { limits: { timeMs: 50 } }), { kind: "timeout" });
    assert.equal(steep.eval("down(500, 0)"), 500);
  });
});
