// Usage: node scripts/test.js FOLDER
//
// Runs every *.test.js under the folder. Node 20's own search takes no pattern, and would run
// helpers and benchmarks too.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run, stop } from "./commands.js";

const folder = process.argv[2];
const files = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.js"))
  .map((name) => join(folder, name));
if (files.length === 0) stop(`no tests under ${folder}`);

const options = ["--test-reporter=spec", `--test-concurrency=${availableParallelism()}`];
run(process.execPath, ["--test", ...options, ...files], { stdio: "inherit" });
