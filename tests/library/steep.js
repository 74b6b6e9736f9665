// Runs a script on the native build, with generated data, to compare it with JavaScript's answers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { command } from "../builds.js";

/** Writes `files` to a new folder and passes that to `use`. */
export function inFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), "steep library é "));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs the first of `files` from their folder. */
export function runFiles(files, { args = [], ...options } = {}) {
  return inFolder(files, (cwd) =>
    spawnSync(command, [Object.keys(files)[0], ...args], {
      cwd,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      ...options,
    }),
  );
}

/** The lines that a run printed. It must succeed. */
export function linesOf(result) {
  assert.equal(result.stderr, "");
  assert.equal(result.status, 0);
  return result.stdout.split("\n").slice(0, -1);
}

/** Runs Ghost `code` with `row` set to each of `rows`, and checks the line that it prints. */
export function checkGhost(rows, code, expected) {
  const script = `import "ghost:json"; import "ghost:file"; import "ghost:date"; import "ghost:path"
    for (row in json.decode(file.read("rows.json"))) { ${code} }`;
  compare(rows, runFiles({ "main.gs": script, "rows.json": JSON.stringify(rows) }), expected);
}

/** The same for Tea, where each row is a line of text. */
export function checkTea(rows, code, expected, options) {
  const script = `import io, time\nfor row in io.stdin { ${code} }`;
  compare(rows, runFiles({ "main.tea": script }, { input: rows.join("\n"), ...options }), expected);
}

function compare(rows, result, expected) {
  const lines = linesOf(result);
  assert.equal(lines.length, rows.length);
  for (const [index, row] of rows.entries()) {
    const wanted = expected(row);
    assert.equal(lines[index], wanted, `${JSON.stringify(row)}: ${lines[index]}, not ${wanted}`);
  }
}

/** The same `count` samples of an arbitrary on every run. */
export function samples(arbitrary, count) {
  return fc.sample(arbitrary, { numRuns: count, seed: 1 });
}
