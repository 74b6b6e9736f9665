// What a moment holds, and the ways of getting from one to another.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { allMoments, ghost, onLine, tea, textsOf } from "./support.js";

const FACTORIAL = `function fact(n) {
  if n < 2 { return 1 }
  var rest = fact(n - 1)
  return n * rest
}
print(fact(3))
print("done")`;

const SEARCH = `function search(xs, wanted) {
  low = 0
  high = xs.length() - 1
  while (low <= high) {
    middle = ((low + high) / 2).floor()
    if (xs[middle] == wanted) { return middle }
    if (xs[middle] < wanted) { low = middle + 1 } else { high = middle - 1 }
  }
}
search([1, 3, 5, 7, 9], 7)`;

describe("a moment", () => {
  it("is a statement, a return or the end of a list operation", async () => {
    const recording = await tea("var f = (x) => [x]\nvar a = f(1)\na.len");
    const moments = await allMoments(recording);
    assert.deepEqual(
      moments.map(({ kind, line, frames }) => `${kind} ${line} ${frames.length}`),
      [
        "statement 1 1",
        "statement 2 1",
        "statement 1 2",
        "operation 1 2",
        "return 1 2",
        "statement 3 1",
        "return 3 1",
      ],
    );
    assert.equal(moments[4].value.text, "[1]");
    assert.equal(recording.value, 1);
    await assert.rejects(recording.at(7), { kind: "usage" });
  });

  it("has every frame, with only the variables in scope", async () => {
    const { frames } = await onLine(await tea(FACTORIAL), 4);
    assert.deepEqual(
      frames.map(({ name, line }) => `${name} ${line}`),
      ["fact 4", "fact 3", "<script> 6"],
    );
    assert.deepEqual(frames.slice(0, 2).map(textsOf), [{ n: "2", rest: "1" }, { n: "3" }]);
  });

  it("has captures and the receiver, and nothing hidden", async () => {
    const recording = await tea(`class Box {
      new(a) { self.a = a }
      function each(k) {
        var x, y = [1, 2]
        var f = () => {
          k += x
          return self.a
        }
        { var x = "inner"
          f() }
      }
    }
    Box.new(5).each(3)`);
    const [inner, outer] = (await onLine(recording, 7)).frames;
    assert.deepEqual(Object.keys(textsOf(inner)).sort(), ["k", "self", "x"]);
    assert.deepEqual([textsOf(inner).k, textsOf(inner).x], ["4", "1"]);
    assert.deepEqual(Object.keys(textsOf(outer)), ["self", "k", "y", "f", "x"]);
    assert.equal(textsOf(outer).x, '"inner"');
    const method = await ghost("class A { m(v) {\nreturn v } }\nnew A().m(1)");
    assert.deepEqual(Object.keys(textsOf((await onLine(method, 2)).frames[0])), ["this", "v"]);
  });

  it("says who shares what", async () => {
    const recording = await tea("var a = [{n: 1}]\nvar b = a\nvar c = a.copy()\na.add(a)");
    const [a, c, shared] = (await recording.at(recording.length - 1)).objects;
    assert.deepEqual(
      a.names.map(({ name }) => name),
      ["a", "b"],
    );
    assert.deepEqual([a.holdsItself, c.holdsItself], [true, false]);
    assert.deepEqual(shared.heldBy, [
      { id: a.id, position: 0 },
      { id: c.id, position: 0 },
    ]);
  });

  it("gives an object one id for life, and never another object's", async () => {
    const recording = await tea(
      "var kept = [0]\nfor i in 0..200000 {\nvar t = [i]\nkept[0] = t[0] }",
    );
    const ids = [];
    for (let pass = 199_999; pass > 0; pass -= 4999) {
      const [kept, , t] = (await onLine(recording, 4, pass)).frames[0].variables;
      assert.equal(t.value.text, `[${pass}]`);
      ids.push(kept.value.id, t.value.id);
    }
    assert.equal(new Set(ids).size, ids.length / 2 + 1);
    assert.equal(await recording.inspect(recording.length - 1, { id: ids.at(-1) }), undefined);
  });

  it("has the variables that stand for positions", async () => {
    const { pointers, frames } = await onLine(await ghost(SEARCH), 6, 1);
    assert.deepEqual(
      pointers.map(({ name, position, isDirect }) => [name, position, isDirect]),
      [
        ["middle", 3, true],
        ["low", 3, false],
        ["high", 4, false],
      ],
    );
    assert.equal(pointers[0].list, frames[0].variables[0].value.id);
    const grid = await tea(
      "var g = [[1, 2], [3, 4]]\nfor r in 1..2 { for c in 0..1 {\ng[r][c] = 0 } }",
    );
    const moment = await onLine(grid, 3);
    const listOf = (id) => moment.objects.find((object) => object.id === id).text;
    assert.deepEqual(moment.pointers.map(({ name, list }) => `${name} ${listOf(list)}`).sort(), [
      "c [3, 4]",
      "r [[1, 2], [3, 4]]",
    ]);
  });

  it("pages through any value", async () => {
    const recording = await ghost('xs = 1..1000000\ns = "é".repeat(200) + "end"\nxs.pop()');
    const last = recording.length - 1;
    const { id } = await recording.inspect(last, { name: "xs" });
    const before = await recording.nth({ line: 3 }, 0);
    const window = { offset: 999_998, maxItems: 5 };
    assert.equal((await recording.inspect(before, { id }, window)).items.length, 2);
    assert.equal((await recording.inspect(last, { id }, window)).items.length, 1);
    const page = await recording.inspect(last, { name: "s" }, { offset: 199 });
    assert.deepEqual([page.content, page.length], ["éend", 203]);
    assert.equal(await recording.inspect(0, { id }), undefined);
  });
});

