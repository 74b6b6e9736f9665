// The marks of every list operation, against a model of what each does.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { record } from "steep-lang/debug";
import { reference } from "steep-lang/reference";
import { randomSource } from "../lists/generator.js";
import { ghost, lastOperation, tea } from "./support.js";

const span = (start, end) =>
  Array.from({ length: Math.max(end - start, 0) }, (_, at) => start + at);
const where = (xs, test) => span(0, xs.length).filter((at) => test(xs[at], at));
const fresh = (count) => Array(count).fill(null);

// A model gets the list, a value and a position in it. `after` and `result` say where each item of
// the changed list, or of a new one, comes from.
const scans = (xs) => ({ read: span(0, xs.length) });
const stopsAt = (xs, test) => {
  const at = xs.findIndex(test);
  return at < 0 ? scans(xs) : { read: span(0, at + 1), found: [at] };
};
const finds = (xs, v) => stopsAt(xs, (x) => x === v);
const splices = (xs, at, lost, gained) => ({
  removed: span(at, at + lost),
  after: [...span(0, at), ...fresh(gained), ...span(at + lost, xs.length)],
  moves: true,
});
const takes = (positions) => ({ read: positions.toSorted((a, b) => a - b), result: positions });
const keeps = (xs, test) => ({ ...scans(xs), found: where(xs, test), result: where(xs, test) });
const joins = (xs) => ({ ...scans(xs), result: [...span(0, xs.length), ...fresh(2)] });
const ordered = (xs, sign) => span(0, xs.length).sort((a, b) => sign * (xs[a] - xs[b]));
const doubles = (xs) => ({
  ...scans(xs),
  result: span(0, xs.length),
  replaced: where(xs, Boolean),
});
const overwrites = (xs, test) => span(0, xs.length).map((at) => (test(at) ? null : at));

const SHARED = {
  "xs[P]": (_xs, _v, p) => ({ read: [p] }),
  "xs[P] = V": (xs, _v, p) => ({ after: overwrites(xs, (at) => at === p), replaced: [p] }),
  "xs.contains(V)": finds,
  'xs.join("")': scans,
  "xs.find(IS)": finds,
  "xs.filter(IS)": (xs, v) => keeps(xs, (x) => x === v),
  "xs.map(DOUBLE)": doubles,
  "xs.reduce(SUM)": scans,
};

