// Each function of steep:lists against a JavaScript model, on seeded random lists.
import assert from "node:assert/strict";
import { it } from "node:test";
import { reference } from "steep-lang/reference";
import { seeds } from "../differential/settings.js";
import { randomSource } from "../lists/generator.js";
import { check, LANGUAGES, literal, table, toJson } from "./support.js";

function compare(one, other) {
  if (!Array.isArray(one)) return one < other ? -1 : one > other ? 1 : 0;
  const differences = one.slice(0, other.length).map((part, at) => compare(part, other[at]));
  return differences.find(Boolean) ?? one.length - other.length;
}

const same = (item) => item;
const total = (xs, key = same) => xs.reduce((sum, x) => sum + key(x), 0);
const sorted = (xs, key, sign) => xs.toSorted((a, b) => sign * compare(key(a), key(b)));
const has = (xs, item) => xs.some((x) => toJson(x) === toJson(item));
const prefix = (xs, test) => (xs.every(test) ? xs.length : xs.findIndex((x) => !test(x)));
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const groups = (xs, key, take) =>
  new Map(
    xs
      .map((x) => key(x))
      .map((name, _, names) => [name, take(xs.filter((_, at) => names[at] === name))]),
  );

function totals(xs, seed, combine) {
  let sum = seed;
  return xs.map((x) => {
    sum = combine(sum, x);
    return sum;
  });
}

/** The kinds of argument that each function takes, and its model. `?` marks an optional one. */
const MODELS = {
  sum: ["xs amount?", total],
  mean: ["xs amount?", (xs, key) => (xs.length ? total(xs, key) / xs.length : null)],
  min: ["xs order?", (xs, key = same) => sorted(xs, key, 1)[0] ?? null],
  max: ["xs order?", (xs, key = same) => sorted(xs, key, -1)[0] ?? null],
  sortBy: ["xs order flag?", (xs, key, descends) => sorted(xs, key, descends ? -1 : 1)],
  top: ["xs count order?", (xs, count, key = same) => sorted(xs, key, -1).slice(0, count)],
  groupBy: ["xs name", (xs, key) => groups(xs, key, same)],
  countBy: ["xs name?", (xs, key = same) => groups(xs, key, (items) => items.length)],
  indexBy: ["xs name", (xs, key) => groups(xs, key, (items) => items.at(-1))],
  partition: ["xs test", (xs, test) => [xs.filter(test), xs.filter((x) => !test(x))]],
  unique: [
    "xs order?",
    (xs, key = same) => [
      ...groups(
        xs,
        (x) => toJson(key(x)),
        ([x]) => x,
      ).values(),
    ],
  ],
  intersect: ["xs ys", (xs, ys) => xs.filter((x) => has(ys, x))],
  without: ["xs ys", (xs, ys) => xs.filter((x) => !has(ys, x))],
  zip: [
    "xs ys xs?",
    (...all) => times(Math.min(...all.map((xs) => xs.length)), (at) => all.map((xs) => xs[at])),
  ],
  enumerate: ["xs", (xs) => [...xs.entries()]],
  take: ["xs count", (xs, count) => xs.slice(0, count)],
  drop: ["xs count", (xs, count) => xs.slice(count)],
  takeWhile: ["xs test", (xs, test) => xs.slice(0, prefix(xs, test))],
  dropWhile: ["xs test", (xs, test) => xs.slice(prefix(xs, test))],
  chunk: [
    "xs size",
    (xs, size) => times(Math.ceil(xs.length / size), (at) => xs.slice(at * size, at * size + size)),
  ],
  windows: ["xs size", (xs, size) => times(xs.length - size + 1, (at) => xs.slice(at, at + size))],
  fold: ["xs count combine", (xs, seed, combine) => totals(xs, seed, combine).at(-1) ?? seed],
  scan: ["xs count combine", totals],
  flatMap: ["xs order", (xs, transform) => xs.flatMap(transform)],
  some: ["xs test", (xs, test) => xs.some(test)],
  every: ["xs test", (xs, test) => xs.every(test)],
  findIndex: ["xs test", (xs, test) => xs.findIndex(test)],
  search: [
    "rising count position?",
    (xs, value, key = same) => xs.filter((x) => key(x) < value).length,
  ],
  filled: ["count ys", (count, value) => times(count, () => value)],
  generate: ["count position", times],
  pop: ["xs", (xs) => xs.pop() ?? null],
};

