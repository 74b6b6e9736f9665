// Running the steep command, in a scratch folder that lasts as long as the test file.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { command as nativeCommand } from "../builds.js";

/** tests/npx names the package's command, to run the same tests with. */
export const command = process.env.STEEP_COMMAND ?? nativeCommand;
export const isNative = command === nativeCommand;

export const folder = mkdtempSync(join(tmpdir(), "steep-cli-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Only a hang should reach this. */
export const PATIENCE_MS = 60_000;

export function write(name, contents, options) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents, options);
  return name;
}

export function execute(program, args, { env, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    timeout: PATIENCE_MS,
    env: { ...process.env, ...env },
    ...options,
  });
  // A program may rightly end before its input has been written.
  if (error && error.code !== "EPIPE") throw error;
  return { status, stdout, stderr };
}

export const steep = (args, options) => execute(command, args, options);

/** Runs a line of shell in which `$0` is the command. */
export const shell = (line) => execute("sh", ["-c", line, command]);

/** The outcome of a run that prints this and nothing else. */
export const printed = (stdout) => ({ status: 0, stdout, stderr: "" });