const MODELS = {
  tea: {
    ...SHARED,
    "xs.add(V, V)": (xs) => splices(xs, xs.length, 0, 2),
    "xs.extend([8, 9])": (xs) => splices(xs, xs.length, 0, 2),
    "xs.insert(V, P)": (xs, _v, p) => splices(xs, p, 0, 1),
    "xs.delete(P)": (xs, _v, p) => splices(xs, p, 1, 0),
    "xs.remove(xs[P])": (xs, _v, p) => ({
      ...finds(xs, xs[p]),
      ...splices(xs, xs.indexOf(xs[p]), 1, 0),
    }),
    "xs.clear()": (xs) => splices(xs, 0, xs.length, 0),
    "xs.reverse()": (xs) => ({ ...scans(xs), after: span(0, xs.length).reverse(), moves: true }),
    "xs.sort()": (xs) => ({ ...scans(xs), after: ordered(xs, 1), moves: true }),
    "xs.sort((a, b) => a > b)": (xs) => ({ ...scans(xs), after: ordered(xs, -1), moves: true }),
    "xs.fill(V)": (xs) => ({ after: fresh(xs.length), replaced: span(0, xs.length) }),
    "xs.count(V)": (xs, v) => ({ ...scans(xs), found: where(xs, (x) => x === v) }),
    "xs.index(V)": finds,
    "V in xs": finds,
    "V not in xs": finds,
    "xs.copy()": (xs) => takes(span(0, xs.length)),
    "xs[P:]": (xs, _v, p) => takes(span(p, xs.length)),
    "xs[0:9:2]": (xs) => takes(where(xs, (_, at) => at % 2 === 0)),
    "xs[-1]": (xs) => ({ read: [xs.length - 1] }),
    "xs.flat()": (xs) => takes(span(0, xs.length)),
    "xs + [8, 9]": joins,
    "xs.foreach(DOUBLE)": scans,
    "xs.iter()": () => ({}),
  },
  ghost: {
    ...SHARED,
    "xs.length()": () => ({}),
    "xs.isEmpty()": () => ({}),
    "xs.first()": () => ({ read: [0] }),
    "xs.last()": (xs) => ({ read: [xs.length - 1] }),
    "xs.push(V)": (xs) => splices(xs, xs.length, 0, 1),
    "xs.unshift(V)": (xs) => splices(xs, 0, 0, 1),
    "xs.insertAt(P, V)": (xs, _v, p) => splices(xs, p, 0, 1),
    "xs.pop()": (xs) => splices(xs, xs.length - 1, 1, 0),
    "xs.shift()": (xs) => splices(xs, 0, 1, 0),
    "xs.removeAt(P)": (xs, _v, p) => splices(xs, p, 1, 0),
    "xs.indexOf(V)": finds,
    "xs.slice(P)": (xs, _v, p) => takes(span(p, xs.length)),
    "xs.tail()": (xs) => takes(span(1, xs.length)),
    "xs.reverse()": (xs) => ({ ...takes(span(0, xs.length).reverse()), moves: true }),
    "xs.concat([8, 9])": joins,
    "xs.fill(V, P)": (xs, _v, p) => ({
      result: overwrites(xs, (at) => at >= p),
      replaced: span(p, xs.length),
    }),
    "xs.chunk(2)": (xs) => ({ ...scans(xs), result: where(xs, (_, at) => at % 2 === 0) }),
    "xs.flatten()": (xs) => takes(span(0, xs.length)),
    "xs.unique()": (xs) => keeps(xs, (x, at) => xs.indexOf(x) === at),
    "xs.sort()": (xs) => ({ ...takes(ordered(xs, 1)), moves: true }),
    "xs.toString()": scans,
    "xs.each(DOUBLE)": scans,
    "xs.flatMap(DOUBLE)": doubles,
    "xs * 2": doubles,
    "xs.findIndex(IS)": finds,
    "xs.some(IS)": finds,
    "xs.every(IS)": (xs, v) => stopsAt(xs, (x) => x !== v),
  },
};

const FUNCTIONS = {
  tea: { IS: "(x) => x == V", DOUBLE: "(x) => x * 2", SUM: "(a, b) => a + b" },
  ghost: {
    IS: "function (x) { return x == V }",
    DOUBLE: "function (x) { return x * 2 }",
    SUM: "function (a, b) { return a + b }",
  },
};

function expectedOf({ read = [], found = [], removed = [], replaced = [], after, result, moves }) {
  const outcome = (from) =>
    from && {
      from,
      added: where(from, (origin, at) => origin === null && !replaced.includes(at)),
      replaced,
      moved: where(from, (origin, at) => moves && origin !== null && origin !== at),
    };
  return [{ read, found, removed, changed: [] }, outcome(after), outcome(result)];
}

for (const [language, models] of Object.entries(MODELS)) {
  describe(`the marks of ${language}'s list operations`, () => {
    it("are modelled for every method", () => {
      const methods = reference[language].filter(
        ({ owner, kind }) => owner === "List" && kind === "method",
      );
      const forms = Object.keys(models).join();
      assert.deepEqual(
        methods.filter(({ name }) => !forms.includes(`xs.${name}(`)),
        [],
      );
    });

    for (const [form, model] of Object.entries(models)) {
      it(form, async () => {
        const { below } = randomSource(form.length);
        for (let round = 0; round < 4; round++) {
          const xs = span(0, 2 + below(6)).map(() => below(4));
          const [v, p] = [below(5), below(xs.length)];
          const code = form
            .replace(/IS|DOUBLE|SUM/, (name) => FUNCTIONS[language][name])
            .replaceAll("V", v)
            .replaceAll("P", p);
          const source = `${language === "tea" ? "var " : ""}xs = [${xs}];\n${code}`;
          const { marks, afterMarks, resultMarks, text } = await lastOperation(
            await record(source, { language }),
          );
          assert.deepEqual([marks, afterMarks, resultMarks], expectedOf(model(xs, v, p)), source);
          assert.equal(text, code);
        }
      });
    }
  });
}

