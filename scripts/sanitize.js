// Usage: node scripts/sanitize.js [FOLDER]...
//
// Runs the tests that use the native engine on build-sanitize/, and then again under collector
// stress. A sanitizer aborts its process, so that no test takes its report for an ordinary error.
// ASan's reports are also gathered in files. GCC's UBSan writes only to standard error.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { log, root, stop } from "./commands.js";

const STRESSED = ["cli", "docs", "engine", "ghost", "library", "lists", "tea"];
// All but `limits` stress the collector themselves. Its sizes are too large for that.
const UNSTRESSED = ["c", "cases", "differential", "fuzz", "limits"];

const build = join(root, "build-sanitize");
const reports = join(build, "reports");
const variables = {
  STEEP_BUILD: build,
  CFLAGS: "-fsanitize=address,undefined",
  ASAN_OPTIONS: `abort_on_error=1:allocator_may_return_null=1:log_path=${reports}/report`,
  UBSAN_OPTIONS: "abort_on_error=1:print_stacktrace=1",
};

/**
 * @param {string[]} names
 * @param {Record<string, string>} switches
 */
function test(names, switches) {
  const chosen = process.argv.slice(2);
  const folders = names
    .map((name) => `tests/${name}`)
    .filter((folder) => chosen.length === 0 || chosen.includes(folder));
  if (folders.length === 0) return;
  log(`Under ASan and UBSan, with ${JSON.stringify(switches)}`);
  const { status } = spawnSync(process.execPath, ["scripts/test.js", ...folders], {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, ...variables, ...switches },
  });
  const found = readdirSync(reports).map((name) => readFileSync(join(reports, name), "utf8"));
  if (found.length > 0) stop(`the sanitizers reported:\n${found.join("\n")}`);
  if (status !== 0) stop("tests failed");
}

rmSync(reports, { recursive: true, force: true });
mkdirSync(reports);
test([...UNSTRESSED, ...STRESSED], {});
test(STRESSED, { STEEP_STRESS: "1", STEEP_ISOLATE: "1" });
