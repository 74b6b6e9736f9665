// Memory and steps grow in step with the job. The sizes are such that work which grew with their
// square, and took no steps for it, would run into the cap on time.
import assert from "node:assert/strict";
import { it } from "node:test";
import { memorySize, tea } from "../bridge/support.js";
import { FULL_SIZE, MIB, onEveryEngine, PRELUDE, rowsFor } from "./engines.js";
import { WORKLOADS } from "./workloads.js";

const SIZES = FULL_SIZE ? [100_000, 1_000_000] : [20_000];
const LOOP = { tea: "for i in 0..n", ghost: "for (i in 0..n - 1)" };

onEveryEngine("growth", ({ language, prints }) => {
  for (const [name, { setUp, body, result }, row] of rowsFor(language, WORKLOADS)) {
    const { bytes = 200, steps = 50 } = row;
    for (const n of SIZES) {
      const source = `${PRELUDE[language]}${language === "tea" ? "const" : ""} n = ${n}
        ${setUp}; ${LOOP[language]} { ${body} } show(${result})`;
      const limits = { memoryBytes: 16 * MIB + bytes * n, steps: 200_000 + steps * n };
      it(`${name}, ${n} times`, () => prints(source, n, limits));
    }
  }

  // Copying the text on each pass would move 2 TB.
  it("trying one ending and adding another", () => {
    const length = language === "tea" ? "len" : "length()";
    const declare = language === "tea" ? "var" : "";
    return prints(
      `${PRELUDE[language]}${declare} n = 200000; ${declare} s = ""; ${declare} word = "w".repeat(100)
      ${LOOP[language]} { if ((s + "?").${length} > 0) { s = s + word } } show(s.${length} / 100)`,
      200_000,
    );
  });
});

it("a call site that keeps missing its cache takes no memory", async () => {
  const wasm = new URL(`${import.meta.resolve("steep-lang/steep.wasm")}?unused`);
  const steep = await tea({ wasm, limits: { timeMs: Infinity } });
  const before = memorySize(steep);
  const source = `var calls = 0, records = [{f: () => 1}, {a: 1, f: () => 1}]
    for i in 0..4000000 { calls += records[i % 2].f() }
    calls`;
  assert.equal(steep.eval(source), 4e6);
  assert.ok(memorySize(steep) - before < 8 * MIB);
});
