// What the scripts share. They log to standard error, because `npm pack` runs them and its callers
// read standard output.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} message */
export function log(message) {
  console.error(`==> ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * Runs a command in the project's folder, and stops the script if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const { error, status } = spawnSync(command, args, { cwd: root, stdio: [0, 2, 2], ...options });
  if (error) stop(`cannot run ${command}; is it installed and on PATH? (${error.message})`);
  if (status !== 0) stop(`${command} failed`);
}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
