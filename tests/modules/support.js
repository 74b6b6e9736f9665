// Runs the same checks of the steep: modules in either language, on every engine.
import assert from "node:assert/strict";
import { inOneSlice, natively } from "../differential/engines.js";

const NAMES = {
  lists: `sum, mean, min, max, sortBy, top, groupBy, countBy, indexBy, partition, unique, intersect,
    without, zip, enumerate, take, drop, takeWhile, dropWhile, chunk, windows, fold, scan, flatMap,
    some, every, findIndex, search, filled, generate, pop`.replace(/\s+/g, " "),
  json: "decode, encode",
  text: "match, matchAll, replace, split, lines, upper, lower, number",
  errors: "attempt, raise",
};

const importAll = (spell) => Object.entries(NAMES).map(spell).join("; ");

export const LANGUAGES = {
  tea: {
    start: importAll(([module, names]) => `from "steep:${module}" import ${names}`),
    nil: "nil",
    declare: "var ",
    print: "print",
    append: "add",
    isTrue: (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value)),
  },
  ghost: {
    start: importAll(([module, names]) => `import { ${names} } from "steep:${module}"`),
    nil: "null",
    declare: "",
    print: "console.log",
    append: "push",
    isTrue: (value) => value !== null && value !== false && value !== "",
  },
};

/** JSON, with a Map as an object whose keys stay in order. */
export function toJson(value) {
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (Object.is(value, -0)) return "-0";
  if (!(value instanceof Map)) return JSON.stringify(value);
  return `{${Array.from(value, ([key, item]) => `${JSON.stringify(`${key}`)}:${toJson(item)}`)}}`;
}

/** Code for a string, in either language. */
export const quote = (text) =>
  `"${text.replace(/["\\\n\r\t]/g, (odd) => JSON.stringify(odd).slice(1, -1))}"`;

/** Code for any value that JSON can hold. */
export const literal = (value) => `decode(${quote(toJson(value))})`;

const ENGINES = {
  native: natively,
  "native, unoptimised and stressed": (language, chunks) =>
    natively(language, chunks, { STEEP_OPTIMIZE: "0", STEEP_STRESS: "7" }),
  wasm: inOneSlice,
};

/** Each case has an expression as `code`, perhaps after `setUp`, and either the JSON that it `gives`
 * or a pattern for the error with which it `fails`. */
export async function check(language, cases) {
  const { start, print } = LANGUAGES[language];
  const lines = cases.map(({ setUp = "0", code }) => `${setUp}; ${print}(encode(${code}))`);
  const chunks = [start, ...lines].map((code) => ({ steps: Infinity, code }));
  for (const [engine, run] of Object.entries(ENGINES)) {
    const [, ...outputs] = await run(language, chunks);
    assert.equal(outputs.length, cases.length);
    for (const [index, { gives, fails }] of cases.entries()) {
      const about = `${engine}: ${lines[index].slice(-300)}`;
      if (fails) assert.match(outputs[index], fails, `${about}\n${outputs[index]}`);
      else assert.deepEqual([about, outputs[index]], [about, `${gives}\n`]);
    }
  }
}

/** Cases from pairs of code and either JSON or a pattern. `nil` stands for the language's word. */
export function table(language, rows) {
  return rows.map(([code, outcome]) => ({
    code: code.replace(/\bnil\b/g, LANGUAGES[language].nil),
    [outcome instanceof RegExp ? "fails" : "gives"]: outcome,
  }));
}
