// The C tests, each in all the runs that CMakeLists.txt gives it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { it } from "node:test";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";

for (const file of readdirSync(join(root, "tests/c")).filter((name) => name.endsWith(".c"))) {
  it(`${file} passes`, () => {
    const options = ["--no-tests=error", "--output-on-failure", "-R", `^${basename(file, ".c")}`];
    const { status, stdout } = spawnSync("ctest", options, { cwd: testingBuild, encoding: "utf8" });
    assert.equal(status, 0, stdout);
  });
}
