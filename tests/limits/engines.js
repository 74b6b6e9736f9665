// Runs a program natively or in wasm, under a cap on memory and time.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { describe } from "node:test";
import { run, SteepError } from "steep-lang";
import { command, onlyWasm } from "../builds.js";

export const MIB = 1 << 20;

/** `npm run test:limits` sets this. */
export const FULL_SIZE = process.env.STEEP_FULL_SIZE === "1";

/** Only a hang, or work that grows with the square of its input, should reach this. */
export const PATIENCE_MS = FULL_SIZE ? 120_000 : 30_000;

/** The cap is twice the package's default, since pointers are twice as wide. */
function natively(language, source, { memoryBytes = 512 * MIB } = {}) {
  const limits = ["--timeout", `${PATIENCE_MS}ms`, "--max-memory", `${memoryBytes}`];
  const options = { timeout: 2 * PATIENCE_MS, killSignal: "SIGKILL", maxBuffer: 64 * MIB };
  return new Promise((settle, reject) => {
    const done = (error, stdout, report) =>
      error && typeof error.code !== "number" ? reject(error) : settle({ stdout, report });
    execFile(command, ["--language", language, ...limits, "-"], options, done).stdin.end(source);
  });
}

async function inWasm(language, source, limits) {
  try {
    const { stdout } = await run(source, { language, limits: { timeMs: PATIENCE_MS, ...limits } });
    return { stdout, report: "" };
  } catch (error) {
    if (!(error instanceof SteepError)) throw error;
    return { stdout: error.stdout, report: error.report };
  }
}

/**
 * Calls `define(engine)` for each language on each engine. `prints` and `refuses` take a source,
 * what is expected of it, and limits as the package takes them; only wasm counts steps.
 */
export function onEveryEngine(subject, define) {
  for (const [place, start] of Object.entries({ natively, "in wasm": inWasm })) {
    for (const language of ["tea", "ghost"]) {
      const prints = async (source, expected, limits) => {
        const { stdout, report } = await start(language, source, limits);
        assert.equal((report + stdout).slice(0, 300), `${expected}\n`);
      };
      const refuses = async (source, reason, limits) => {
        const { report } = await start(language, source, limits);
        assert.match(report.slice(0, 300), reason);
        assert.ok(report.length < 10_000, `the report has ${report.length} characters`);
      };
      const skip = start === inWasm && onlyWasm;
      describe(`${subject}, ${language} ${place}`, { skip }, () =>
        define({ language, prints, refuses }),
      );
    }
  }
}

/** The rows of a table that have a form in this language, as `[name, form, row]`. */
export const rowsFor = (language, table) =>
  Object.entries(table)
    .map(([name, row]) => [name, row[language] ?? row.both, row])
    .filter(([, form]) => form);

export const times = (count, make, separator = "\n") =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);

/** Gives both languages a `show(value)`, so that they can share a program. */
export const PRELUDE = {
  tea: "const show = print;\n",
  ghost: "function show(x) { console.log(x) }\n",
};
