// What each list operation's event says. tests/bridge covers how events reach JavaScript.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, SteepError } from "steep-lang";

async function trace(language, source, globals, settings) {
  const steep = await createSteep({ language, globals });
  const events = [];
  try {
    steep.eval(source, { trace: { onEvent: (event) => events.push(event), ...settings } });
  } catch (error) {
    if (!(error instanceof SteepError) || error.kind !== "runtime") throw error;
  }
  return events;
}

const lastEvent = async (...parts) => (await trace(...parts)).at(-1);
const texts = (preview) => preview.items.map(({ text }) => text);
const upTo = (length) => Array.from({ length }, (_, index) => index);

const NEW = null;
const xs = [30, 10, 20, 10];
const nested = [[1, [2]], [], 3];

// The source, its op, whether it changes the list, and its `from`.
const OPERATIONS = {
  tea: [
    ["xs.add(1, 2)", "add", true, [0, 1, 2, 3, NEW, NEW]],
    ["xs.extend(xs)", "extend", true, [0, 1, 2, 3, NEW, NEW, NEW, NEW]],
    ["xs.insert(10, 1)", "insert", true, [0, NEW, 1, 2, 3]],
    ["xs.delete(2)", "delete", true, [0, 1, 3]],
    ["xs.remove(10)", "remove", true, [0, 2, 3]],
    ["xs.clear()", "clear", true, []],
    ["xs.reverse()", "reverse", true, [3, 2, 1, 0]],
    ["xs.fill(10)", "fill", true, [NEW, NEW, NEW, NEW]],
    ["xs.sort()", "sort", true, [1, 3, 2, 0]],
    ["xs.sort((a, b) => a > b)", "sort", true, [0, 2, 1, 3]],
    ["xs[-1] = 10", "[]=", true, [0, 1, 2, NEW]],
    ["xs.copy()", "copy", false, [0, 1, 2, 3]],
    ["xs[1:3]", "[]", false, [1, 2]],
    ["xs[2:]", "[]", false, [2, 3]],
    ["xs[3:0:-2]", "[]", false, [3, 1]],
    ["xs + nested", "+", false, [0, 1, 2, 3, NEW, NEW, NEW]],
    ["nested.flat()", "flat", false, [0, 0, 2]],
    ["xs.map((x) => x + 1)", "map", false, [0, 1, 2, 3]],
    ["xs.filter((x) => x < 20)", "filter", false, [1, 3]],
    ["[].map((x) => x)", "map", false, []],
    ["nested[0]", "[]", false, undefined],
    ["nested.find((x) => true)", "find", false, undefined],
    ["xs.foreach((x) => x)", "foreach", false, undefined],
    ["xs.add()", "add", false, undefined],
    ["xs.index(10)", "index", false, undefined],
  ],
  ghost: [
    ["xs.push(1)", "push", true, [0, 1, 2, 3, NEW]],
    ["xs.unshift(1)", "unshift", true, [NEW, 0, 1, 2, 3]],
    ["xs.insertAt(99, 1)", "insertAt", true, [0, 1, 2, 3, NEW]],
    ["xs.insertAt(-2, 1)", "insertAt", true, [NEW, 0, 1, 2, 3]],
    ["xs.pop()", "pop", true, [0, 1, 2]],
    ["nested.shift()", "shift", true, [1, 2]],
    ["xs.removeAt(1)", "removeAt", true, [0, 2, 3]],
    ["xs.removeAt(9)", "removeAt", false, undefined],
    ["xs[5] = 1", "[]=", true, [0, 1, 2, 3, NEW, NEW]],
    ["xs.slice(1, 3)", "slice", false, [1, 2]],
    ["xs.tail()", "tail", false, [1, 2, 3]],
    ["xs.reverse()", "reverse", false, [3, 2, 1, 0]],
    ["xs.concat(nested)", "concat", false, [0, 1, 2, 3, NEW, NEW, NEW]],
    ["xs.fill(10, 1, 3)", "fill", false, [0, NEW, NEW, 3]],
    ["xs.chunk(3)", "chunk", false, [0, 3]],
    ["xs.unique()", "unique", false, [0, 1, 2]],
    ["xs.sort()", "sort", false, [1, 3, 2, 0]],
    ["nested.flatten()", "flatten", false, [0, 0, 2]],
    ["nested.flatMap(function (x) { return x })", "flatMap", false, [0, 0, 2]],
    ["xs.filter(function (x, i) { return i == 3 })", "filter", false, [3]],
    ["xs * 2", "*", false, [0, 1, 2, 3]],
    ["nested.first()", "first", false, undefined],
    ["1..3", "..", false, undefined],
  ],
};

