import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { command } from "../builds.js";

const cwd = mkdtempSync(join(tmpdir(), "steep-ghost-"));
after(() => rmSync(cwd, { recursive: true }));

/** Runs `source`, text or bytes, as main.gs. Gives its `status`, `stdout` and `stderr`. */
export function runGhost(source, input = "") {
  writeFileSync(join(cwd, "main.gs"), source);
  return spawnSync(command, ["main.gs"], { cwd, input, encoding: "utf8", maxBuffer: 1 << 26 });
}