describe("marks", () => {
  const marksOf = async (recording) => (await lastOperation(await recording)).marks;

  it("go by the language's equality, never by text", async () => {
    const pets =
      "class Pet { new() {} }\nvar rex = Pet.new()\nvar pets = [Pet.new(), rex, Pet.new()]";
    assert.deepEqual((await marksOf(tea(`${pets}\npets.count(rex)`))).found, [1]);
    assert.deepEqual((await marksOf(tea("[0.1 + 0.2, 0.3].count(0.3)"))).found, [1]);
    assert.deepEqual((await marksOf(tea("[0, -0].count(0)"))).found, [0, 1]);
    assert.deepEqual((await marksOf(tea("[{a: 1, b: 2}].count({b: 2, a: 1})"))).found, [0]);
    assert.deepEqual((await marksOf(tea("[1, nil].find((x) => false)"))).found, []);
  });

  it("show what callbacks changed", async () => {
    const each = "ps = [{n: 0}, {n: 1}, {n: 2}]\nps.each(function (p) { p.n = p.n * 10 })";
    assert.deepEqual((await marksOf(ghost(each))).changed, [1, 2]);
    const both = await lastOperation(await tea("var q = [1, 2]\nq.map((n) => q.add(n * 10).len)"));
    assert.deepEqual(
      [both.afterMarks.added, both.resultMarks.replaced],
      [
        [2, 3],
        [0, 1],
      ],
    );
  });

  it("come with the source's own words and the names of that moment", async () => {
    const absent = await lastOperation(await tea("var xs = [1]\nprint(5 not in xs)"));
    assert.deepEqual(
      [absent.op, absent.text, absent.result.text],
      ["not in", "5 not in xs", "true"],
    );
    const unequal = await lastOperation(await tea("var xs = [[1]]\nif xs != [[2]] { }"));
    assert.deepEqual([unequal.op, unequal.result.text], ["!=", "true"]);
    assert.equal((await lastOperation(await ghost("(1..9).chunk(3)"))).text, "(1..9).chunk(3)");
    const alias = await lastOperation(
      await tea("function f() { var a = [1]; var b = a; b.add(4) }\nf()"),
    );
    assert.deepEqual([alias.text, ...alias.names.map(({ name }) => name)], ["b.add(4)", "a", "b"]);
  });

  it("have a window on what happened, which can be moved", async () => {
    const million = "xs = 1..1000000\n";
    const search = await ghost(`${million}xs.indexOf(700001)`);
    const found = await lastOperation(search);
    assert.deepEqual([found.before.offset, found.marks.found], [699_950, [700_000]]);
    assert.deepEqual(
      (await lastOperation(search, { offset: 699_999, maxItems: 4 })).marks.read,
      [699_999, 700_000],
    );
    const filled = await lastOperation(await ghost(`${million}xs.fill(0, 500, 503)`));
    assert.deepEqual([filled.result.offset, filled.resultMarks.replaced], [450, [500, 501, 502]]);
    const sorted = await lastOperation(await ghost(`${million}xs[600] = 603\nxs.sort()`));
    assert.deepEqual(sorted.resultMarks.moved, [600, 601]);
    const rows = await lastOperation(await ghost("(1..400).chunk(2) + [1, 2]"));
    assert.equal(rows.result.items[99].items[1].text, "202");
  });
});
