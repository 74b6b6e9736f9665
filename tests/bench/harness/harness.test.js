// The figures are only worth reading if the harness notices wrong answers and divides correctly.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { measureRow, sameAnswer } from "./compare.js";
import { report } from "./report.js";

const engines = [
  { name: "steep", role: "steep" },
  { name: "slow", role: "peer" },
  { name: "quick", role: "peer" },
  { name: "jit", role: "limit" },
];

const rowOf = (name, times, answers = []) => ({
  name,
  measure(engine) {
    const at = engines.indexOf(engine);
    return times[at] && { ms: times[at], answer: answers[at] ?? 1 };
  },
});

describe("the benchmark harness", () => {
  it("compares answers by value, not by spelling", () => {
    assert.ok(sameAnswer("3.0\tok\n", "3 ok"));
    assert.ok(sameAnswer("0.33333333333333", 1 / 3));
    assert.ok(!sameAnswer("360016799940", "360016799941"));
    assert.ok(!sameAnswer("0", ""));
    assert.ok(!sameAnswer("1 true", "1 false"));
  });

  it("reports an engine that disagrees, and drops its time", async () => {
    const { results, failures } = await measureRow(rowOf("sum", [1, 2, 3], [5, 5, 6]), engines, 2);
    assert.deepEqual(failures, ["sum on quick: the answer is 6, but on steep it is 5"]);
    assert.deepEqual([...results.keys()], engines.slice(0, 2));
  });

  it("takes geometric means against the best peer that ran each row", async () => {
    const rows = [
      await measureRow(rowOf("one", [10, 80, 20, 5]), engines, 1),
      await measureRow(rowOf("two", [10, 80, undefined, 5]), engines, 1),
    ];
    const text = report({ title: "Test", engines, rounds: 1, rows }).replace(/ +/g, " ");
    assert.ok(text.includes("| two | 10.0 | 80.0 | – | 5.00 | 8.00x |"), text);
    const means = "| 4.00x (2.00x) | 8.00x (8.00x) | 2.00x (2.00x) | 0.500x (0.500x) |";
    assert.ok(text.includes(`| steep ${means}`), text);
  });

  it("keeps the best first run and the best warm run apart", async () => {
    const pair = [engines[0], engines[3]];
    const runs = [
      [20, 8],
      [10, 4],
      [25, 5],
      [12, 6],
    ].map(([ms, warmMs]) => ({ ms, warmMs, answer: 1 }));
    const rows = [await measureRow({ name: "one", measure: () => runs.shift() }, pair, 2)];
    const text = report({ title: "Test", engines: pair, rounds: 2, rows }).replace(/ +/g, " ");
    assert.ok(text.includes("| one | 20.0 | 10.0 | 0.500x | 5.00 | 4.00 | 0.800x |"), text);
    assert.ok(text.includes("| steep, warm | 0.800x (0.800x) |"), text);
  });
});
