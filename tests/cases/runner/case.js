// A case is a program that states its own result in comments. See ../README.md.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join, sep } from "node:path";

const LANGUAGES = { ".tea": "tea", ".gs": "ghost", ".ghost": "ghost", ".c": "c" };

const languageOf = (path) => LANGUAGES[extname(path).toLowerCase()];

/** The cases under a folder, or the one case that `path` names. */
export function findCases(path) {
  if (!statSync(path).isDirectory()) return [readCase(path)];
  return readdirSync(path, { recursive: true })
    .filter((name) => languageOf(name) && !name.split(sep).includes("modules"))
    .sort()
    .map((name) => readCase(join(path, name)));
}

function readCase(path) {
  return { path, language: languageOf(path), ...parseComments(readFileSync(path, "utf8")) };
}

export function parseComments(source) {
  const all = (pattern) => [...source.matchAll(pattern)];
  return {
    lines: all(/\/\/ expect: ?([^\r\n]*)/g).map(([, text]) => text),
    errors: all(/\/\/ expect error: ?([^\r\n]*)/g).map(([, text]) => text),
    skips: Object.fromEntries(all(/\/\/ skip (\w+): (.+)/g).map(([, tag, why]) => [tag, why])),
  };
}

/**
 * What is wrong with an outcome, or undefined if it is what the case expects.
 * An outcome has `stdout`, `stderr` and `ending`, which is "success", "error" or "crash".
 */
export function findFault({ lines, errors }, { ending, stdout, stderr }) {
  if (ending === "crash") return `crashed\n${stderr}`;
  if (ending === "error" && errors.length === 0) return `stopped with an error\n${stderr}`;

  const printed = stdout.split("\n");
  if (printed.at(-1) === "") printed.pop();
  for (let i = 0; i < Math.max(lines.length, printed.length); i++) {
    if (lines[i] === printed[i]) continue;
    const show = (line) => (line === undefined ? "no more output" : JSON.stringify(line));
    return `output line ${i + 1}\nexpected ${show(lines[i])}\n but got ${show(printed[i])}\n${stderr}`;
  }

  if (ending === "success" && errors.length > 0) return `expected an error with "${errors[0]}"`;
  // A report may quote the failing line, and with it the very comment that is being checked.
  const report = stderr.replace(/\/\/ expect error:.*/g, "").toLowerCase();
  const missing = errors.find((text) => !report.includes(text.toLowerCase()));
  if (missing !== undefined) return `expected an error with "${missing}", but got\n${stderr}`;
}
