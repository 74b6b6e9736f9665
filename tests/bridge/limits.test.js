// How promptly a limit stops a run is in the benchmark. Here a run that ignored it would not end.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { heapUsed } from "./platform.js";
import {
  collectGarbage,
  failure,
  LANGUAGES,
  memorySize,
  ownModule,
  rejection,
  SAY,
  tea,
} from "./support.js";

const MIB = 1 << 20;

for (const language of LANGUAGES) {
  const { declare, print, append } = SAY[language];

  describe(`limits in ${language}`, () => {
    it("time out in a loop over a built-in, after a few passes", async () => {
      let passes = 0;
      const xs = Array.from({ length: 1e6 }, (_, i) => (i * 7919) % 1e6);
      const steep = await createSteep({ language, globals: { xs }, limits: { timeMs: 20 } });
      for (const work of ['xs.join(",")', "xs.sort()", "xs.contains(-1)", "xs.reverse()"]) {
        failure("timeout", () => steep.eval(`${declare}n = 0\nwhile (true) { ${work}; n += 1 }`));
        passes = Math.max(passes, steep.get("n"));
      }
      assert.ok(passes < 1000, `${passes} passes`);
    });

    it("time out at once after a slow host function", async () => {
      let calls = 0;
      function slow() {
        const end = performance.now() + 30 + calls++;
        while (performance.now() < end);
      }
      const steep = await createSteep({ language, globals: { slow }, limits: { timeMs: 20 } });
      failure("timeout", () => steep.eval("while (true) { slow() }"));
      assert.ok(calls <= 1);
    });

    it("count the same steps each time, for each run alone", async () => {
      const steep = await createSteep({ language, limits: { steps: 50_000 } });
      steep.eval(`${declare}n = 0`);
      const reached = async (options) => {
        await rejection(
          "steps",
          steep.evalAsync(`${declare}n = 0\nwhile (true) { n += 1 }`, options),
        );
        return steep.get("n");
      };
      const first = await reached();
      assert.ok(first > 10_000);
      assert.equal(await reached({ limits: { timeMs: Infinity } }), first);
      assert.ok((await reached({ limits: { steps: 100_000 } })) > first);
    });

    it("share one budget with calls from a host function, which cannot catch its end", async () => {
      const spin = () => steep.eval("while (true) {}", { limits: { steps: Infinity } });
      const swallow = () => failure("steps", spin).kind;
      const steep = await createSteep({
        language,
        globals: { spin, swallow },
        limits: { steps: 1000 },
      });
      failure("steps", () => steep.eval("spin()"));
      failure("steps", () => steep.eval("while (true) { swallow() }"));
    });

    it("stop output at the limit", async () => {
      const options = { language, limits: { outputBytes: 10 } };
      const { stdout } = await rejection(
        "output",
        run(`while (true) { ${print}("abc") }`, options),
      );
      assert.equal(stdout, "abc\nabc\n");
    });

    const hogs = {
      "a list": `while (true) { all.${append}(1) }`,
      "small lists": `while (true) { all.${append}([1, "a"]) }`,
      "a string": `${declare}s = "ab"\nwhile (true) { s = s + s }`,
      "a growing string": `${declare}s = ""\nwhile (true) { s = s + "abcdefgh" }`,
      "a map": `${declare}m = {}\n${declare}n = 0\nwhile (true) { n += 1; m[n] = n }`,
      "incoming values": `while (true) { all.${append}(more()) }`,
    };
    for (const [name, source] of Object.entries(hogs)) {
      it(`hold ${name} to the memory cap`, async () => {
        // A module of its own, so that the memory has not been used before.
        const wasm = ownModule();
        const globals = { all: [], more: () => "x".repeat(1e5) };
        const steep = await createSteep({
          language,
          globals,
          wasm,
          limits: { memoryBytes: 10 * MIB },
        });
        const before = memorySize(steep);
        failure("memory", () => steep.eval(source));
        steep.reset();
        const growth = memorySize(steep) - before;
        assert.ok(growth > 0 && growth < 20 * MIB, `${growth / MIB} MiB`);
      });
    }

    it("leave room to look at a full heap, and to empty it", async () => {
      const steep = await createSteep({ language, limits: { memoryBytes: 4 * MIB } });
      steep.eval(`${declare}chain = []`);
      for (let round = 0; round < 5; round++) {
        failure("memory", () =>
          steep.eval("while (true) { chain = [chain, 1, 2, 3, 4, 5, 6, 7] }"),
        );
        assert.equal(steep.eval("chain[1] + 1"), 2);
      }
      assert.equal(steep.variables()[0].value.length, 8);
      steep.eval("chain = []");
      assert.equal(steep.eval('"x".repeat(1000000)').length, 1e6);
    });

    it("let one run drop what fills the heap and use the room", async () => {
      const fills = ["all = [all, 1, 2, 3]", `all.${append}([1, 2, 3])`];
      const drops = [
        `${declare}t = [all]\nt = 0\nall = 0`,
        `all = all.${SAY[language].length}`,
        "all = []",
        "function f(a, b, c) {} f(1, 2, all)\nall = 0",
      ];
      for (const memoryBytes of [MIB / 4, MIB, 8 * MIB]) {
        for (const [fill, drop] of fills.flatMap((fill) => drops.map((drop) => [fill, drop]))) {
          const steep = await createSteep({ language, limits: { memoryBytes } });
          failure("memory", () => steep.eval(`${declare}all = []\nwhile (true) { ${fill} }`));
          assert.equal(steep.variables()[0].name, "all");
          const source = `${drop}\n"x".repeat(${memoryBytes / 4})`;
          assert.equal(steep.eval(source).length, memoryBytes / 4);
        }
      }
    });

    it("hold optimised code to the memory limit, and leave room to drop its data", async () => {
      for (const memoryBytes of [8 * MIB, 9 * MIB, 12 * MIB]) {
        const steep = await createSteep({ language, limits: { memoryBytes } });
        failure("memory", () =>
          steep.eval(`${declare}all = []\nwhile (true) { all.${append}([1]) }`),
        );
        assert.equal(steep.eval("1"), 1);
        assert.deepEqual(steep.eval("all = []\nall"), []);
      }
    });

    it("count incoming values once", async () => {
      const steep = await createSteep({ language, limits: { memoryBytes: 10 * MIB } });
      steep.set("xs", new Float64Array(1e6));
      assert.equal(steep.get("xs").length, 1e6);
      failure("memory", () => steep.set("ys", new Float64Array(1e6)));
      failure("memory", () => steep.set("ys", new Array(4e9)));
      failure("memory", () => steep.set("ys", Array(1e6).fill("x".repeat(1e6))));
      steep.set("xs", null);
      steep.set("ys", new Float64Array(1e6));
    });

    it("take the call depth from the options", async () => {
      const steep = await createSteep({ language, limits: { depth: 50 } });
      steep.eval("function down(n) { if (n == 0) { return 0 } return 1 + down(n - 1) }");
      assert.equal(steep.call("down", [40]), 40);
      failure("depth", () => steep.call("down", [60]));
      assert.equal(steep.call("down", [150_000], { limits: { depth: Infinity } }), 150_000);
    });

    it("allow 1,000 calls through host functions, and end more with an error", async () => {
      const steep = await createSteep({
        language,
        globals: { back: (n) => steep.call("down", [n]) },
      });
      steep.eval("function down(n) { if (n == 0) { return 0 } return 1 + back(n - 1) }");
      assert.equal(steep.call("down", [1000]), 1000);
      failure("depth", () => steep.call("down", [Infinity]));
      assert.equal(steep.call("down", [3]), 3);
    });

    it("end recursion before the JavaScript stack does, however much a host function uses", async () => {
      const dig = (frames) => (frames ? dig(frames - 1) + 1 : steep.call("down"));
      const steep = await createSteep({ language, globals: { dig } });
      steep.eval("function down() { return dig(200) }");
      failure("depth", () => steep.call("down"));
      assert.equal(steep.eval("1"), 1);
    });

    it("outlive a caller that uses up the JavaScript stack", async () => {
      const steep = await createSteep({ language });
      steep.eval("function wrap(x) { return [x, {a: 1}] }");
      const callOnTheWayDown = (n) => steep.call("wrap", [n]) + callOnTheWayDown(n + 1);
      failure("depth", () => callOnTheWayDown(0));
      function callOnTheWayBack() {
        try {
          return callOnTheWayBack();
        } catch {
          return steep.call("wrap", [1]);
        }
      }
      assert.deepEqual(callOnTheWayBack(), [1, { a: 1 }]);
    });

    it("stay flat over 100,000 runs and calls, with failures and functions", async () => {
      const steep = await createSteep({ language, wasm: ownModule() });
      steep.eval(`class Cup { ${language === "tea" ? "new() {}" : ""} }
        function wrap(f) { return [function () { return f() }, ${language === "tea" ? "Cup.new()" : "new Cup()"}] }`);
      const sizes = [];
      for (let batch = 0; batch < 20; batch++) {
        for (let i = 0; i < 1650; i++) {
          const [wrapped] = steep.call("wrap", [() => i]);
          assert.equal(wrapped(), i);
          assert.equal(steep.eval(`[${batch}, ${i}][1]`), i);
          if (i % 32 === 0) failure("runtime", () => steep.eval(SAY[language].fail));
        }
        await collectGarbage();
        sizes.push([memorySize(steep), heapUsed()]);
      }
      const [middle, last] = [sizes[9], sizes[19]];
      assert.ok(last[0] <= middle[0] * 1.15 && last[1] < middle[1] + 3 * MIB, sizes.join(" "));
    });
  });
}

describe("limits and Tea's pcall", () => {
  const cases = {
    timeout: [{ timeMs: 10 }, "while {}"],
    steps: [{ steps: 1000 }, "while {}"],
    output: [{ outputBytes: 10 }, "print(1)"],
    memory: [{ memoryBytes: 4 * MIB }, '"x".repeat(1e7)'],
    exit: [{}, "import sys; sys.exit()"],
  };
  for (const [kind, [limits, body]] of Object.entries(cases)) {
    it(`cannot catch ${kind}`, () =>
      rejection(kind, run(`while { pcall(() => { ${body} }) }`, { language: "tea", limits })));
  }

  it("refuses a result whose strings share bytes that JavaScript would not", async () => {
    const steep = await tea({ limits: { memoryBytes: 16 * MIB } });
    steep.eval('var all = []; var s = ""; for i in 0..50000 { s = s + "ab"; all.add(s) }');
    failure("memory", () => steep.get("all"));
  });
});