/** Each of these is an expression of JavaScript, Tea and Ghost. N is the item's number. */
const CALLBACKS = {
  amount: ["N", "N * 0.1", "N * N + 1"],
  order: [
    "N",
    "1 - N",
    "N > 3 ? 1 : 0",
    "[N > 3 ? 1 : 0, N]",
    "N > 3 ? [1] : [1, N]",
    "WORD",
    "[WORD, N]",
  ],
  name: ["N", "N > 3", "WORD"],
  test: ["N > 3", "N < 990", "N > 990", "N", "N > 3 ? WORD : ''"],
  combine: ["t + N", "t * 0.5 + N", "N > 3 ? t + N : t", "N > t ? N : t", "t", "N"],
  position: ["x", "x * 2 + 1"],
};

function randomCases(language, seed) {
  const { below, pick } = randomSource(seed * 104729);
  const { declare, isTrue, append } = LANGUAGES[language];
  return Object.entries(MODELS).map(([name, [kinds, model]]) => {
    const parameters = kinds.split(" ").filter((kind) => !kind.endsWith("?") || below(3));
    const needsNumbers = parameters.length < kinds.split(" ").length;
    const usesRecords = !needsNumbers && below(2);
    const [range, scale] = [pick([4, 12, 1000]), pick([1, 1, 0.25])];
    const number = () => (below(range) - 1) * scale;
    const item = () =>
      usesRecords ? { n: number(), word: pick(["b", "a", "ab", "", "é"]) } : number();
    const list = (make) => times(pick([0, 1, 2, 9, 64, 200]), make);
    const data = { xs: list(item), ys: list(item), rising: list(number).sort(compare) };

    function callback(kind) {
      const body = pick(CALLBACKS[kind])
        .replaceAll("WORD", usesRecords ? "x.word" : "(N > 1 ? 'yes' : 'no')")
        .replaceAll("N", usesRecords ? "x.n" : "x");
      const head = kind === "combine" ? "t, x" : "x";
      const run = new Function(head, `return ${body}`);
      // A callback with an effect cannot be run in blocks.
      const code = `function (${head}) { ${below(3) ? "" : `seen.${append}(x);`} return ${body} }`;
      return [code, kind === "test" ? (x) => isTrue(run(x)) : run];
    }
    function argument(kind) {
      if (kind in data) return [kind, data[kind]];
      if (kind in CALLBACKS) return callback(kind);
      const value =
        kind === "flag" ? below(2) > 0 : pick([0, 1, 2, 3, 70, 300]) + (kind === "size");
      return [`${value}`, value];
    }
    const given = parameters.map((kind) => argument(kind.replace("?", "")));
    const setUp = Object.entries({ ...data, seen: [] })
      .map(([variable, value]) => `${declare}${variable} = ${literal(value)}`)
      .join("; ");
    const result = model(...given.map(([, value]) => value));
    const code = `[${name}(${given.map(([text]) => text)}), xs]`;
    return { setUp, code, gives: toJson([result, data.xs]) };
  });
}

const ITEM = "function (x) { return x }";
const FIRST = "function (x) { return x[0] }";

