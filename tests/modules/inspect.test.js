// What a recording says of each function of steep:lists, from which the playground draws it.
import assert from "node:assert/strict";
import { it } from "node:test";
import { reference } from "steep-lang/reference";
import { ghost, lastOperation, tea } from "../debug/support.js";
import { LANGUAGES } from "./support.js";

const BIG = "function (x) { return x > 4 }";
const SAME = "function (x) { return x }";
const ADD = "function (t, x) { return t + x }";
const ALL = [0, 1, 2, 3, 4];

/** For the list 5, 2, 8, 2, 7: the other arguments, and what the operation must say. */
const FACTS = {
  sum: [SAME, { effect: "scan", callCount: 5 }],
  mean: ["", { read: ALL }],
  min: ["", { effect: "choose", chosen: 1, found: [1] }],
  max: [SAME, { found: [2], callCount: 5 }],
  sortBy: [`${SAME}, true`, { effect: "sort", from: [2, 4, 0, 1, 3], found: [] }],
  top: ["2", { from: [2, 4], found: [2, 4] }],
  groupBy: [SAME, { effect: "group", groups: [0, 1, 2, 1, 3], callCount: 5 }],
  countBy: ["", { groups: [0, 1, 2, 1, 3] }],
  indexBy: [BIG, { groups: [0, 1, 0, 1, 0] }],
  partition: ["function (x) { return x < 4 }", { groups: [1, 0, 1, 0, 1] }],
  unique: [BIG, { effect: "pick", from: [0, 1], found: [0, 1] }],
  intersect: ["[2, 7]", { from: [1, 3, 4] }],
  without: ["[2, 7]", { from: [0, 2] }],
  zip: ["[1, 2]", { effect: "zip", from: [0, 1], read: [0, 1] }],
  enumerate: ["", { from: ALL }],
  take: ["2", { effect: "slice", from: [0, 1] }],
  drop: ["3", { from: [3, 4] }],
  takeWhile: [BIG, { from: [0], callCount: 2 }],
  dropWhile: [BIG, { from: [1, 2, 3, 4] }],
  chunk: ["2", { effect: "chunk", from: [0, 2, 4] }],
  windows: ["3", { from: [0, 1, 2] }],
  fold: [`0, ${ADD}`, { callCount: 5 }],
  scan: [`0, ${ADD}`, { effect: "transform", from: ALL }],
  flatMap: ["function (x) { return x > 6 ? [x, x] : [] }", { from: [2, 2, 4, 4] }],
  some: [BIG, { found: [0], read: [0] }],
  every: [BIG, { found: [1], read: [0, 1] }],
  findIndex: ["function (x) { return x > 6 }", { found: [2] }],
  search: [`3, function (x) { return 0 }`, { effect: "bisect", chosen: 5, callCount: 2, read: [] }],
  filled: [undefined, { effect: "create" }, "filled(2, 0)"],
  generate: [undefined, { effect: "create", callCount: 3 }, `generate(3, ${SAME})`],
  pop: ["", { effect: "splice", removed: [4] }],
};

for (const [language, record] of Object.entries({ tea, ghost })) {
  it(`each function of steep:lists is an operation that explains itself in ${language}`, async () => {
    const rows = reference[language].filter(({ owner }) => owner === "steep:lists");
    for (const { name } of rows) {
      const [others, facts, call = `${name}([5, 2, 8, 2, 7]${others && `, ${others}`})`] =
        FACTS[name];
      const operation = await lastOperation(await record(`${LANGUAGES[language].start}\n${call}`));
      const said = { ...operation, ...operation.marks, from: operation.resultMarks?.from };
      const asked = Object.fromEntries(Object.keys(facts).map((key) => [key, said[key]]));
      assert.deepEqual([operation.op, asked], [name, facts]);
    }
  });
}
