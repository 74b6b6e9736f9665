// Runs every formatter check, linter and type check. It reads the outputs of the native build
// and of the package, which `npm run lint` makes first.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { log, root, run } from "./commands.js";

/** @param {string[]} patterns */
function trackedFiles(...patterns) {
  const names = execFileSync("git", ["ls-files", "-z", ...patterns], { cwd: root });
  return names.toString().split("\0").filter(Boolean);
}

log("clang-format");
run("clang-format", ["--dry-run", "--Werror", ...trackedFiles("*.c", "*.h")]);

log("Biome");
run("npx", ["biome", "ci", "--error-on-warnings"]);

log("tsc");
run("npx", ["tsc"]);

log("publint");
run("npx", ["publint", "--strict"]);

log("Are the types wrong?");
run("npx", ["attw", "--pack", "--profile", "node16", "--exclude-entrypoints", "steep.wasm"]);

log("clang-tidy");
const jobs = String(availableParallelism());
run("xargs", ["-0", "-n", "4", "-P", jobs, "clang-tidy", "--quiet", "-p", "build"], {
  input: trackedFiles("core/*.c").join("\0"),
  stdio: ["pipe", 2, 2],
});
