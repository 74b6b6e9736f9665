// The incremental collector, with a slice at every chance and at several other rates. The testing
// build checks the heap at each slice, and the script checks its own data.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, it } from "node:test";
import { testingBuild } from "../builds.js";

const script = join(import.meta.dirname, "collector.tea");

const manners = {
  interpreted: {},
  "with each object apart": { STEEP_ISOLATE: 1 },
  optimised: { STEEP_EVALUATE: 1, STEEP_EAGER: 1 },
};

// How many chances pass between collections, and the bytes in a slice, of which 0 means no slices.
const rates = [
  [1, 200],
  [3, 40],
  [17, 600],
  [53, 2000],
  [13, 0],
];

for (const [manner, switches] of Object.entries(manners)) {
  describe(`objects that move about in big lists and maps, ${manner}`, () => {
    for (const [STEEP_STRESS, STEEP_SLICE] of rates) {
      it(`survive a slice of ${STEEP_SLICE} bytes at one chance in ${STEEP_STRESS}`, () => {
        const env = { ...process.env, STEEP_ISOLATE: 0, ...switches, STEEP_STRESS, STEEP_SLICE };
        const output = execFileSync(join(testingBuild, "steep"), [script], { env });
        assert.equal(`${output}`, "whole\n");
      });
    }
  });
}
