// The parts of the C library that the wasm module has its own versions of.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { failure, ghost, memorySize, ownModule, tea } from "./support.js";

describe("the module's mathematics", async () => {
  const steep = await ghost();
  steep.eval(`import "ghost:math"
    function pow(x, y) { return math.pow(x, y) }
    function remainder(x, y) { return math.remainder(x, y) }
    function logGamma(x) { return math.logGamma(x) }
    function reread(text) { return text.toNumber() }`);
  const [pow, remainder, logGamma, reread] = ["pow", "remainder", "logGamma", "reread"].map(
    (name) => steep.get(name),
  );

  it("gives whole powers exactly", () => {
    for (let n = -300; n <= 308; n++) {
      // 1e23 lies half-way between two doubles, and C's pow takes the other one.
      if (n !== 23) assert.equal(pow(10, n), Number(`1e${n}`), `10 ** ${n}`);
    }
    for (let n = 0; n < 600; n++) assert.equal(pow(-3, n), Number((-3n) ** BigInt(n)));
    assert.deepEqual(
      [pow(2, -1074), pow(2, 1024), pow(1e300, -2), pow(4, 0.5)],
      [5e-324, Infinity, 0, 2],
    );
  });

  it("follows C where JavaScript's powers differ", () => {
    assert.deepEqual([pow(1, NaN), pow(-1, Infinity), pow(NaN, 0), pow(-8, 1 / 3)], [1, 1, 1, NaN]);
  });

  it("rounds a remainder's quotient to even", () => {
    const pairs = [
      [5, 2],
      [7, 2],
      [-7, 2],
      [8, -3],
      [-4, 2],
      [1, Infinity],
      [Infinity, 1],
    ];
    assert.deepEqual(
      pairs.map((pair) => remainder(...pair)),
      [1, -1, 1, -1, -0, 1, NaN],
    );
  });

  it("has the logarithm of gamma on both sides of each range", () => {
    let sum = 0;
    for (let n = 1; n < 400; sum += Math.log(n++))
      assert.ok(Math.abs(logGamma(n) - sum) <= sum * 1e-14, `${n}`);
    // Gamma(1/2 + n) * Gamma(1/2 - n) is pi, but for its sign.
    for (const n of [0, 3, 200])
      assert.ok(Math.abs(logGamma(0.5 + n) + logGamma(0.5 - n) - Math.log(Math.PI)) < 1e-12);
    assert.deepEqual(
      [0, -2, Infinity].map((x) => logGamma(x)),
      [Infinity, Infinity, Infinity],
    );
  });

  it("reads numbers of many digits exactly", () => {
    const texts = fc
      .tuple(fc.bigInt(1n, 10n ** 19n), fc.integer({ min: -30, max: 30 }))
      .map((parts) => parts.join("e"));
    fc.assert(
      fc.property(texts, (text) => reread(text) === Number(text)),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("the module's memory", () => {
  it("keeps the contents of lists and strings that grow, move and die in any order", async () => {
    const steep = await tea({ limits: { memoryBytes: 24 << 20 } });
    steep.eval(`
      var lists = [...0..40].map((i) => []), texts = [...0..40].map((i) => "")
      function change(slot, count) {
        if count == 0 { lists[slot] = []; texts[slot] = "" }
        for i in 0..count { lists[slot].add(lists[slot].len + slot) }
        texts[slot] = texts[slot] + tostring(slot % 10).repeat(count)
      }`);
    const lengths = Array(40).fill(0);
    const count = fc.oneof(fc.constant(0), fc.nat(300), fc.nat(20_000));
    for (const [slot, added] of fc.sample(fc.tuple(fc.nat(39), count), {
      seed: 2,
      numRuns: 3000,
    })) {
      steep.call("change", [slot, added]);
      lengths[slot] = added && lengths[slot] + added;
    }
    assert.deepEqual(
      steep.get("lists"),
      lengths.map((length, slot) => Array.from({ length }, (_, i) => i + slot)),
    );
    assert.deepEqual(
      steep.get("texts"),
      lengths.map((length, slot) => `${slot % 10}`.repeat(length)),
    );
  });

  it("grows by less than twice the cap, even for a script that leaves holes on purpose", async () => {
    const memoryBytes = 40 << 20;
    const steep = await tea({ limits: { memoryBytes }, wasm: ownModule() });
    const before = memorySize(steep);
    const source = `
      var pins = [], size = 2000
      while {
        var all = []
        for i in 0..(3e7 / size) { all.add("x".repeat(size)) }
        for i in 0..all.len..8 { pins.add(all[i]) }
        all = nil; gc(); size *= 8
      }`;
    failure("memory", () => steep.eval(source));
    assert.ok(memorySize(steep) - before < 2 * memoryBytes);
  });
});
