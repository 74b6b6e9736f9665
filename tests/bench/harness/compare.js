// Measures one comparison, checks that the engines agree on every answer, and prints its report.
// ../README.md describes a comparison.
import { report } from "./report.js";

/** Each language prints numbers and spaces in its own way; Tea and Lua keep 14 digits. */
export function sameAnswer(left, right) {
  const [these, those] = [left, right].map((answer) => `${answer}`.match(/\S+/g) ?? []);
  const same = (a, b) => a === b || Math.abs(a - b) <= 1e-13 * Math.abs(a);
  return these.length === those.length && these.every((word, i) => same(word, those[i]));
}

function chooseEngines(engines, options) {
  if (options.engines) return engines.filter(({ name }) => options.engines.includes(name));
  if (options.duel) return engines.filter(({ role, toBeat }) => role === "steep" || toBeat);
  if (!options.quick) return engines;
  const firstPeer = engines.find(({ role }) => role === "peer");
  return engines.filter((engine) => engine.role === "steep" || engine === firstPeer);
}

function better(one, other) {
  const faster = other.ms < one.ms ? other : one;
  return one.warmMs ? { ...faster, warmMs: Math.min(one.warmMs, other.warmMs) } : faster;
}

/** Engines take turns, so that a slow spell of the machine falls on all. Each keeps its best. */
export async function measureRow(row, engines, rounds) {
  const results = new Map();
  const failures = [];
  let first;
  for (let round = 0; round < rounds; round++) {
    for (const engine of round === 0 ? engines : [...results.keys()]) {
      try {
        const result = await row.measure(engine);
        if (!result) continue;
        first ??= { engine, answer: result.answer };
        if (!sameAnswer(first.answer, result.answer)) {
          const [mine, theirs] = [result.answer, first.answer].map((each) => JSON.stringify(each));
          throw new Error(`the answer is ${mine}, but on ${first.engine.name} it is ${theirs}`);
        }
        results.set(engine, better(results.get(engine) ?? result, result));
      } catch (error) {
        results.delete(engine);
        failures.push(`${row.name} on ${engine.name}: ${error.message.trim()}`);
      }
    }
  }
  return { name: row.name, results, failures };
}

function showProgress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Gives whether the filters left anything to measure. Any failure sets the exit status. */
export async function compare(comparison, options) {
  const engines = chooseEngines(comparison.engines, options);
  const chosen = comparison.rows.filter(({ name }) => options.program.test(name));
  if (engines.length === 0 || chosen.length === 0) return false;

  const rounds = options.rounds ?? comparison.rounds ?? 1;
  const rows = [];
  for (const row of chosen) {
    showProgress(`${comparison.title}: ${row.name}`);
    rows.push(await measureRow(row, engines, rounds));
  }
  showProgress("");

  console.log(report({ ...comparison, engines, rounds, rows }));
  for (const failure of rows.flatMap(({ failures }) => failures)) {
    console.log(`\nFAILED ${failure}`);
    process.exitCode = 1;
  }
  return true;
}
