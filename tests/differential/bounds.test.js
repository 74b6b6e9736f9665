// The optimiser never makes a run hold or take more than it should, and is never needed.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { onlyWasm } from "../builds.js";
import { countingModules, EAGER, inOneSlice, natively, wakeOptimizer } from "./engines.js";

const many = (count, make, between = "; ") =>
  Array.from({ length: count }, (_, index) => make(index)).join(between);

/** Each is the body of a function of `x`, and passes one of the optimiser's limits. */
const HUGE = {
  instructions: many(1500, (n) => `x = (x * 3 + ${n}) % 1009`),
  nodes: `var xs = [1, 2, 3]; ${many(250, (n) => `x = (xs[x % 3] * x + xs[(x + ${n}) % 3]) % 1009`)}`,
  branches: many(600, (n) => `if x % 2 { x += ${n} } else { x += 1 }`),
  calls: many(1300, () => "pause()"),
  "nested loops": `${many(60, (n) => `for i${n} in 0..1 {`, " ")} x += 0.5 ${"}".repeat(60)}`,
  loops: many(200, (n) => `for i in 0..2 { x += ${n} }`),
  variables: `${many(230, (n) => `var v${n} = x + ${n}`)}; pause(); x = ${many(230, (n) => `v${n}`, " + ")}`,
  "new objects": `var p = nil; ${many(400, (n) => `p = {next: p, n: x + ${n}}`)}; x = p.next.n`,
  captures: `${many(90, (n) => `var v${n} = x`)}; x = (() => ${many(90, (n) => `v${n}`, " + ")})()`,
  arguments: `x = ((...all) => all.len)(${many(100, () => "x", ", ")})`,
  "inlined calls": `var f0 = (a) => a + 1; ${many(9, (n) => `var f${n + 1} = (a) => f${n}(f${n}(a))`)}; x = f9(x)`,
  "types that spread slowly": `${many(40, (n) => `var v${n} = 0`)};
    for i in 0..3 { ${many(39, (n) => `v${n} = v${n + 1}`)}; v39 = [i] }; x += v0`,
};

describe("a function gives the same result with too many", () => {
  for (const [what, body] of Object.entries(HUGE)) {
    it(what, async () => {
      const calling = (count) => {
        const code = `function f(x) { ${body}; return x }; var total = 0;
          for n in 0..${count} { total += f(n) }; print(total)`;
        return [{ steps: Infinity, code: code.replaceAll("\n", "") }];
      };
      const expected = natively("tea", calling(8));
      assert.match(expected[0], /^\d+\n$/);
      assert.deepEqual(natively("tea", calling(8), EAGER), expected);
      if (!onlyWasm)
        assert.deepEqual(await inOneSlice("tea", calling(2500)), natively("tea", calling(2500)));
    });
  }
});

describe("in wasm", { skip: onlyWasm }, () => {
  const SUM = "function sum(n) { var s = 0; for i in 0..n { s += i % 7 }; return s }";

  it("a host that compiles nothing is asked once, and runs the bytecode", async (context) => {
    const steep = await createSteep({ language: "tea" });
    const compile = context.mock.method(WebAssembly, "Module", function refuse() {
      throw new WebAssembly.CompileError("code generation is disallowed");
    });
    for (let round = 0; round < 3; round++)
      assert.equal(steep.eval(`${SUM}; sum(700000)`), 2100000);
    assert.equal(compile.mock.callCount(), 1);
    assert.equal(steep.optimizations()[1].reason, "this host compiles no code at run time");
  });

  it("`optimizations` says what became of each function of the last script", async () => {
    const steep = await createSteep({ language: "tea" });
    assert.deepEqual(steep.optimizations(), []);
    wakeOptimizer(steep);
    const source = `function cold() {}; function inlined(x) { return x + 1 }
      function large(x) { ${HUGE.instructions}; return x }
      function double(x) { return x * 2 }
      cold(); [...0..500].map(double); for i in 0..4000 { large(i) }; for i in 0..9000 { inlined(i) }`;
    steep.eval(source);
    const all = steep.optimizations();
    assert.deepEqual(
      all.map(({ name }) => name),
      steep.disassemble(source).map(({ name }) => name),
    );
    assert.deepEqual(all.slice(1), [
      { name: "cold", optimized: false, reason: "it has not run often enough" },
      { name: "inlined", optimized: true },
      { name: "large", optimized: false, reason: "it is too large" },
      {
        name: "double",
        optimized: false,
        reason: "list methods work it out for a block of items at once",
      },
    ]);
  });

  it("code whose guesses keep failing is compiled only so often", async () => {
    const steep = await createSteep({ language: "tea" });
    const count = await countingModules(() =>
      steep.eval(`function read(record) { return record.x }
        var total = 0
        for round in 0..300 {
          var record = eval("({k\${round}: 0, x: 1})")
          for i in 0..2000 { total += read(record) }
        }`),
    );
    assert.equal(steep.get("total"), 600000);
    assert.ok(count > 0 && count < 45, `${count} modules`);
  });

  it("the code of many hot evals is given back, though nothing is collected", async (context) => {
    const steep = await createSteep({ language: "tea" });
    const grow = context.mock.method(WebAssembly.Table.prototype, "grow");
    const count = await countingModules(() => {
      for (let n = 0; n < 800; n++) steep.eval(`var s = 0; for i in 0..6000 { s += i * ${n} }`);
    });
    assert.ok(count > 700, `${count} modules`);
    assert.ok(grow.mock.callCount() < 600, `${grow.mock.callCount()} at once`);
  });

  it("a script that does little is not worth compiling", async () => {
    const steep = await createSteep({ language: "tea" });
    assert.equal(await countingModules(() => steep.eval(`${SUM}; sum(15000)`)), 0);
    assert.equal(await countingModules(() => steep.eval("sum(15000)")), 1);
  });

  it("optimised code keeps alive nothing that it has met", async () => {
    const steep = await createSteep({ language: "tea", limits: { memoryBytes: 12 << 20 } });
    steep.eval(`function visit(shelf, pick) { var s = 0; for i in 0..90000 { s += shelf.at(i) + pick(i) }; return s }
      function job() {
        const stock = [...0..1000000]
        class Shelf { new() {} function at(i) { return stock[i] } }
        return visit(Shelf.new(), (i) => -stock[i])
      }`);
    const count = await countingModules(() => {
      for (let round = 0; round < 4; round++) assert.equal(steep.eval("gc(); job()"), 0);
    });
    assert.ok(count > 0);
  });

  it("thousands of hot loops in one script take no more than their share", async () => {
    const loop = `for i in 0..4000 { s += i }; ${many(30, () => "s = s % 5 + 1")}`;
    const steep = await createSteep({ language: "tea", limits: { timeMs: 60_000 } });
    const count = await countingModules(() => steep.eval(`var s = 0; ${many(2000, () => loop)}`));
    assert.ok(count > 1000 && count <= 2000, `${count} modules`);
  });
});
