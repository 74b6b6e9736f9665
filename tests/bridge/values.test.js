import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { createSteep, run, SteepRef } from "steep-lang";
import { inOtherRealm } from "./platform.js";
import {
  failure,
  ghost,
  LANGUAGES,
  memorySize,
  ownModule,
  rejection,
  SAY,
  tea,
} from "./support.js";

const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(fc.constant(null), fc.boolean(), fc.double(), fc.string({ unit: "binary" })),
    fc.string({ unit: "binary", minLength: 60, maxLength: 3000, size: "max" }),
    fc.array(fc.double(), { maxLength: 1200, size: "max" }),
    fc.array(tie("value")),
    fc.dictionary(fc.string({ unit: "binary" }), tie("value"), { noNullPrototype: true }),
    fc.array(fc.record({ a: tie("value"), len: fc.nat() }, { noNullPrototype: true })),
    fc.tuple(fc.nat(), tie("value"), fc.string()).map(
      ([n, v, s]) =>
        new Map([
          [n, v],
          [s, n],
        ]),
    ),
  ),
}));

for (const language of LANGUAGES) {
  const { declare, append, length } = SAY[language];
  async function echoer(options) {
    const steep = await createSteep({ language, ...options });
    steep.eval("function echo(x) { return x }");
    return Object.assign((value) => steep.call("echo", [value]), { steep });
  }

  describe(`values in ${language}`, () => {
    it("brings any supported value back unchanged", async () => {
      const echo = await echoer();
      const survives = (value) => assert.deepEqual(echo(value), value);
      fc.assert(fc.property(anyValue, survives), { seed: 5, numRuns: 300 });
    });

    it("does so while the memory grows in the middle", async () => {
      const echo = await echoer({ wasm: ownModule() });
      for (const value of fc.sample(anyValue, { seed: 6, numRuns: 4 })) {
        const before = memorySize(echo.steep);
        const whole = [value, ["x".repeat(before)], [value]];
        assert.deepEqual(echo(whole), whole);
        assert.ok(memorySize(echo.steep) > before);
      }
    });

    it("keeps special numbers and awkward strings", async () => {
      const echo = await echoer();
      for (const value of [NaN, Infinity, -Infinity, -0, "", "a\0b", "\ufeffa", "é😀"]) {
        assert.deepEqual(echo([value, [value], [value, null]]), [value, [value], [value, null]]);
      }
      assert.equal(echo("a\ud800b"), "a\ufffdb");
    });

    it("takes a NaN of any bits as an ordinary NaN", async () => {
      const echo = await echoer();
      const bits = [0xfff9n, 0xfffan, 0xfffdn, 0xffffn].map((tag) => (tag << 48n) | 8n);
      const numbers = new Float64Array(BigUint64Array.from(bits).buffer);
      assert.deepEqual(echo([numbers, ...numbers]), [Array(4).fill(NaN), ...Array(4).fill(NaN)]);
    });

    it("converts what has no twin", async () => {
      const echo = await echoer();
      const holey = Object.assign([], { 1: 1 });
      assert.deepEqual(echo([undefined, holey, 5n]), [null, [null, 1], 5]);
      assert.deepEqual(echo([new Set(["a", 1]), new Uint8Array([1, 2])]), [
        ["a", 1],
        [1, 2],
      ]);
      assert.deepEqual(echo([new BigInt64Array([3n]), new Float32Array()]), [[3], []]);
      assert.deepEqual(
        echo(
          new Map([
            ["b", 1],
            ["a", 2],
          ]),
        ),
        { b: 1, a: 2 },
      );
      assert.deepEqual(echo([Object.create(null), inOtherRealm("({ a: [1] })")]), [{}, { a: [1] }]);
    });

    it("makes real lists and maps, which are copies", async () => {
      const rows = [{ n: 1 }];
      const source = `rows.${append}({ n: 2 })\nrows[0].n = 5\nrows.map(function (r) { return r.n })`;
      assert.deepEqual((await run(source, { language, globals: { rows } })).value, [5, 2]);
      assert.deepEqual(rows, [{ n: 1 }]);
    });

    it("treats __proto__ as data, in small objects and large", async () => {
      const echo = await echoer();
      for (const count of [0, 100]) {
        const more = Array.from({ length: count }, (_, i) => [`key${i}`, i]);
        const object = Object.fromEntries([["__proto__", { polluted: true }], ...more]);
        assert.deepEqual(Object.entries(echo(object)), Object.entries(object));
      }
    });

    it("carries records of very many shapes", async () => {
      const records = Array.from({ length: 5000 }, (_, i) => ({ a: i, [`k${i >> 1}`]: [i] }));
      assert.deepEqual((await echoer())(records), records);
    });

    it("carries many rows with optional fields, dates, sharing and any text", async () => {
      const teams = [{ name: "Zürich" }, { name: "東京" }];
      const rows = Array.from({ length: 6000 }, (_, id) => ({
        id,
        ...(id % 3 && { note: "é😀\0".slice(0, id % 2 ? 3 : 4).repeat(id % 40) }),
        ...(id % 5 && { scores: Array(id % 1000 === 1 ? 9000 : id % 4).fill(id / 2) }),
        team: teams[id % 2],
        seen: [new Date(id * 1e9), `row ${id}`, new Map([[id, ""]])],
      }));
      const back = (await echoer())(rows);
      assert.deepEqual(back, rows);
      assert.equal(back[5999].team, back[1].team);
    });

    it("knows a row that comes again among many, whatever its id", async () => {
      const echo = await echoer();
      const ids = [(i) => i, (i) => -i * 4096, (i) => i % 3, (i) => (i < 9 ? i : `${i}`)];
      for (const idOf of ids) {
        const rows = Array.from({ length: 3000 }, (_, i) => ({ id: idOf(i), next: null }));
        for (const [i, row] of rows.entries()) row.next = i % 2 ? rows[i - 1] : row;
        const back = echo([...rows, ...rows.map((row) => ({ ...row })), ...rows]);
        assert.equal(new Set(back).size, 6000);
        assert.ok(rows.every((_, i) => back[i] === back[6000 + i]));
        assert.ok(rows.every((_, i) => back[i].next === back[i - (i % 2)]));
      }
    });

    it("keeps short strings apart, even halves of a pair", async () => {
      const texts = ["a\ud83d", "\ude00b", "", "é", "😀", "12345678é", "1234567", "\0", "東京😀x"];
      const whole = ["a\ufffd", "\ufffdb", ...texts.slice(2)];
      assert.deepEqual((await echoer())(texts), whole);
    });

    it("calls a function with any few or many numbers", async () => {
      const { steep } = await echoer();
      const [oddNan] = new Float64Array(BigUint64Array.of((0xfffdn << 48n) | 8n).buffer);
      for (const count of [0, 1, 8, 9]) {
        const names = Array.from({ length: count }, (_, i) => `a${i}`);
        const all = steep.eval(`${declare}all = function (${names}) { return [${names}] }\nall`);
        const numbers = [oddNan, -0, 2 ** 53, 0.5, -Infinity, 6, 7, 8, 9].slice(0, count);
        assert.deepEqual(all(...numbers), numbers);
        assert.deepEqual(await steep.callAsync(all, numbers), numbers);
        all.dispose();
        failure("usage", () => all(...numbers));
      }
    });

    it("carries rows that are too wide for a record", async () => {
      const echo = await echoer();
      for (const width of [63, 64, 257]) {
        const keys = Array.from({ length: width }, (_, i) => `column ${i}`);
        const rows = [1, 2, 3, 4].map((n) => Object.fromEntries(keys.map((k, i) => [k, [n, i]])));
        assert.deepEqual(echo(rows).map(Object.entries), rows.map(Object.entries));
      }
    });

    it("keeps order, sharing and cycles at every depth", async () => {
      const echo = await echoer();
      const shared = { name: "shared" };
      let value = [shared];
      for (let depth = 0; depth < 80; depth++) {
        const inner = [[value, `${depth}`], { value, shared }, new Map([[depth, value]])];
        value = inner[depth % 3];
        const whole = ["before", value, { value }, shared, "after"];
        const back = echo(whole);
        assert.deepEqual(back, whole);
        assert.equal(back[1], back[2].value);
      }
    });

    it("reads each getter once, and survives one that changes the data", async () => {
      let reads = 0;
      const counters = Array.from({ length: 1000 }, () => ({
        get id() {
          return reads++;
        },
      }));
      const back = (await echoer())([...counters, ...counters]);
      assert.deepEqual([reads, new Set(back).size], [1000, 1000]);
      const shrinks = [
        {
          get first() {
            shrinks.length = 1;
            return 1;
          },
        },
        "gone",
      ];
      assert.deepEqual((await echoer())([shrinks, "after"]), [[{ first: 1 }, null], "after"]);
    });

    it("keeps cycles and sharing, across all arguments", async () => {
      const { steep } = await echoer();
      const shared = [1];
      const cycle = { shared };
      cycle.self = cycle;
      steep.eval("function pair(a, b) { return [a, b] }");
      const [a, b] = steep.call("pair", [cycle, shared]);
      assert.equal(a.self, a);
      assert.equal(a.shared, b);
    });

    it("nests as deep as memory allows", async () => {
      let value = [];
      for (let i = 0; i < 100_000; i++) value = [{ value }];
      let depth = 0;
      for (let at = (await echoer())(value); at.length; at = at[0].value) depth++;
      assert.equal(depth, 100_000);
    });

    it("never rounds a bigint", async () => {
      const echo = await echoer();
      const wide = [2n ** 53n + 1n, 2n ** 63n - 1n, 1n - 2n ** 63n, -0x6ffff7fffffffn - 2n ** 60n];
      if (language === "tea") {
        for (const each of wide) failure("convert", () => echo(each));
        return;
      }
      assert.deepEqual(echo([wide, BigInt64Array.from(wide), 2n ** 60n]), [wide, wide, 2 ** 60]);
      assert.deepEqual(echo(new Map([[wide[0], wide[1]]])), new Map([[wide[0], wide[1]]]));
      assert.equal(
        (await run("id + 2", { language, globals: { id: wide[0] } })).value,
        wide[0] + 2n,
      );
    });

    it("names the path of what cannot cross", async () => {
      const echo = await echoer();
      const rows = [{}, {}, {}, { when: new Date(NaN) }];
      const { message } = await rejection("convert", run("1", { language, globals: { rows } }));
      assert.equal(message, "cannot convert rows[3].when: it is an invalid Date");
      const path = (value) => failure("convert", () => echo(value)).message.split(/convert |:/)[1];
      assert.equal(path({ "a b": new Map([[7, [Symbol()]]]) }), 'args[0]["a b"][7][0]');
      for (const bad of [2n ** 63n, Symbol(), new Date(NaN)]) {
        assert.equal(path([1, bad]), "args[0][1]");
      }
      assert.equal(path(new Map([[null, 1]])), "args[0][null]");
    });

    it("reports a getter that throws", async () => {
      const cause = new Error("no");
      const echo = await echoer();
      const get = () => {
        throw cause;
      };
      const object = Object.defineProperty({}, "x", { get, enumerable: true });
      assert.equal(failure("convert", () => echo(object)).cause, cause);
    });

    it("gives functions back as they were", async () => {
      const echo = await echoer();
      const hosted = () => 1;
      assert.equal(echo(hosted), hosted);
      const twice = echo.steep.eval(`${declare}twice = function (x) { return x * 2 }\ntwice`);
      assert.equal(twice(4), 8);
      assert.equal(echo(twice), twice);
      echo.steep.set("first", hosted);
      echo.steep.set("second", hosted);
      assert.equal(echo.steep.eval("first == second"), true);
    });

    it("calls a host function with converted arguments and no `this`", async () => {
      const calls = [];
      function note(...args) {
        return calls.push([this, ...args]);
      }
      const source = `note([1], { a: "b" })\n${declare}all = ["x"].map(note)\nall`;
      assert.deepEqual((await run(source, { language, globals: { note } })).value, [2]);
      assert.deepEqual(calls[0], [undefined, [1], { a: "b" }]);
    });

    it("keeps a function from `run` usable", async () => {
      const { value } = await run(`${declare}f = function (x) { return x + 1 }\nf`, { language });
      await run("0", { language });
      assert.equal(value(1), 2);
    });

    it("refuses a function after a reset, after disposal, and in another instance", async () => {
      const [one, other] = [await echoer(), await echoer()];
      const fn = one.steep.get("echo");
      failure("usage", () => other(fn));
      one.steep.reset();
      failure("usage", () => fn(1));
      const later = other.steep.get("echo");
      other.steep.dispose();
      failure("usage", () => later(1));
    });

    it("lends a list's own storage", async () => {
      const steep = await createSteep({ language });
      const view = steep.withNumbers("xs", (v) => v.fill(1.5, 1), { create: 3 });
      assert.equal(view.length, 0);
      assert.deepEqual(steep.eval(`[xs, xs.${length}]`), [[0, 1.5, 1.5], 3]);
      steep.withNumbers("xs", (v) => {
        new BigUint64Array(v.buffer, v.byteOffset, 1)[0] = (0xfffdn << 48n) | 8n;
        failure("usage", () => steep.eval("1"));
        failure("usage", () => steep.reset());
      });
      assert.deepEqual(steep.get("xs"), [NaN, 1.5, 1.5]);
    });

    it("lends nothing but numbers", async () => {
      const steep = await createSteep({ language, globals: { mixed: [1, "2"], n: 1 } });
      failure("convert", () => steep.withNumbers("mixed", () => {}));
      failure("convert", () => steep.withNumbers("n", () => {}));
      failure("usage", () => steep.withNumbers("absent", () => {}));
      failure("usage", () => steep.withNumbers("xs", () => {}, { create: 1.5 }));
      failure("memory", () => steep.withNumbers("xs", () => {}, { create: 1e8 }));
      const { cause } = failure("host", () =>
        steep.withNumbers("xs", () => JSON.parse("{"), { create: 1 }),
      );
      assert.ok(cause instanceof SyntaxError);
      assert.deepEqual(steep.get("xs"), [0]);
    });
  });
}

