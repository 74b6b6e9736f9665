// Real scripts, cut short and damaged as they are while being typed. tests/fuzz/services.c says what
// must hold of each, and libFuzzer goes further with the same checks.
import assert from "node:assert/strict";
import { it } from "node:test";
import fc from "fast-check";
import { engines, expectSameNatively, scriptsIn } from "./support.js";

const seed = Number(process.env.STEEP_SEED ?? 1);
const numRuns = Number(process.env.STEEP_RUNS ?? 1500);
const PIECES =
  `( ) [ ] { } , ; : . = => " ' \` \${ /* */ @ é ? ... \n \n\n function class if else for in
  var import from as switch case trait use new self this super return x`.split(/ +/);

const scripts = scriptsIn("playground/examples", "tests/cases").filter(
  ({ source }) => source.length < 3000,
);
const edit = fc.record({
  at: fc.nat(),
  removed: fc.oneof(fc.nat(3), fc.nat(40), fc.constant(0), fc.constant(0), fc.nat(3000)),
  inserted: fc.constantFrom("", ...PIECES),
});
const question = fc
  .tuple(fc.constantFrom(...scripts), fc.array(edit, { minLength: 1, maxLength: 5 }), fc.nat())
  .map(([{ language, source }, edits, place]) => {
    const characters = [...source];
    for (const { at, removed, inserted } of edits) {
      characters.splice(at % (characters.length + 1), removed, inserted);
    }
    const offset = characters.slice(0, place % (characters.length + 1)).join("").length;
    return { language, source: characters.join(""), offset };
  });

it(`damaged scripts get sound answers, with STEEP_SEED=${seed}`, () => {
  const questions = fc.sample(question, { seed, numRuns, unbiased: true });
  expectSameNatively(questions);
  for (const { language, source } of questions) {
    const [first] = engines[language].check(source);
    const isFound = engines[language].lint(source).some(({ start }) => start === first?.start);
    assert.ok(!first || isFound, JSON.stringify(source));
  }
});

it("nesting past the limit is an error, however much of it fails", () => {
  for (const steep of Object.values(engines)) {
    for (const [open, close] of [
      ["(", ""],
      ["if (true) {\n", ""],
      ["if (1 2) {\n", "}\n"],
      ["f(function () {\n", "} 1 2)\n"],
    ]) {
      const source = open.repeat(5000) + close.repeat(5000);
      assert.ok(steep.lint(source).some(({ severity }) => severity === "error"));
      assert.ok(Array.isArray(steep.complete(source, source.length)));
    }
  }
});
