// Finds Emscripten, or installs the pinned version into the user's cache folder.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram, log, run, stop } from "./commands.js";

const VERSION = "3.1.58";

const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const prefix = join(cache, "steep", `emscripten-${VERSION}`);
// Written last, so that an interrupted install starts over.
const installed = join(prefix, "installed");

function hasRecentEmcc() {
  const { status, stdout } = spawnSync("emcc", ["-dumpversion"], { encoding: "utf8" });
  return status === 0 && stdout.trim().localeCompare(VERSION, "en", { numeric: true }) >= 0;
}

function install() {
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda) {
    stop(`the wasm build needs Emscripten ${VERSION} or later.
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
  if (hasRecentEmcc()) return process.env;
  if (!existsSync(installed)) install();
  return { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
}
