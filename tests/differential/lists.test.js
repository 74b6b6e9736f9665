// Random sequences of list operations must do what they do to JavaScript's arrays.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createSteep } from "steep-lang";
import { randomSource } from "../lists/generator.js";
import { dialects } from "./dialects.js";
import { inOneSlice, natively } from "./engines.js";
import { models } from "./list-models.js";
import { seeds } from "./settings.js";

const ORDINARY = {
  tea: `function ordinary(x) { return typeof(x) == "number" and x == x and "\${x}" != "-0" }`,
  ghost: `import "ghost:math"; function ordinary(x) {
    return type(x) == "number" and x == x and (x != 0 or math.atan2(x, -1) > 0) }`,
};

/** Each step has its code, and either `fails` or the result and both lists after it. */
function sequence(language, seed) {
  const { below, pick } = randomSource(seed * 7919);
  const { declare, nan, nil } = dialects[language];
  const odd = [Number.NaN, -0, null, true, "pu", "", [1, [2]], [], 1e300, -0.5];
  const oddity = pick([2, 20, 1000]);
  const item = () => (below(oddity) ? below(40) - 10 : pick(odd));
  function spell(value) {
    if (Array.isArray(value)) return `[${value.map(spell)}]`;
    if (value === null) return nil;
    return Number.isNaN(value)
      ? nan
      : Object.is(value, -0)
        ? "(-0)"
        : JSON.stringify(value).replace("e+", "e");
  }
  let [xs, ys] = [0, 1].map(() => Array.from({ length: pick([0, 3, 13, 70, 300]) }, item));
  const start = `${ORDINARY[language]}; ${declare}result = 0
    ${declare}xs = ${spell(xs)}; ${declare}ys = ${spell(ys)}`.replaceAll("\n", " ");
  const steps = Array.from({ length: 120 }, () => {
    const index = () => below(xs.length + 7) - 3 + pick([0, 0, 0, 0.5]);
    const value = item();
    const rows = models[language](index(), index(), value, spell(value));
    const [expression, model] = xs.length > 600 ? ["[]", () => []] : pick(rows);
    let code = `result = (${expression})`;
    let result;
    try {
      result = model(xs, ys);
    } catch (error) {
      if (error instanceof RangeError) return { code, fails: true };
      throw error;
    }
    // The model shares each odd item among its uses, so none may become a list that changes.
    if (Array.isArray(result) && ![xs, ys, ...odd].includes(result) && below(2)) {
      [xs, ys] = [result, xs.length > 600 ? [] : xs];
      code += `; ys = ${ys.length ? "xs" : "[]"}; xs = result`;
    }
    return { code, state: structuredClone([result, xs, ys]) };
  });
  return { start, steps };
}

for (const language of ["tea", "ghost"]) {
  it(`${language} lists behave as arrays do, in wasm and natively`, async () => {
    for (const seed of seeds(12)) {
      const { start, steps } = sequence(language, seed);
      const steep = await createSteep({ language });
      steep.eval(start);
      for (const { code, fails, state } of steps) {
        const run = () => steep.eval(`${code}; [result, xs, ys]`);
        if (fails) assert.throws(run, { kind: "runtime" }, `seed ${seed}: ${code}`);
        else assert.deepEqual([seed, code, run()], [seed, code, state]);
      }
      steep.dispose();

      const shown = steps.map(({ code }) => `${code}; ${dialects[language].print}(result, xs, ys)`);
      const chunks = [start, ...shown].map((code) => ({ steps: Infinity, code }));
      assert.deepEqual(natively(language, chunks), await inOneSlice(language, chunks));
    }
  });
}
