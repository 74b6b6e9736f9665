// However a generated program is run, it must print the same and fail in the same way and place.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  assertSame,
  countingModules,
  inManySlices,
  inOneSlice,
  natively,
  traced,
} from "./engines.js";
import { generate } from "./generator.js";
import { seeds } from "./settings.js";

const programs = new Map();

/** A program, with what it gives natively. */
function programFor(language, seed, isHot) {
  const key = `${language} ${seed} ${isHot}`;
  if (!programs.has(key)) {
    const chunks = generate(language, seed, isHot);
    programs.set(key, { seed, chunks, expected: natively(language, chunks) });
  }
  return programs.get(key);
}

for (const language of ["tea", "ghost"]) {
  const brief = (count) => seeds(count).map((seed) => programFor(language, seed, false));
  const hot = (count) => seeds(count).map((seed) => programFor(language, seed, true));

  async function compare(programs, engine, ...options) {
    for (const { seed, chunks, expected } of programs) {
      assertSame(seed, chunks, await engine(language, chunks, ...options), expected);
    }
  }

  describe(`generated ${language} programs`, () => {
    it("compile, and end in a mix of results, errors and limits", () => {
      const outputs = [...brief(20), ...hot(10)].flatMap(({ expected }) => expected);
      const share = (pattern) =>
        outputs.filter((text) => pattern.test(text)).length / outputs.length;
      assert.equal(share(/^syntax error|^File <eval>, /), 0);
      assert.ok(share(/step limit/) > 0.05);
      assert.ok(share(/<eval>/) - share(/step limit/) > 0.02);
      assert.ok(share(/<eval>/) < 0.6);
    });

    it("do the same with optimisations off, given no step limit", async () => {
      const unlimited = brief(40).map(({ seed, chunks: limited }) => {
        const chunks = limited.map((chunk) => ({ ...chunk, steps: Infinity }));
        return { seed, chunks, expected: natively(language, chunks) };
      });
      await compare(unlimited, natively, { STEEP_OPTIMIZE: 0 });
      await compare(unlimited.slice(0, unlimited.length / 5), inOneSlice);
    });

    it("do the same under collector stress", async () => {
      await compare(brief(5), natively, { STEEP_STRESS: 1 });
      await compare(brief(15), natively, { STEEP_STRESS: 5 });
    });

    it("do the same in wasm", () => compare(brief(20), inOneSlice));

    it("do the same once optimised in wasm", async () => {
      const programs = hot(10);
      const count = await countingModules(() => compare(programs, inOneSlice));
      assert.ok(count > 2 * programs.length, `only ${count} modules were made`);
    });

    it("do the same while traced", async () => {
      await compare(brief(5), traced, Infinity);
      await compare(hot(2), traced, 100);
    });

    it("do the same in many slices", async () => {
      await compare(brief(5), inManySlices);
      assert.ok((await countingModules(() => compare(hot(4), inManySlices))) > 4);
    });
  });
}
