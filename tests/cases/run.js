// Runs cases from the command line. See README.md.
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { stop } from "../../scripts/commands.js";
import { findCases, findFault } from "./runner/case.js";
import { casesFor, libraryTarget, nativeTarget, skipReason, wasmTarget } from "./runner/targets.js";

const { values: options, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    native: { type: "string" },
    wasm: { type: "boolean" },
    library: { type: "string" },
    skip: { type: "string", multiple: true },
  },
});

const targets = [
  options.native && nativeTarget(options.native),
  options.wasm && wasmTarget(),
  options.library && libraryTarget(options.library),
].filter(Boolean);
const cases = paths.flatMap(findCases);
const jobs = targets.flatMap((target) => casesFor(target, cases).map((each) => [target, each]));
if (jobs.length === 0) {
  stop(`nothing to run
usage: node tests/cases/run.js [--native STEEP] [--wasm] [--library LIBSTEEP] [--skip NAME]... PATH...`);
}

const counts = { passed: 0, failed: 0, skipped: 0 };

async function runJob(target, testCase) {
  const named = options.skip?.some((name) => testCase.path.endsWith(name));
  if (named || skipReason(target, testCase)) return "skipped";
  const fault = findFault(testCase, await target.run(testCase));
  if (!fault) return "passed";
  const lines = fault.trimEnd().split("\n").slice(0, 30);
  console.log(`FAIL ${testCase.path} (${target.name}): ${lines.join("\n    ")}`);
  return "failed";
}

async function work() {
  while (jobs.length > 0) counts[await runJob(...jobs.shift())]++;
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
const { passed, failed, skipped } = counts;
console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failed > 0 ? 1 : 0;