const EDGES = [
  ["[sum([]), mean([]), min([]), max([]), pop([]), top([], 3)]", "[0,null,null,null,null,[]]"],
  ["[take([1, 2], 1.9), drop([1, 2], 1e300), windows([1], 1e300)]", "[[1],[],[]]"],
  ["sum(generate(200, function (i) { return i == 70 ? 0.5 : 1e12 + i }))", "199000000019830.5"],
  ["sum(generate(200, function (i) { return i * 1e13 }))", "199000000000000000"],
  ['countBy(["a", "A", "b"], lower)', '{"a":2,"b":1}'],
  ['sum(["1", " 2.5"], number)', "3.5"],
  ['unique([1, "1", [1], [1], {a: 1}, {a: 1}, 0, -0])', '[1,"1",[1],{"a":1},0]'],
  ['without(["tea", "pot", nil], ["t" + "ea"])', '["pot",null]'],
  [`sortBy([[1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 2, 3, 4, 5, 6, 7, 8, 0]], ${ITEM})[0][8]`, "0"],
  [
    '[search(["a", "c"], "b"), search([[1, 2], [1, 4]], [1, 3]), sortBy([2, 1], nil)]',
    "[1,1,[1,2]]",
  ],
  [
    "[min([NAN, 2, 1, NAN]), drop(top([1, NAN, 2], 3), 1), take(unique([NAN, NAN, 3]), 0)]",
    "[1,[2,1],[]]",
  ],
  ['scan(["a", "b"], "", function (t, x) { return t + x })', '["a","ab"]'],
  ['sum([1, "2"])', /sum needs numbers, but got a value of type string at index 1/],
  ["mean([1, 2], function (x) { return nil })", /mean needs numbers.* at index 0/],
  ['max([1, "2"])', /cannot put keys of type string and number in order/],
  ["min([true])", /cannot put keys of type bool/],
  [`sortBy([[1], ["a"]], ${ITEM})`, /cannot put keys of type/],
  [`sortBy([[1], 2], ${ITEM})`, /cannot put keys of type/],
  [`groupBy([[nil]], ${FIRST})`, /Map index is nil|cannot index a map with null/],
  ["take([1], -1)", /take needs a count of at least 0, not -1/],
  ["chunk([1], 0.5)", /chunk needs a size of at least 1, not 0.5/],
  ["filled(NAN, 1)", /filled needs a count of at least 0/],
  ["filled(1e10, 1)", /2147483647/],
  ["zip([1], [2], 3)", /rgument 3/],
  ['sum([1], "price")', /rgument 2/],
];

/** A callback that empties the list must not upset which key goes with which item. */
const MEDDLING = [
  ["sortBy(xs, function (x) { pop(xs); return x })", "[1,2,3]"],
  ["groupBy(xs, function (x) { xs[0] = 9; return x > 1 })", '{"true":[3,2],"false":[1]}'],
  ["takeWhile(xs, function (x) { pop(xs); return true })", "[3]"],
  ["search(xs, 9, function (x) { pop(xs); pop(xs); return x })", "1"],
];

const OWN = {
  tea: [["countBy([[1, 2], [3], [1, 2]]).values", "[2,1]"]],
  ghost: [
    ["sum([9007199254740992, 1, 2])", "9007199254740995"],
    ["sum(filled(128, 9007199254740993))", "1152921504606847104"],
    [
      "scan([1, 1], 9007199254740992, function (t, x) { return t + x })",
      "[9007199254740993,9007199254740994]",
    ],
    ["max([9007199254740992, 9007199254740993, 5])", "9007199254740993"],
    [
      "sortBy([9007199254740993, 9007199254740992, 5], nil)",
      "[5,9007199254740992,9007199254740993]",
    ],
    [
      "countBy([9007199254740993, 9007199254740992, 9007199254740993])",
      '{"9007199254740993":2,"9007199254740992":1}',
    ],
    ["intersect([9007199254740993, 9007199254740992], [9007199254740993])", "[9007199254740993]"],
    ["countBy([NAN, 1, -NAN]).values()", "[2,1]"],
  ],
};

for (const language of ["tea", "ghost"]) {
  it(`steep:lists agrees with its model in ${language}`, async () => {
    const rows = reference[language].filter(({ owner }) => owner === "steep:lists");
    assert.deepEqual(
      Object.keys(MODELS),
      rows.map(({ name }) => name),
    );
    await check(
      language,
      [...seeds(30)].flatMap((seed) => randomCases(language, seed)),
    );
  });

  it(`steep:lists handles edges and bad input in ${language}`, async () => {
    const setUp = `${LANGUAGES[language].declare}xs = [3, 1, 2]`;
    const rows = [...EDGES, ...OWN[language], ...MEDDLING].map(([code, outcome]) => [
      code.replaceAll("NAN", "(1e308 * 10 - 1e308 * 10)"),
      outcome,
    ]);
    await check(
      language,
      table(language, rows).map((each) => ({ ...each, setUp })),
    );
  });
}
