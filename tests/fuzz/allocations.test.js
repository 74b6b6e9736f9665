// Every allocation of every script case may be refused: see refuse_allocations.c.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";
import { scale, testingBuild } from "../differential/settings.js";
import { scriptCases } from "./seeds.js";

for (const language of ["tea", "ghost"]) {
  it(`${language} cases survive each refused allocation`, (context) => {
    const cases = scriptCases(language);
    const { status, stdout, stderr } = spawnSync(
      join(testingBuild, "tests/fuzz/refuse_allocations"),
      [String(Math.ceil(60 * scale)), ...cases],
      { encoding: "utf8" },
    );
    assert.equal(status, 0, stderr.slice(stderr.lastIndexOf("tests/cases")));
    assert.ok(Number(stdout) > cases.length * 10);
    context.diagnostic(`${stdout.trim()} allocations refused in ${cases.length} scripts`);
  });
}
