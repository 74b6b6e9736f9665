// Finds Emscripten, or installs the pinned version into the user's cache folder.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, log, run, stop } from "./commands.js";

const VERSION = "3.1.58";

const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const prefix = join(cache, "steep", `emscripten-${VERSION}`);
// Written last, so that an interrupted install starts over.
const installed = join(prefix, "installed");

/** Whether there is an `emcc` on PATH that can build Steep. If one cannot, this says why. */
function hasWorkingEmcc() {
  const { status, stdout } = spawnSync("emcc", ["-dumpversion"], { encoding: "utf8" });
  if (status !== 0) return false;
  const version = stdout.trim();
  const isOld = version.localeCompare(VERSION, "en", { numeric: true }) < 0;
  const problem = isOld ? "is too old" : linkProblem();
  if (!problem) return true;
  log(`Emscripten ${version} (${findProgram("emcc")}) ${problem}. Using ${VERSION} in its place.`);
  return false;
}

/** Optimises, since a Binaryen that does not match its Emscripten fails only then. */
function linkProblem() {
  const folder = mkdtempSync(join(tmpdir(), "steep-emcc-"));
  try {
    writeFileSync(join(folder, "empty.c"), "int empty;\n");
    const args = ["-Os", "--no-entry", "empty.c", "-o", "empty.wasm"];
    const { status, stderr } = spawnSync("emcc", args, { cwd: folder, encoding: "utf8" });
    return status === 0 ? undefined : `cannot link: ${stderr.trim().split("\n")[0]}`;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function install() {
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda) {
    stop(`the wasm build needs a working Emscripten, ${VERSION} or later.
Put micromamba, mamba or conda on PATH and run this again, or install it yourself:

  git clone https://github.com/emscripten-core/emsdk && emsdk/emsdk install ${VERSION} && emsdk/emsdk activate ${VERSION} && . emsdk/emsdk_env.sh
`);
  }
  log(
    `Installing Emscripten ${VERSION} into ${prefix}. This happens once and takes a few minutes.`,
  );
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(conda, [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    ...channel,
    `emscripten=${VERSION}`,
  ]);
  writeFileSync(installed, "");
}

/**
 * An environment with `emcc` on PATH. It is for the wasm build alone: the cached toolchain brings
 * its own Node and Clang, which must not replace the user's anywhere else.
 */
export function emscriptenEnvironment() {
  if (hasWorkingEmcc()) return process.env;
  if (!existsSync(installed)) install();
  return { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
}