describe("getting about", () => {
  it("steps into, over and out, both ways", async () => {
    const recording = await tea(FACTORIAL);
    const where = async (index) => {
      const { line, frames } = await recording.at(index);
      return `${line} ${frames.length}`;
    };
    const from = await recording.nth({ line: 3 }, 0);
    const step = async (how, backwards, index = from) =>
      where(await recording.step(index, how, { backwards }));
    assert.deepEqual(
      [await step("into"), await step("over"), await step("out")],
      ["2 3", "4 2", "7 1"],
    );
    const after = await recording.step(from, "over");
    assert.deepEqual(
      [
        await step("into", true, after),
        await step("over", true, after),
        await step("out", true, after),
      ],
      ["4 3", "3 2", "6 1"],
    );
  });

  it("lists calls a page at a time", async () => {
    const recording = await tea(`${FACTORIAL}\nvar ys = [4, 5, 6].map((x) => x * 2)`);
    const brief = ({ name, args, result, hasCalls }) =>
      `${name}(${args.map(({ value }) => value.text)}) ${result.text} ${hasCalls}`;
    const first = await recording.calls({ count: 2 });
    assert.deepEqual(first.calls.map(brief), ["fact(3) 6 true", "<anonymous>(4) 8 false"]);
    const second = await recording.calls({ from: first.next });
    assert.deepEqual([second.calls.length, second.next], [2, undefined]);
    const [inner] = (await recording.calls({ parent: first.calls[0] })).calls;
    assert.equal(brief(inner), "fact(2) 2 true");
    assert.deepEqual(await recording.callAt(inner.end, 1), first.calls[0]);
  });

  it("gives each line's values and counts as of a moment", async () => {
    const recording = await tea(
      "var xs = [0]\nvar p = {n: 0}\nfor i in 1..=50000 {\nxs[0] += 1\np.n = i * 2 }\nxs.add(7)",
    );
    const brief = async (index) =>
      (await recording.lines(index)).map(({ line, count, writes, operation }) =>
        [
          line,
          count,
          ...writes.map(({ name, value }) => `${name}=${value.text}`),
          operation?.value.text ?? "-",
        ].join(" "),
      );
    const start = ["1 1 xs=[0] [0]", "2 1 p={n: 0} -"];
    assert.deepEqual(await brief(recording.length - 1), [
      ...start,
      "3 1 i=50000 -",
      "4 50000 [50000]",
      "5 50000 p.n=100000 -",
      "6 1 [50000, 7]",
    ]);
    assert.deepEqual(await brief(await recording.nth({ line: 5 }, 2)), [
      ...start,
      "3 1 i=3 -",
      "4 3 [3]",
      "5 2 p.n=4 -",
    ]);
    assert.equal(await recording.count({ line: 4, kind: "statement" }), 50000);
  });

  it("knows the output so far, and who printed it", async () => {
    const recording = await tea(FACTORIAL);
    const moment = await onLine(recording, 7);
    assert.deepEqual(moment.output, { stdout: 2, stderr: 0 });
    assert.deepEqual(recording.outputAt(moment.index), [{ stream: "stdout", text: "6\n" }]);
    assert.equal((await recording.at(await recording.printedAt(0))).line, 6);
    assert.equal(await recording.printedAt(2), moment.index);
    assert.equal(await recording.printedAt(7), undefined);
  });

  it("numbers list operations as a trace does", async () => {
    const source =
      "var xs = [[1], [2]].map((x) => x[0] + x.count(1))\nfor i in 0..9 { xs.add(xs[i]) }\nxs.delete(99)";
    const events = [];
    await run(source, { language: "tea", trace: { onEvent: (event) => events.push(event) } }).catch(
      () => {},
    );
    const recording = await tea(source);
    for (const { seq, op, span, result, error } of events) {
      const { operation } = await recording.at(await recording.findOperation(seq));
      assert.deepEqual(
        [operation.op, operation.span, operation.result?.text, operation.error],
        [op, span, result?.text, error],
      );
    }
    assert.equal(await recording.findOperation(events.length), undefined);
  });
});

