// Evaluating callbacks in blocks, and sorting by keys, must be impossible to tell from calling them.
// STEEP_SEED and STEEP_PROGRAMS make for other and longer runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { easeStress, testingBuild } from "../builds.js";
import { generate, setUpFor } from "./generator.js";

easeStress();

const seed = Number(process.env.STEEP_SEED ?? 1);
const count = Number(process.env.STEEP_PROGRAMS ?? 2000);

/** The REPL goes on after an error, so one process runs them all. */
function runNatively(language, statements, optimize) {
  const marker = `${language === "tea" ? "print" : "console.log"}("~")`;
  const { stdout, stderr, signal } = spawnSync(
    join(testingBuild, "steep"),
    ["-i", "-l", language],
    {
      input: [setUpFor(language), ...statements].join(`\n${marker}\n`),
      env: { ...process.env, STEEP_OPTIMIZE: optimize },
      encoding: "utf8",
      maxBuffer: Infinity,
    },
  );
  assert.equal(signal, null, stderr.slice(-2000));
  return { outputs: stdout.split("~\n").slice(1), errors: stderr.split("\n") };
}

/** The steps that a statement leaves, found by looping until the limit. */
function stepsAfter(steep, statement, trace) {
  const options = { limits: { steps: 20_000 }, trace };
  steep.set("loops", 0);
  try {
    steep.eval(`${statement}\nwhile (true) { loops += 1 }`, options);
  } catch (error) {
    return error.kind === "steps" ? steep.get("loops") : error.message;
  }
}

for (const language of ["tea", "ghost"]) {
  describe(`generated ${language} callbacks`, () => {
    it("give the same results and errors with optimisations off", () => {
      const statements = generate(language, seed, count);
      const fast = runNatively(language, statements, "1");
      const plain = runNatively(language, statements, "0");
      assert.equal(plain.outputs.length, count);
      for (const [at, statement] of statements.entries()) {
        assert.deepEqual([statement, fast.outputs[at]], [statement, plain.outputs[at]]);
      }
      assert.deepEqual(fast.errors, plain.errors);
      const failed = plain.outputs.filter((output) => output === "").length;
      assert.ok(failed > count / 50 && failed < count / 2, `${failed} of ${count} failed`);
    });

    it("take the same steps and print the same while traced, which calls every one", async () => {
      const printed = [[], []];
      const [fast, plain] = await Promise.all(
        printed.map((lines) => createSteep({ language, onOutput: (text) => lines.push(text) })),
      );
      for (const steep of [fast, plain]) steep.eval(setUpFor(language));
      const trace = { onEvent() {}, maxItems: 1, maxEvents: Infinity };
      for (const statement of generate(language, seed + 1, count / 8)) {
        assert.equal(stepsAfter(fast, statement), stepsAfter(plain, statement, trace), statement);
      }
      assert.deepEqual(printed[0], printed[1]);
    });
  });
}

it("callbacks whose paths join give the very numbers that JavaScript does", () => {
  const xs = Array.from({ length: 300 }, (_, x) => x);
  let running = 0;
  const CASES = [
    // Each addition rounds, so their order shows.
    [
      "xs.reduce((t, x) => { t += x / 7; if x % 2 == 0 { t += 1e15; t -= 1e15 }; return t })",
      xs.reduce((t, x) => (x % 2 ? t + x / 7 : t + x / 7 + 1e15 - 1e15)),
    ],
    // A lane that skips an addition leaves the sign of a zero.
    [
      "1 / [-0, ...xs].reduce((t, x) => { if x % 2 == 0 { t -= 0 }; if x % 3 == 0 { t -= 0 }; return t }) < 0 ? -1 : 1",
      -1,
    ],
    [
      "lists.scan(xs, 0, (t, x) => x % 3 == 0 ? t + x : t)[200]",
      xs.map((x) => (running += x % 3 ? 0 : x))[200],
    ],
    // The truth of `k` is worked out once, and other lanes need it in later blocks.
    ["xs.filter((x) => x % 5 == 0 and !!k).len", 60],
  ];
  const statements = CASES.map(
    ([source]) =>
      `import "steep:lists" as lists; var xs = upTo(300); print("%.17g".format(${source}))`,
  );
  const { outputs, errors } = runNatively("tea", statements, "1");
  assert.deepEqual(errors, [""]);
  assert.deepEqual(
    outputs.map(Number),
    CASES.map(([, expected]) => expected),
  );
});

describe("a callback with many conditions", () => {
  const joined = (count, each, separator) =>
    Array.from({ length: count }, (_, at) => each(at * 7, at + 0.5)).join(separator);
  // For each shape: its body, its value in JavaScript, and how many conditions are sure to fit.
  const SHAPES = {
    "one after another": [
      (count) =>
        `var y = 0; ${joined(count, (k, v) => `if x < ${k} { y += ${v} }`, "; ")}; return y`,
      (x, tests) => tests.reduce((y, [k, v]) => (x < k ? y + v : y), 0),
      8,
    ],
    "in a chain": [
      (count) => `return ${joined(count, (k, v) => `x < ${k} ? ${v} :`, " ")} 0`,
      (x, tests) => tests.find(([k]) => x < k)?.[1] ?? 0,
      12,
    ],
    "joined by `and`": [
      (count) => `return ${joined(count, (k) => `x != ${k}`, " and ")}`,
      (x, tests) => tests.every(([k]) => x !== k),
      16,
    ],
  };
  for (const [name, [bodyOf, model, fitting]] of Object.entries(SHAPES)) {
    it(`${name} is evaluated in blocks while it fits, and is right at any size`, async () => {
      const steep = await createSteep({ language: "tea" });
      for (let count = 1; count <= 70; count++) {
        const results = steep.eval(`function f(x) { ${bodyOf(count)} }; [...0..300].map(f)`);
        const tests = Array.from({ length: count }, (_, at) => [at * 7, at + 0.5]);
        assert.deepEqual(
          results,
          Array.from({ length: 300 }, (_, x) => model(x, tests)),
        );
        const isInBlocks = /block/.test(steep.optimizations()[1].reason ?? "");
        if (count <= fitting || count === 70)
          assert.equal(isInBlocks, count <= fitting, `${count}`);
      }
    });
  }
});

it("a step limit stops a walk where plain calls would have stopped", async () => {
  const steep = await createSteep({ language: "tea" });
  steep.eval("var rows = [...0..6000].map((i) => ({cups: i}))\nfunction twice(n) { return n * 2 }");
  const reportOf = (source, options) => {
    try {
      steep.eval(source, options);
    } catch (error) {
      return error.report;
    }
  };
  const trace = { onEvent() {}, maxItems: 1, maxEvents: Infinity };
  for (const source of [
    "rows.map((row) => row.cups)",
    "rows.filter((row) => twice(row.cups) < 0)",
  ]) {
    for (const steps of [10, 11, 2000, 2001, 5000, 5001]) {
      const report = reportOf(source, { limits: { steps } });
      assert.match(report, /step limit/);
      assert.equal(report, reportOf(source, { limits: { steps }, trace }), `${source}, ${steps}`);
    }
  }
});