describe("values that only a script can make", () => {
  it("wraps a Tea instance, class, range and module", async () => {
    const steep = await tea();
    const refs = steep.eval(`
      import math
      class Cup { new() { self.size = 2 } function tostring() { return "a cup" } }
      function sizeOf(cup) { return cup.size }
      [Cup.new(), Cup, 1..3, math]`);
    assert.ok(refs.every((ref) => ref instanceof SteepRef));
    assert.deepEqual(
      refs.map(({ type }) => type),
      ["instance", "class", "range", "module"],
    );
    assert.equal(`${refs[0]}`, "a cup");
    assert.equal(steep.call("sizeOf", [refs[0]]), 2);
    assert.equal(steep.get("Cup"), refs[1]);
  });

  it("wraps a Ghost instance", async () => {
    const steep = await ghost();
    const cup = steep.eval("class Cup { size = 2 }\nnew Cup()");
    steep.set("cup", cup);
    assert.deepEqual([cup.type, steep.eval("cup.size")], ["instance", 2]);
  });

  it("turns bytes that are not UTF-8 into U+FFFD", async () => {
    assert.equal((await tea()).eval('"a\\xffb"'), "a\ufffdb");
  });

  it("copies a long string once, however often it appears", async () => {
    const steep = await tea({ limits: { memoryBytes: 8 << 20 } });
    const texts = steep.eval('var s = "x".repeat(1e6); [...0..1000].map((i) => s)');
    assert.deepEqual([texts.length, texts[999].length], [1000, 1e6]);
  });
});
