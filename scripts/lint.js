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

/**
 * @param {string[]} files
 * @param {string[]} options
 */
function tidy(files, ...options) {
  run("xargs", ["-0", "-I", "{}", "-P", jobs, "clang-tidy", "--quiet", "{}", ...options], {
    input: files.join("\0"),
    stdio: ["pipe", 2, 2],
  });
}

// The native release build has no back end, so it would leave out much of these, or all.
const optimizer = trackedFiles(
  "core/optimize/*.c",
  "core/list/graphs/inlining.c",
  "wasm/backend/*.c",
);
tidy(
  trackedFiles("core/*.c").filter((file) => !optimizer.includes(file)),
  "-p",
  "build",
);
tidy(optimizer, "--", "-std=gnu11", "-Icore", "-DSTEEP_TESTING");