describe("the last write", () => {
  const SOURCE = `var xs = [5, 6, 7]
var p = {n: 1, m: 1}
function bump(k) {
  var t = k
  var get = () => {
    return t }
  xs[1] = get()
  p.n = 1
  k += 1
  return k }
bump(6)
xs.add(0)
for i in 0..300000 { p.m += 1 }
p["m"] = 0
xs`;

  it("is found for variables, items and fields, however long ago", async () => {
    const recording = await tea(SOURCE);
    const lineOf = async (index, place, search = "lastWrite") => {
      const write = await recording[search](index, place);
      return write && (await recording.at(write.index)).line;
    };
    const last = recording.length - 1;
    const [xs, p] = (await recording.at(last)).frames[0].variables.map(({ value }) => value.id);
    const places = [
      { name: "xs" },
      ...[0, 1, 3, 9].map((key) => ({ id: xs, key })),
      { id: p, key: "n" },
      { id: p, key: "m" },
      { name: "nothing" },
    ];
    const lines = [];
    for (const place of places) lines.push(await lineOf(last, place));
    assert.deepEqual(lines, [1, 1, 7, 12, undefined, 8, 14, undefined]);

    const inner = await recording.nth({ line: 6 }, 0);
    assert.equal(await lineOf(inner, { name: "t" }), 4);
    assert.equal(await lineOf(inner, { id: p, key: "m" }), 2);
    assert.equal((await recording.lastWrite(inner, { frame: 1, name: "k" })).span.line, 3);
    assert.equal(await lineOf(inner, { frame: 1, name: "k" }, "nextWrite"), 9);
    assert.equal(await lineOf(inner, { id: xs, key: 1 }, "nextWrite"), 7);
    assert.equal(await lineOf(inner, { frame: 1, name: "t" }, "nextWrite"), undefined);
  });
});

describe("a recording", () => {
  it("keeps the frames of an error", async () => {
    const recording = await ghost(
      "function f(xs) {\nreturn xs.length() + missing\n}\nconsole.log(1)\nf([1])",
    );
    assert.deepEqual([recording.error.line, recording.stdout], [2, "1\n"]);
    const { kind, line, frames } = await recording.at(recording.errorIndex);
    assert.deepEqual([kind, line, textsOf(frames[0])], ["error", 2, { xs: "[1]" }]);
    assert.equal((await recording.callAt(recording.errorIndex)).result, undefined);
    const broken = await tea("var = 1");
    assert.deepEqual([broken.length, broken.error.kind], [0, "syntax"]);
  });

  it("goes up to a limit that ends the run", async () => {
    const recording = await tea("var n = 0\nwhile true { n += 1 }", { limits: { timeMs: 60 } });
    assert.equal(recording.error.kind, "timeout");
    assert.equal(
      textsOf((await recording.at(recording.length - 1)).frames[0]).n,
      `${recording.length - 3}`,
    );
  });

  it("says that it was cut, and lets the run finish", async () => {
    const recording = await tea("var n = 0\nfor i in 0..99999 { n += 1 }\nn", {
      maxMoments: 20_000,
    });
    assert.deepEqual([recording.length, recording.isCut, recording.value], [20_000, true, 99999]);
    assert.equal(textsOf((await recording.at(19_999)).frames[0]).n, "19997");
  });

  it("asks the host once, whatever is visited", async () => {
    let asked = 0;
    const globals = { next: async () => ++asked, twice: (f) => f(1) + f(2) };
    const source = `import random
      import io
      import time
      from "lib" import triple
      var a = next(), r = random.random(), t = time.clock()
      time.sleep(0.001)
      var text = io.open("/a.txt", "r").read(), line = input()
      var sum = [1, 2].map((k) => twice((x) => [triple(x) * k][0] + next()))
      print(a, r, t, text, line, sum)
      var done = true`;
    const grant = { files: { "/a.txt": "file" }, stdin: "typed\n" };
    const modules = { lib: "export function triple(x) { return x * 3 }" };
    const recording = await tea(source, { globals, grant, modules });
    assert.match(recording.error.message, /returned a promise/);
    asked = 0;
    globals.next = () => ++asked;
    const again = await tea(source, { globals, grant, modules });
    assert.equal(again.error, undefined);
    const moments = await allMoments(again);
    const { a, r, t, text, line, sum } = textsOf(moments.at(-1).frames[0]);
    assert.equal(again.stdout, `${[a, r, t, text, line, sum].join("\t").replaceAll('"', "")}\n`);
    assert.deepEqual(
      (await again.calls()).calls.slice(1).map(({ result }) => result.text),
      ["14", "27"],
    );
    assert.ok(
      (await again.lines(again.length - 1)).some(
        ({ writes }) => writes.at(-1)?.value.text === "[14, 27]",
      ),
    );
    assert.equal(asked, 5);
  });
});

it("a listing gives each instruction its own line", async () => {
  const steep = await createSteep({ language: "tea" });
  const [{ instructions }] = steep.disassemble(
    'var a = [\n"one",\n"two"\n]\n.map(\n(x) => x)\nprint(a)',
  );
  const lineOf = (text) =>
    instructions.find(({ op, operands }) => `${op} ${operands}`.includes(text)).line;
  assert.deepEqual(
    ["one", "two", "NEW_LIST", "CLOSURE", "map", "SET_GLOBAL"].map(lineOf),
    [2, 3, 1, 6, 5, 1],
  );
});
