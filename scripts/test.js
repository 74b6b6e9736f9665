// Usage: node scripts/test.js FOLDER...
//
// Runs every *.test.js under the folders. Node 20's own search takes no pattern, and would run
// helpers and benchmarks too.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run, stop } from "./commands.js";

/** @param {string} folder */
function testsUnder(folder) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  const tests = names.filter((name) => name.endsWith(".test.js"));
  if (tests.length === 0) stop(`no tests under ${folder}`);
  return tests.map((name) => join(folder, name));
}

const files = process.argv.slice(2).flatMap(testsUnder);
if (files.length === 0) stop("name one or more folders of tests");

const options = ["--test-reporter=spec", `--test-concurrency=${availableParallelism()}`];
run(process.execPath, ["--test", ...options, ...files], { stdio: "inherit" });
