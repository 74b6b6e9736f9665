// The C tests of the testing build, which CTest can also run in a build with sanitizers.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { it } from "node:test";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";

for (const file of readdirSync(join(root, "tests/c")).filter((name) => name.endsWith(".c"))) {
  it(`${file} passes, also under collector stress`, () => {
    const options = ["--no-tests=error", "--output-on-failure", "-R", `^${basename(file, ".c")}`];
    execFileSync("ctest", options, { cwd: testingBuild, encoding: "utf8" });
  });
}
