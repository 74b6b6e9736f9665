// What JavaScript lets go of without saying so. No test here calls the collector.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run } from "steep-lang";
import { delay, failure, ownModule, rejection, tea } from "./support.js";

const limits = { memoryBytes: 32 << 20, timeMs: Infinity };
const DOCUMENTS = `class Doc { new() { self.xs = [...0..100000] } }
  function make() { return Doc.new() }
  function size(doc) { return doc.xs.len }`;

async function documents(options) {
  const steep = await tea({ limits, ...options });
  steep.eval(DOCUMENTS);
  return steep;
}

describe("dropped functions and refs", () => {
  it("are released between asynchronous calls, and those still held are not", async () => {
    const steep = await documents();
    const held = await steep.callAsync("make");
    for (let i = 0; i < 150; i++) await steep.callAsync("make");
    assert.equal(steep.call("size", [held]), 100_000);
  });

  it("are released in the middle of an asynchronous run, which misses no host call", async () => {
    const seen = [];
    const steep = await documents({ globals: { apply: (f) => void seen.push(f()) } });
    await steep.evalAsync("for i in 0..150 { const doc = make()\n apply(() => size(doc) + i) }");
    assert.deepEqual(
      seen,
      Array.from({ length: 150 }, (_, i) => 100_000 + i),
    );
  });

  it("are named by the memory error, and released after it", async () => {
    const steep = await documents();
    const error = failure("memory", () => {
      for (;;) steep.call("make");
    });
    assert.match(error.message, /JavaScript holds \d\d of the script's functions and refs/);
    assert.match(error.hint, /dispose/);
    assert.equal(await steep.evalAsync("[make(), make(), make()].len"), 3);
  });
});

describe("dispose on a function or ref", () => {
  it("releases it at once", async () => {
    const apply = (f) => [f(), f.dispose()][0];
    const steep = await documents({ globals: { apply } });
    for (let i = 0; i < 150; i++) steep.call("make").dispose();
    const source =
      "var n = 0\nfor i in 0..150 { const doc = make()\n n += apply(() => size(doc)) }\nn";
    assert.equal(steep.eval(source), 15e6);
  });

  it("ends the use of that wrapper alone", async () => {
    const steep = await documents();
    const [doc, size] = steep.eval("var doc = make()\n;[doc, size]");
    doc.dispose();
    const again = steep.get("doc");
    doc.dispose();
    assert.equal(size(again), 100_000);
    failure("usage", () => size(doc));
    failure("usage", () => String(doc));
    steep.set("give", () => doc);
    failure("usage", () => steep.eval("give()"));
    size[Symbol.dispose ?? Symbol.for("Symbol.dispose")]();
    failure("usage", () => size(again));
    steep.dispose();
    again.dispose();
  });

  it("fails a queued run that was given it", async () => {
    const steep = await documents({ globals: { delay } });
    const doc = steep.call("make");
    const [first, second] = [steep.evalAsync("delay(1)"), steep.callAsync("size", [doc])];
    doc.dispose();
    await Promise.all([first, rejection("usage", second)]);
    assert.equal(steep.eval("1"), 1);
  });
});

describe("dropped instances", () => {
  it("are freed with their open files and host functions, in a loop that never waits", async () => {
    const source =
      'import io\nconst file = io.open("a", "w"), text = "x".repeat(8e6)\n;() => text.len';
    const options = {
      language: "tea",
      wasm: ownModule(),
      grant: { files: {} },
      globals: { delay },
    };
    const { value: kept } = await run(source, options);
    let freed = 0;
    const registry = new FinalizationRegistry(() => freed++);
    for (let i = 0; i < 130; i++) registry.register((await run(source, options)).value);
    assert.ok(freed > 60, `${freed} were freed`);
    assert.equal(kept(), 8e6);
  });
});
