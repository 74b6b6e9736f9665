// Cases recorded natively: each still passes, and has the moments that it does in wasm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { it } from "node:test";
import { record } from "steep-lang/debug";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";
import { findCases, findFault } from "../cases/runner/case.js";
import { nativeTarget } from "../cases/runner/targets.js";

const command = join(testingBuild, "steep_recorded");
const targets = [nativeTarget(command), nativeTarget(command, { STEEP_OPTIMIZE: "0" })];
const FOLDERS = ["tea/list", "tea/functions", "tea/classes", "ghost/list", "ghost/functions"];
const REPORT = /^(moment|length|operations|writes) (.*)\n/gm;

const gist = ({ line, frames, pointers }) => ({
  line,
  frames: frames.map(({ name, variables }) => [
    name,
    variables.map((variable) => `${variable.name} ${variable.value.type} ${variable.value.length}`),
  ]),
  pointers: pointers.map(({ name, position }) => [name, position]),
});

for (const testCase of FOLDERS.flatMap((name) => findCases(join(root, "tests/cases", name)))) {
  if (testCase.skips.stress) continue;
  it(relative(root, testCase.path), async () => {
    const recording = await record(readFileSync(testCase.path, "utf8"), {
      language: testCase.language,
    });
    for (const target of targets) {
      const outcome = await target.run(testCase);
      const fault = findFault(testCase, { ...outcome, stderr: outcome.stderr.replace(REPORT, "") });
      assert.ok(!fault, fault);
      const reported = (label) =>
        [...outcome.stderr.matchAll(REPORT)]
          .filter((match) => match[1] === label)
          .map((match) => JSON.parse(match[2]));

      assert.deepEqual(reported("length"), [recording.length]);
      assert.deepEqual(reported("operations"), [await recording.count({ kind: "operation" })]);
      assert.ok(!reported("writes").includes(0), "whatever has a value has been written");
      for (const [index, native] of reported("moment").entries()) {
        const moment = await recording.at(index, { maxItems: 6, offset: 0, resultOffset: 0 });
        assert.deepEqual(gist(native), gist(moment), `moment ${index}`);
        if (moment.kind === "operation") {
          const [{ op, holders }] = await recording.summarize([index]);
          assert.deepEqual([native.brief.op, native.brief.holders], [op, holders]);
        }
        if (native.operation) assert.deepEqual(native.operation.marks, moment.operation.marks);
      }
    }
  });
}
