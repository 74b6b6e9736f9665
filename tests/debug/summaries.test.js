// Many moments in brief, and recordings that are stopped.
import assert from "node:assert/strict";
import { it } from "node:test";
import { ghost, tea } from "./support.js";

const SOURCE = `function grow(items) { return items.add(3) }
var xs = [1, 2]
var ys = grow(xs).copy()
ys[0] = xs[1]
print(5 not in xs)`;

async function operationsOf(recording, filter) {
  const summaries = await recording.summarize(await recording.findOperations(filter));
  return summaries.map(({ op, access, holders, value }) => [op, access, holders[0], value.text]);
}

it("summarizes each operation with its access, its list's name and its outcome", async () => {
  assert.deepEqual(await operationsOf(await tea(SOURCE)), [
    ["literal", "make", undefined, "[1, 2]"],
    ["add", "change", "items", "[1, 2, 3]"],
    ["copy", "make", "xs", "[1, 2, 3]"],
    ["[]", "read", "xs", "2"],
    ["[]=", "change", "ys", "[2, 2, 3]"],
    ["not in", "read", "xs", "true"],
  ]);
});

it("summarizes a moment as `at` describes it", async () => {
  const recording = await tea(SOURCE);
  for (const summary of await recording.summarize([...Array(recording.length).keys()])) {
    const { kind, line, span, frames, value } = await recording.at(summary.index);
    assert.deepEqual(
      [summary.kind, summary.line, summary.span, summary.depth, summary.value?.text],
      [kind, line, span, frames.length, value?.text],
    );
  }
});

it("finds the operations of one list, or of one access", async () => {
  const recording = await tea(SOURCE);
  const { id: list } = await recording.inspect(recording.length - 1, { name: "ys" });
  const names = async (filter) => (await operationsOf(recording, filter)).map(([op]) => op);
  assert.deepEqual(await names({ list }), ["copy", "[]="]);
  assert.deepEqual(await names({ access: "change" }), ["add", "[]="]);
  assert.deepEqual(await names({ isStore: true }), ["[]="]);
  await assert.rejects(recording.findOperations({ access: "write" }), /no access is called/);
});

it("finds operations across chapters and checkpoints", async () => {
  const recording = await ghost("xs = []\nfor (i in 1..50000) { xs.push(i) }");
  const found = await recording.findOperations({ access: "change" });
  assert.equal(found.length, 50000);
  assert.equal(found.at(-1), await recording.previous(recording.length, { kind: "operation" }));
});

it("counts the passes through each stretch of code", async () => {
  const recording = await tea("var xs = [1]\nfor i in 0..3 { xs.add(xs[0]) }");
  const sites = (await recording.sites()).filter(({ kind }) => kind === "operation");
  assert.deepEqual(
    sites.map(({ count }) => count),
    [1, 3, 3],
  );
  const { start, end } = sites[1].span;
  const second = await recording.at(await recording.nth({ kind: "operation", start, end }, 1));
  assert.deepEqual([second.operation.text, second.operation.before.text], ["xs[0]", "[1, 1]"]);
});

it("takes a part by its position, whatever its key", async () => {
  const recording = await tea('var by = {[7]: "number", "7": "string"}\nby[7] = "changed"');
  const last = recording.length - 1;
  const { id } = await recording.inspect(last, { name: "by" });
  assert.equal((await recording.inspect(last, { id, position: 1 })).content, "string");
  assert.equal((await recording.lastWrite(last, { id, position: 0 })).span.line, 2);
  assert.equal(await recording.inspect(last, { id, position: 2 }), undefined);
});

it("finds a store of the value that a key already had", async () => {
  for (const [language, source] of [
    [tea, 'var by = {a: 1}\nvar key = "a"\nby[key] = 1\nby["b"] = 1'],
    [ghost, 'by = {a: 1}\nkey = "a"\nby[key] = 1\nby["b"] = 1'],
  ]) {
    const recording = await language(source);
    const last = recording.length - 1;
    const { id } = await recording.inspect(last, { name: "by" });
    assert.equal((await recording.lastWrite(last, { id, key: "a" })).span.line, 3);
  }
});

it("keeps the recording of a run that is stopped once it is cut", async () => {
  const controller = new AbortController();
  const options = { maxMoments: 1000, onCut: () => controller.abort() };
  const source = "var n = 0\nwhile true { n += 1 }";
  const recording = await tea(source, { ...options, stopSignal: controller.signal });
  assert.deepEqual(
    [recording.length, recording.isCut, recording.error.kind],
    [1000, true, "abort"],
  );
  assert.equal((await recording.inspect(999, { name: "n" })).text, "997");
  await assert.rejects(tea(source, { signal: AbortSignal.timeout(5) }), { kind: "abort" });
});
