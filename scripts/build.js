// Usage: node scripts/build.js TARGET...
//
// Builds each target and what it needs, and installs what is missing. Steps that are up to date
// cost almost nothing. This runs on a fresh clone, so it may import only Node's own modules.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ensureChromium } from "./chromium.js";
import { log, root, run, stop } from "./commands.js";
import { emscriptenEnvironment } from "./emscripten.js";

const PARALLEL = ["--parallel", String(availableParallelism())];
const RELEASE = "-DCMAKE_BUILD_TYPE=Release";
// With assertions, but optimised enough for the collector's stress mode.
const TESTING = ["-DSTEEP_TESTING=ON", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS=-O1"];
const SANITIZE = [...TESTING, "-DSTEEP_SANITIZE=address,undefined"];
const FUZZ = [...SANITIZE, "-DSTEEP_FUZZ=ON", "-DCMAKE_C_COMPILER=clang"];
// Nothing is inlined, so that each branch is counted once.
const COVERAGE = [...TESTING.slice(0, 2), "-DCMAKE_C_FLAGS=--coverage -DNDEBUG -DSTEEP_COLD"];

/** @type {Record<string, { needs?: string[], make(): void | Promise<void> }>} */
const targets = {
  dependencies: { make: installDependencies },
  chromium: { needs: ["dependencies"], make: ensureChromium },
  native: { make: () => buildWithCmake("build", ["cmake", RELEASE]) },
  testing: { make: () => buildWithCmake("build-testing", ["cmake", ...TESTING]) },
  sanitize: { make: () => buildWithCmake("build-sanitize", ["cmake", ...SANITIZE]) },
  fuzz: { make: () => buildWithCmake("build-fuzz", ["cmake", ...FUZZ]) },
  coverage: { make: () => buildWithCmake("build-coverage", ["cmake", ...COVERAGE]) },
  wasm: { make: () => buildWasm("build-wasm") },
  "wasm-testing": { make: () => buildWasm("build-wasm-testing", "-DSTEEP_TESTING=ON") },
  package: { needs: ["dependencies", "wasm"], make: buildPackage },
  command: { needs: ["package"], make: buildCommand },
  site: { needs: ["package"], make: buildSite },
};

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

function installDependencies() {
  const present = packagesIn("node_modules/.package-lock.json");
  const complete = Object.entries(packagesIn("package-lock.json")).every(
    ([path, wanted]) => path === "" || wanted.optional || wanted.version === present[path]?.version,
  );
  if (complete) return;
  log("Installing npm packages");
  // The last two undo settings that an outer `npm pack --dry-run` or `npm install -g` hands down.
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-dry-run", "--no-global"]);
}

/**
 * @param {string} folder
 * @param {string[]} configure The command that configures, with the options of this build.
 */
function buildWithCmake(folder, [command, ...options], env = process.env) {
  log(`Building ${folder}/`);
  run(command, [...options, "-S", ".", "-B", folder, "--log-level=WARNING"], { env });
  run("cmake", ["--build", folder, ...PARALLEL], { env });
}

/**
 * @param {string} folder
 * @param {string[]} options
 */
function buildWasm(folder, ...options) {
  buildWithCmake(folder, ["emcmake", "cmake", RELEASE, ...options], emscriptenEnvironment());
}

/** An up-to-date dist/ is left alone: tests run `npm pack` while other tests are reading it. */
function buildPackage() {
  const stamp = "build-wasm/package.stamp";
  const sources = readdirSync("web", { recursive: true }).map((name) => join("web", `${name}`));
  const inputs = ["build-wasm/steep.wasm", "package.json", "package-lock.json", "web", ...sources];
  const builtAt = existsSync("dist") && existsSync(stamp) ? statSync(stamp).mtimeMs : 0;
  if (inputs.every((path) => statSync(path).mtimeMs < builtAt)) return;
  log("Building dist/");
  run(process.execPath, ["web/build.js"]);
  writeFileSync(stamp, new Date().toISOString());
}

/** Adds the command for Node to dist/. An up-to-date one is left alone, for the same reason. */
function buildCommand() {
  log("Building dist/command/");
  const env = emscriptenEnvironment();
  run("cmake", ["--build", "build-wasm", "--target", "command", ...PARALLEL], { env });
  const [wasm, copy] = ["build-wasm/command.wasm", "dist/command/command.wasm"];
  // A change to web/ has already emptied dist/.
  if (existsSync(copy) && statSync(wasm).mtimeMs < statSync(copy).mtimeMs) return;
  run(process.execPath, ["web/command/build.js"]);
}

function buildSite() {
  log("Building build-site/");
  run(process.execPath, ["playground/build.js"]);
}

/**
 * @param {string} name
 * @returns {string[]}
 */
function withNeeds(name) {
  if (!Object.hasOwn(targets, name)) {
    stop(`no target '${name}'; the targets are ${Object.keys(targets).join(", ")}`);
  }
  return [...(targets[name].needs ?? []).flatMap(withNeeds), name];
}

const names = process.argv.slice(2);
if (names.length === 0) stop(`name one or more of ${Object.keys(targets).join(", ")}`);
process.chdir(root);
for (const name of new Set(names.flatMap(withNeeds))) await targets[name].make();
