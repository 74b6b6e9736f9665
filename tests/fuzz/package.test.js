// The package runs out of memory at each page of a job in turn. That reaches what the native runs
// cannot: the bridge's messages, previews, traces and the optimiser.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createSteep, SteepError } from "steep-lang";
import { LANGUAGES, SAY } from "../bridge/support.js";
import { onlyWasm } from "../builds.js";
import { countingModules } from "../differential/engines.js";

const PAGE_BYTES = 8192;
const rows = Array.from({ length: 1500 }, (_, i) => ({ id: i, tags: [`é${i}`, i / 2] }));

function jobsFor(language) {
  const { declare, append } = SAY[language];
  const loop = (count, body) =>
    `${declare}all = []\n${declare}i = 0\nwhile (i < ${count}) { ${body}; i += 1 }\nall`;
  const trace = { onEvent() {} };
  return {
    "values that go in and out": (steep, limits) => steep.call("same", [rows], { limits }),
    "calls of a host function": (steep, limits) =>
      steep.eval(loop(1500, `all.${append}(row(i, same))`), { limits }),
    "a traced run": (steep, limits) =>
      steep.eval(loop(30, `all.${append}([i, "x".repeat(5000)].map(same))`), { limits, trace }),
    "a hot loop": (steep, limits) =>
      steep.eval(
        loop(
          40_000,
          `${declare}cup = same({n: [i], s: \`\${i}\`}); if (i % 20 == 0) { all.${append}(cup) }`,
        ),
        { limits },
      ),
  };
}

for (const language of LANGUAGES) {
  for (const [name, job] of Object.entries(jobsFor(language))) {
    it(`${name} in ${language} can run out of memory anywhere`, { skip: onlyWasm }, async () => {
      const globals = { row: (i, same) => same(rows[i]) };
      const steep = await createSteep({ language, globals });
      const prepare = () => {
        steep.reset();
        steep.eval("function same(x) { return x }");
      };
      prepare();
      let expected;
      const modules = await countingModules(() => {
        expected = job(steep, {});
      });
      if (name === "a hot loop") assert.ok(modules > 0);
      let refusals = 0;
      for (let memoryBytes = PAGE_BYTES; ; memoryBytes += PAGE_BYTES) {
        prepare();
        try {
          assert.deepEqual(job(steep, { memoryBytes }), expected);
          break;
        } catch (error) {
          if (!(error instanceof SteepError) || error.kind !== "memory") throw error;
          refusals++;
        }
        assert.equal(steep.variables()[0].name, "same");
        assert.deepEqual(job(steep, {}), expected);
      }
      assert.ok(refusals > 10, `${refusals} refusals`);
    });
  }
}
