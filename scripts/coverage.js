// Usage: node scripts/coverage.js [--no-run] [--missed PATH]
//
// Runs the native tests on build-coverage/, and fails unless they reach enough of core/. With
// --missed it lists what they do not reach in the files under that path.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { log, root, run, stop } from "./commands.js";

const GOALS = { lines: 95, branches: 90 };
const SUITES = ["cli", "engine", "ghost", "library", "lists", "modules", "services", "tea"];
const OPTIMIZER_TESTS = ["bounds", "ir", "optimizer", "scenarios"].map(
  (name) => `tests/differential/${name}.test.js`,
);

const build = join(root, "build-coverage");
const steep = join(build, "steep");

/** @param {string} extension */
const built = (extension) =>
  readdirSync(build, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(build, name));

function runTests() {
  for (const counts of built(".gcda")) rmSync(counts);
  const optimized = { STEEP_EVALUATE: "1", STEEP_EAGER: "1" };
  for (const setting of [{}, { STEEP_OPTIMIZE: "0" }, { STEEP_STRESS: "1" }, optimized]) {
    log(`Cases, with ${JSON.stringify(setting)}`);
    const env = { ...process.env, ...setting };
    run(process.execPath, ["tests/cases/run.js", "--native", steep, "tests/cases"], { env });
  }
  run("ctest", ["--output-on-failure"], { cwd: build });
  const env = { ...process.env, STEEP_BUILD: build };
  for (const suite of SUITES) run(process.execPath, ["scripts/test.js", `tests/${suite}`], { env });
  run(process.execPath, ["--test", ...OPTIMIZER_TESTS], { env });
}

/** @typedef {{ ran: boolean, taken: boolean[] }} Line */

/**
 * The numbers of the lines that assertions take up. Their branches are left out, since a test that
 * passes can take only one way.
 * @param {string} path
 */
function assertingLines(path) {
  const numbers = new Set();
  let isInside = false;
  for (const [index, text] of readFileSync(join(root, path), "utf8").split("\n").entries()) {
    isInside ||= /^\s*ASSERT\(/.test(text);
    if (isInside) numbers.add(index + 1);
    isInside &&= !text.includes(";");
  }
  return numbers;
}

/** A header's lines are in many objects, and count as reached if they are in any. */
function readCounts() {
  /** @type {Map<string, Map<number, Line>>} */
  const files = new Map();
  const options = ["--json-format", "--stdout", "--branch-probabilities"];
  const output = execFileSync("gcov", [...options, ...built(".c.gcno")], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: ["ignore", "pipe", "ignore"],
  });
  for (const object of output.trim().split("\n")) {
    for (const { file, lines } of JSON.parse(object).files) {
      const path = relative(root, resolve(build, file));
      if (!path.startsWith("core/")) continue;
      const known = files.get(path) ?? new Map();
      files.set(path, known);
      const asserting = assertingLines(path);
      for (const { line_number, count, branches } of lines) {
        const line = known.get(line_number) ?? { ran: false, taken: [] };
        known.set(line_number, line);
        line.ran ||= count > 0;
        if (asserting.has(line_number)) continue;
        for (const [index, branch] of branches.entries()) line.taken[index] ||= branch.count > 0;
      }
    }
  }
  return [...files].sort(([one], [other]) => one.localeCompare(other));
}

/** @param {boolean[]} outcomes */
const percent = (outcomes) => (100 * outcomes.filter(Boolean).length) / (outcomes.length || 1);

/** @param {string} folder */
function summarize(folder) {
  const all = files.flatMap(([path, lines]) =>
    path.startsWith(folder) ? [...lines.values()] : [],
  );
  const outcomes = {
    lines: all.map(({ ran }) => ran),
    branches: all.flatMap(({ taken }) => taken),
  };
  const columns = Object.entries(outcomes).map(([what, each]) =>
    `${percent(each).toFixed(1)}% of ${each.length} ${what}`.padEnd(26),
  );
  console.log(folder.padEnd(16) + columns.join("").trimEnd());
  return { lines: percent(outcomes.lines), branches: percent(outcomes.branches) };
}

/** @param {string} prefix */
function listMissed(prefix) {
  for (const [path, lines] of files.filter(([path]) => path.startsWith(prefix))) {
    const text = readFileSync(join(root, path), "utf8").split("\n");
    for (const [number, { ran, taken }] of [...lines].sort(([one], [other]) => one - other)) {
      const missed = taken.filter((outcome) => !outcome).length;
      if (ran && !missed) continue;
      const what = ran ? `${missed} of ${taken.length} branches` : "not run";
      console.log(`${path}:${number}: ${what}: ${text[number - 1].trim()}`);
    }
  }
}

const { values } = parseArgs({
  options: { "no-run": { type: "boolean" }, missed: { type: "string" } },
});
process.chdir(root);
if (!values["no-run"]) runTests();
const files = readCounts();
if (values.missed) listMissed(values.missed);
for (const folder of new Set(files.map(([path]) => path.replace(/^(core\/\w+).*/, "$1"))))
  summarize(folder);
const reached = summarize("core");
if (reached.lines < GOALS.lines || reached.branches < GOALS.branches)
  stop(`the goal is ${GOALS.lines}% of lines and ${GOALS.branches}% of branches`);
