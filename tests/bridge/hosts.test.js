// Hosts that are hard on the bridge: short stacks, stopped clocks, other realms and busy files.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run } from "steep-lang";
import { inOtherRealm } from "./platform.js";
import { delay, failure, ghost, rejection, tea } from "./support.js";

describe("a run that keeps changing its files", () => {
  const loops = [
    ["ghost", 'import "ghost:file"\nwhile (true) { file.write("a", "x") }'],
    ["ghost", 'import "ghost:file"\nwhile (true) { file.copy("big", "b"); file.delete("b") }'],
    ["tea", 'import io\nwhile { var f = io.open("a", "w"); f.write("x"); f.close() }'],
  ];
  const grant = { files: { big: "x".repeat(4e6) } };
  for (const [language, source] of loops) {
    it(`meets its limits and its signal: ${source.split("\n")[1]}`, async () => {
      await rejection("timeout", run(source, { language, grant, limits: { timeMs: 20 } }));
      await rejection("steps", run(source, { language, grant, limits: { steps: 200 } }));
      await rejection("abort", run(source, { language, grant, signal: AbortSignal.timeout(20) }));
    });
  }

  it("keeps the target of a refused copy, and makes none", async () => {
    const files = { keep: "precious", big: "x".repeat(5 << 20), small: "y" };
    const steep = await ghost({ grant: { files }, limits: { memoryBytes: 4 << 20 } });
    steep.eval('import "ghost:file"');
    for (const target of ["keep", "new"]) {
      failure("memory", () => steep.eval(`file.copy("big", "${target}")`));
    }
    assert.deepEqual(steep.eval('[file.read("keep"), file.exists("new")]'), ["precious", false]);
    steep.eval('file.copy("small", "keep")\nfile.append("small", "z")');
    assert.equal(steep.eval('file.read("keep")'), "y");
  });
});

describe("the text of a thrown value", () => {
  const throwing = (body) =>
    `class E { new() {} function tostring() { ${body} } }\n\nerror(E.new())`;
  const options = { language: "tea", globals: { look: (x) => delay(1, x) } };

  it("may wait, collect and catch, and the error keeps its place", async () => {
    const source = throwing('pcall(() => error("inner")); gc(); return look("boom")');
    const error = await rejection("runtime", run(source, options));
    assert.deepEqual([error.message, error.line], ["boom", 3]);
  });

  it("may be aborted, or fail in its turn", async () => {
    const signal = AbortSignal.timeout(20);
    await rejection("abort", run(throwing("while {}"), { ...options, signal }));
    await rejection("runtime", run(throwing("look(1); error(self)"), options));
  });
});

describe("another realm", () => {
  it("has its collections converted like local ones", async () => {
    const stock = inOtherRealm('[new Set([1, 2]), new Map([["s", 3]]), new Int8Array(1)]');
    const { value } = await run("stock", { language: "tea", globals: { stock } });
    assert.deepEqual(value, [[1, 2], { s: 3 }, [0]]);
  });

  it("has its errors worded like local ones", async () => {
    const boil = inOtherRealm('() => { throw new RangeError("too hot") }');
    const error = await rejection("host", run("boil()", { language: "tea", globals: { boil } }));
    assert.equal(error.message, "too hot");
  });
});

describe("a short JavaScript stack", () => {
  /** Tries `action` with no stack left, and then with more and more until it succeeds. */
  function climb(action) {
    const state = { isDone: false, frames: 0 };
    (function descend() {
      try {
        descend();
      } catch {}
      if (state.isDone || state.frames++ % 50 !== 0) return;
      state.value = action();
      state.isDone = true;
    })();
    return state.value;
  }

  it("never breaks an instance, however deep the source or the calls", async () => {
    const steep = await tea();
    steep.eval(`function sum(n) { if n == 0 { return 0 } return n + sum(n - 1) }
      for i in 0..2000 { sum(300) }`);
    const sources = [
      [`${"(".repeat(500)}1${")".repeat(500)}`, 1],
      [`${"[".repeat(500)}${"]".repeat(500)}.len`, 1],
      [`(${"() => ".repeat(300)}1) != nil`, true],
      [`${"if true { ".repeat(400)}${"}".repeat(400)}\n2`, 2],
      ["sum(1000)", 500_500],
    ];
    for (const [source, value] of sources)
      assert.equal(
        climb(() => steep.eval(source)),
        value,
      );
  });

  it("ends recursion through a host function with a depth error, every time", async () => {
    const steep = await tea({ globals: { h: (n) => steep.call("f", [n]) } });
    steep.eval("function f(n) { return h(n) }");
    for (let i = 0; i < 20; i++) failure("depth", () => steep.call("f", [i]));
    assert.equal(steep.eval("1 + 1"), 2);
  });
});

describe("a clock that stands still", () => {
  it("still ends a loop, and a sleep", async () => {
    const steep = await tea({ limits: { timeMs: 20 } });
    const now = performance.now();
    performance.now = () => now;
    try {
      failure("timeout", () => steep.eval("while {}"));
      await rejection("timeout", steep.evalAsync("while {}"));
      assert.equal(steep.eval("import time\ntime.sleep(0.001)\n1"), 1);
    } finally {
      delete performance.now;
    }
  });
});