for (const [language, operations] of Object.entries(OPERATIONS)) {
  describe(`the events of ${language}`, () => {
    for (const [source, op, changes, from] of operations) {
      it(source, async () => {
        const event = await lastEvent(language, source, { xs, nested });
        assert.deepEqual([event.op, "after" in event, event.from], [op, changes, from]);
      });
    }
  });
}

describe("previews in events", () => {
  it("move their window to the first change", async () => {
    const long = [...upTo(500), 700, 600];
    for (const [source, position] of [
      ["long.sort()", 500],
      ["long.delete(300)", 300],
      ["long.add(1)", 502],
      ["long[-2] = 0", 500],
    ]) {
      const { before, after, from } = await lastEvent("tea", source, { long }, { maxItems: 4 });
      assert.deepEqual([before.offset, after.offset], [position - 2, position - 2], source);
      assert.deepEqual(texts(before), long.slice(position - 2, position + 2).map(String));
      assert.deepEqual(
        [before.id, from.length, from[0]],
        [after.id, after.items.length, position - 2],
      );
    }
  });

  it("follow a reversal or a fill without copying the list", async () => {
    const steep = await createSteep({ language: "tea", limits: { memoryBytes: 12 << 20 } });
    steep.eval("var xs = [...0..1000000].fill(0)\nxs[400] = 1");
    const offsets = [];
    const onEvent = ({ before }) => offsets.push(before.offset);
    steep.eval("xs.reverse().fill(0).len", { trace: { onEvent, maxItems: 4 } });
    assert.deepEqual(offsets, [398, 999597]);
  });

  it("share their items out from the top down", async () => {
    const grid = [[1, 2], { a: 3, b: 4 }, [5]];
    const { before } = await lastEvent("ghost", "grid.first()", { grid }, { maxItems: 6 });
    const [row, record, last] = before.items;
    assert.deepEqual([texts(row), record.keys, texts(record)], [["1", "2"], ["a"], ["3"]]);
    assert.deepEqual([last.items, last.length, last.text], [undefined, 1, "[5]"]);
  });

  it("show aliases, cycles and strings", async () => {
    const source = 'a = ["x\\ny"]; a.push(a); [a, a, "é".repeat(200)]';
    const { result, before } = await lastEvent("ghost", source);
    const [first, second, long] = result.items;
    assert.deepEqual([before, first.id, first.items[1].id], [undefined, second.id, first.id]);
    assert.equal(first.text, '["x\\ny", [...]]');
    assert.equal(long.text, `"${"é".repeat(79)}…`);
  });

  it("line up the shapes of arithmetic, even when they do not fit", async () => {
    const shapes = ({ before, args, result }) => [before.shape, args[0].shape, result?.shape];
    const globals = { column: [[1], [2]], xs };
    assert.deepEqual(shapes(await lastEvent("ghost", "column * xs", globals)), [
      [2, 1],
      [4],
      [2, 4],
    ]);
    assert.deepEqual(shapes(await lastEvent("ghost", "10 - xs", globals)), [[], [4], [4]]);
    const failed = await lastEvent("ghost", "xs + [1, 2]", globals);
    assert.deepEqual(shapes(failed), [[4], [2], undefined]);
    assert.match(failed.error, /cannot line up/);
  });
});

describe("events of callbacks", () => {
  it("show each call's arguments as they were before it", async () => {
    const source = "[7, 8].reduce(function (all, x) { all.push(x); return all }, [])";
    const { calls } = await lastEvent("ghost", source);
    assert.deepEqual(
      calls.map(({ args, result }) => [...args, result].map(({ text }) => text)),
      [
        ["[]", "7", "0", "[7]"],
        ["[7]", "8", "1", "[7, 8]"],
      ],
    );
  });

  it("keep the first calls of a sort", async () => {
    const source = "long.sort((a, b) => a < b)";
    const { calls } = await lastEvent("tea", source, { long: upTo(50) }, { maxItems: 3 });
    assert.deepEqual(
      calls.map(({ args }) => args[0].text),
      ["1", "2", "3"],
    );
  });

  it("end the operations in progress before the marker of a cut", async () => {
    const events = await trace("tea", "xs.map((x) => [x]); xs.copy()", { xs }, { maxEvents: 2 });
    assert.deepEqual(
      events.map(({ op }) => op),
      ["literal", "map", "truncated"],
    );
  });

  it("report an error that the script goes on to catch", async () => {
    const events = await trace("tea", "pcall(() => xs.foreach((x) => error({at: x}))); xs.copy()", {
      xs,
    });
    assert.deepEqual(
      events.map(({ op, error, parent }) => [op, error, parent]),
      [
        ["foreach", "{at: 30}", undefined],
        ["copy", undefined, undefined],
      ],
    );
  });
});
