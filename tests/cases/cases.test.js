// Every case in this folder, in every build.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { describe, it } from "node:test";
import { root } from "../../scripts/commands.js";
import { command, onlyWasm, releaseBuild, testingBuild } from "../builds.js";
import { EAGER } from "../differential/engines.js";
import { findCases, findFault } from "./runner/case.js";
import { casesFor, libraryTarget, nativeTarget, skipReason, wasmTarget } from "./runner/targets.js";

const folder = join(root, "tests/cases");
const testing = join(testingBuild, "steep");

const targets = {
  natively: nativeTarget(command),
  "in wasm": wasmTarget(),
  "with optimisations off": nativeTarget(testing, { STEEP_OPTIMIZE: "0" }),
  "under collector stress": nativeTarget(testing, { STEEP_STRESS: "1" }),
  "under stress that leaves some objects young": nativeTarget(testing, { STEEP_STRESS: "5" }),
  "with a full collection under way": nativeTarget(testing, {
    STEEP_STRESS: "5",
    STEEP_SLICE: "64",
  }),
  "with each object apart": nativeTarget(testing, { STEEP_ISOLATE: "1" }),
  "optimised at the first chance": nativeTarget(testing, EAGER),
  "optimised, with guards failing": nativeTarget(testing, { ...EAGER, STEEP_EXITS: "7" }),
  "optimised, under stress": nativeTarget(testing, { ...EAGER, STEEP_STRESS: "5" }),
  "as C hosts": libraryTarget(join(releaseBuild, "libsteep.a")),
};

const cases = findCases(folder);
for (const [manner, target] of Object.entries(targets)) {
  const skip = target.name === "wasm" && onlyWasm;
  describe(`cases run ${manner}`, { skip, concurrency: availableParallelism() }, () => {
    for (const testCase of casesFor(target, cases)) {
      it(relative(folder, testCase.path), { skip: skipReason(target, testCase) }, async () => {
        const fault = findFault(testCase, await target.run(testCase));
        assert.ok(!fault, fault);
      });
    }
  });
}
