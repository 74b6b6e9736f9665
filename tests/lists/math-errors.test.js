// A Ghost case ends at its first error, so the many that ghost:math has are listed here.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";

const ERRORS = {
  value: `sqrt("4") | sqrt([1, null]) | add([1], [[1], [2, 3]]) | divide(1, [0]) | mod(1, 0)
    | clamp(1, 2, 0) | pow([1, 2], [1, 2, 3]) | sum([]) | median([[]]) | cumulativeSum([])
    | sampleVariance(1) | lcm(1e18, 999) | gcd(math.nan) | quantile([1], 1.5) | percentile([1], -1)
    | factorial(-1) | combinations(2, 3) | permutations(2, -1) | randomInt(0) | randomInt(3, 2)
    | arange(0, 1, 0) | linspace(0, 1, -1) | zeros(-1) | ones(1, -1) | identity(-1) | zeros(1e12)
    | zeros(1e6, 1e6) | arange(1e18) | reshape(1..5, 2, -1) | reshape(1..4, -1, -1) | reshape([1], -1, 0)
    | dot([1], [1, 2]) | dot([[1, 2]], [[1, 2]]) | cross([1], [1]) | cross([1, 2], [1, 2, 3])
    | norm([1], 0) | normalize([0, 0]) | distance(1, 2, 3) | distance([]) | angle(1, 2)
    | inverse([[1, 2], [2, 4]]) | solve([[1]], [1, 2]) | solve([[1]], [[1], [2]])`,
  argument: `sqrt() | pow(1) | round(1, [1]) | log(1, "2") | sum() | max(1, null) | sort([1], 1)
    | factorial([1]) | full(1) | shape(1) | transpose([]) | transpose([[1], [2, 3]]) | dot([[]], [1])
    | dot([1, [2]], [1]) | trace([1]) | determinant([[1, 2]]) | inverse([["1"]]) | outer([[1]], [1])`,
};

describe("the errors of ghost:math", () => {
  for (const [category, calls] of Object.entries(ERRORS)) {
    it(`include these ${category} errors`, async () => {
      const steep = await createSteep({ language: "ghost" });
      steep.eval('import "ghost:math"');
      for (const call of calls.split("|")) {
        assert.throws(() => steep.eval(`math.${call.trim()}`), { category }, call);
      }
    });
  }
});
