// More instances than a JavaScript engine has room for wasm memories, so that they must share.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { run } from "steep-lang";
import { delay, failure, ghost, LANGUAGES, rejection, tea } from "./support.js";

const MIB = 1 << 20;
const range = (count) => Array.from({ length: count }, (_, i) => i);

describe("10,000 runs at once", () => {
  it("each have their own variables, output, limits and failures", async () => {
    const count = 10_000;
    let open;
    const allHaveStarted = new Promise((resolve) => {
      open = resolve;
    });
    function meet(id) {
      if (id === count - 1) open();
      return allHaveStarted;
    }
    const endings = ["", "while {}", "error(id)", '"x".repeat(1e7)'];
    const outcomes = range(count).map((id) =>
      run(`var mine = [id]\nmeet(id)\nprint(id)\n${endings[id % 4]}\nmine[0]`, {
        language: "tea",
        globals: { id, meet },
        limits: { timeMs: Infinity, steps: id % 4 === 1 ? 1000 : Infinity, memoryBytes: MIB },
      }).catch((error) => error),
    );
    for (const [id, { value, kind, stdout }] of (await Promise.all(outcomes)).entries()) {
      assert.deepEqual(
        [kind ?? value, stdout],
        [[id, "steps", "runtime", "memory"][id % 4], `${id}\n`],
      );
    }
  });

  it("let the event loop turn while they start", async () => {
    let started = 0;
    const globals = { start: () => ++started };
    const runs = range(3000).map((i) => run("start()", { language: LANGUAGES[i % 2], globals }));
    await delay(0);
    assert.ok(started < 3000);
    await Promise.all(runs);
    assert.equal(started, 3000);
  });
});

describe("2,000 live instances", () => {
  let all;
  const checkAll = () =>
    assert.deepEqual(
      all.map((steep) => steep.eval("id")),
      range(2000),
    );
  before(async () => {
    all = await Promise.all(range(2000).map((id) => (id % 2 ? ghost : tea)({ globals: { id } })));
  });
  after(() => {
    for (const steep of all) steep.dispose();
  });

  it("outlive a neighbour's failures", async () => {
    const steep = await tea({ limits: { memoryBytes: 40 * MIB } });
    failure("depth", () => steep.eval("function f() { return 1 + f() }\nf()"));
    failure("syntax", () => steep.eval("[".repeat(100_000)));
    failure("memory", () => steep.eval("var xs = []\nwhile { xs.add([1]) }"));
    await rejection("timeout", steep.evalAsync("while {}", { limits: { timeMs: 20 } }));
    steep.reset();
    steep.dispose();
    checkAll();
  });

  it("keep a small limit beside a large heap, and a large one beside small limits", async () => {
    const small = await Promise.all(range(60).map(() => tea({ limits: { memoryBytes: MIB } })));
    const visit = () => small.map((steep) => steep.eval('"x".repeat(300000).len'));
    const large = await tea({ onOutput: visit });
    assert.equal(large.eval('print(1)\nvar text = "x".repeat(1e8)\ntext.len'), 1e8);
    assert.deepEqual(visit(), Array(60).fill(300_000));
    for (const steep of small) failure("memory", () => steep.eval('"x".repeat(2e6)'));
    for (const steep of [large, ...small]) steep.dispose();
  });

  it("go on from their pauses in any order", async () => {
    const wake = [];
    const some = all.filter((_, id) => id % 10 === 0);
    const results = some.map((steep) => {
      steep.set("wait", () => new Promise((resolve) => wake.push(resolve)));
      return steep.evalAsync("[id].map((x) => x + wait())[0]");
    });
    for (const resolve of wake.reverse()) resolve(0.5);
    assert.deepEqual(
      await Promise.all(results),
      range(200).map((i) => i * 10 + 0.5),
    );
  });

  it("end a chain of calls through each other's output with an error", async () => {
    const chain = await Promise.all(
      range(100).map((i) => tea({ onOutput: () => chain[i + 1]?.eval("print(1)") })),
    );
    for (const steep of chain) steep.eval("var kept = [1, 2]");
    function fromEveryDepth() {
      try {
        return fromEveryDepth();
      } catch {
        return chain[90].eval("print(1)\nkept");
      }
    }
    assert.deepEqual(fromEveryDepth(), [1, 2]);
    chain[0].eval("print(1)");
    for (const steep of chain) assert.deepEqual(steep.eval("kept"), [1, 2]);
    for (const steep of chain) steep.dispose();
    checkAll();
  });

  it("lend numbers while their neighbours lend theirs, and grow", () => {
    let kept;
    function fill(view) {
      kept = view;
      for (const other of all.slice(1, 100)) other.withNumbers("xs", () => {}, { create: 1e5 });
      view.fill(7);
    }
    all[0].withNumbers("xs", fill, { create: 3 });
    assert.deepEqual([all[0].get("xs"), kept.length], [[7, 7, 7], 0]);
  });
});
