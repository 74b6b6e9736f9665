// The cases on lists, traced natively: each still passes, and sends the events that it does in wasm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { it } from "node:test";
import { run } from "steep-lang";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";
import { findCases, findFault } from "../cases/runner/case.js";
import { nativeTarget } from "../cases/runner/targets.js";

const target = nativeTarget(join(testingBuild, "steep_traced"));
const FOLDERS = ["tea/list", "tea/engine", "tea/expressions", "ghost/list", "ghost/collections"];

/** Spans and identities are left to the package's own tests. */
const gist = ({ op, seq, parent, from, before, result, error, calls }) => [
  op,
  seq,
  parent,
  from,
  before?.text,
  before?.offset,
  result?.length,
  error,
  calls?.length,
];

for (const testCase of FOLDERS.flatMap((name) => findCases(join(root, "tests/cases", name)))) {
  if (testCase.skips.stress) continue;
  it(relative(root, testCase.path), async () => {
    const outcome = await target.run(testCase);
    const stderr = outcome.stderr.replace(/^event .*\n/gm, "");
    const fault = findFault(testCase, { ...outcome, stderr });
    assert.ok(!fault, fault);

    const events = [];
    const trace = { onEvent: (event) => events.push(event), maxEvents: 300, maxItems: 6 };
    const source = readFileSync(testCase.path, "utf8");
    await run(source, { language: testCase.language, trace }).catch(() => {});
    const native = [...outcome.stderr.matchAll(/^event (.*)$/gm)].map(([, text]) =>
      JSON.parse(text),
    );
    assert.deepEqual(native.map(gist), events.map(gist));
  });
}
