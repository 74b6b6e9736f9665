// No built-in outruns the time limit. The clock is read once in so many steps, so whatever does much
// work has to take steps for it. Here every row of the library, and every operator, is repeated on
// large operands until a few steps run out, which takes milliseconds unless one of them does not.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createSteep, SteepError } from "steep-lang";
import { reference } from "steep-lang/reference";
import { onlyWasm } from "../builds.js";
import { FULL_SIZE } from "./engines.js";

const skip = onlyWasm;
const STEPS = 16_000;
const MOST_CPU_MS = 1000;
const N = 500_000;

const range = Array.from({ length: N }, (_, i) => i);
const text = (piece) => piece.repeat((8 * N) / piece.length);

/** The large operands of each type, by the names that the scripts know them by. */
const OPERANDS = {
  string: {
    letters: text("a"),
    sameLetters: text("a"),
    accents: text("é"),
    spaces: text(" "),
    digits: text("0"),
    slashes: text("a/"),
    short: "b",
  },
  list: {
    numbers: range,
    sameNumbers: range.slice(),
    spoilt: [...range, "a"],
    texts: [text("a"), text("a"), text("a")],
    empties: range.map(() => ""),
    rows: range.slice(0, 700).map(() => range.slice(0, 700)),
    hollow: Array(N).fill([]),
  },
  map: { table: new Map(range.map((i) => [i, i])), keyed: { [text("a")]: 1 }, emptied: {} },
  number: { many: N, one: 1, vast: 2 ** 53 - 111, endless: Infinity },
};
const NAMES = Object.fromEntries(
  Object.entries(OPERANDS).map(([type, values]) => [type, Object.keys(values)]),
);
NAMES.function = ["nothing"];
NAMES.callable = ["nothing", "same"];
NAMES.numbers = [...NAMES.list, ...NAMES.number];
NAMES.any = ["sameLetters", "spoilt", "sameNumbers", "table", "digits", "hollow", "vast", "texts"];

const EXPRESSIONS = {
  both: [
    ...["==", "<", "+"].flatMap((operator) => [
      `letters ${operator} sameLetters`,
      `numbers ${operator} sameNumbers`,
      `spoilt ${operator} numbers`,
    ]),
    "table == table",
    "[letters] == [sameLetters]",
    "keyed[sameLetters]",
    "function () { grown += short return keyed[grown] }()",
    "accents[many]",
    "`${letters}${short}`",
    "`${hollow}`",
    "[...numbers]",
    "nothing(...numbers)",
    "emptied == emptied",
    "function () { switch (letters) { case sameLetters {} } }()",
    "function () { keyed[sameLetters] = 1 }()",
  ],
  tea: [
    "short in letters",
    "function () { for k in emptied {} }()",
    "sameLetters in keyed",
    "sameLetters in texts",
    "-1 in numbers",
    "letters[1:]",
    "letters[-1::-1]",
    "numbers[1:]",
    "numbers[0::2]",
    "[...letters]",
    "[...0..many]",
    "table + table",
    "emptied + emptied",
    "keyed.missing",
    "table.missing",
    "keyed[digits]",
    "function () { var a, ...b = numbers }()",
  ],
  ghost: [
    "1..many",
    "function () { for (k in emptied) {} }()",
    "numbers * 2",
    "rows + rows",
    "hollow + hollow",
    "function () { for (k in table) { break } }()",
    "function () { [][many] = 1 }()",
  ],
};

const SHARED = ["lists", "json", "text", "errors"]
  .map((name) => `import "steep:${name}" as steep_${name}`)
  .join("\n");

const SET_UP = {
  tea: `import math, io, os, sys, time, random, utf8, debug
    for i in 0..many { emptied[i] = i } for i in 1..many - 1 { emptied.delete(i) }
    var grown = letters + short
    ${SHARED}
    function same(x) { return x }
    function nothing(...all) {}`,
  ghost: `${["math", "random", "json", "os", "file", "path", "date", "ghost"].map((name) => `import "ghost:${name}"`).join("\n")}
    for (i in 0..many) { emptied[i] = i } for (i in 1..many - 1) { emptied.remove(i) }
    grown = letters + short
    ${SHARED}
    function same(x) { return x }
    function nothing(...all) {}`,
};

/** Calls of one row: every operand has a turn in every place, or with FULL_SIZE, in every pair. */
function callsOf({ owner, name, kind, signature }) {
  const receivers = NAMES[owner.toLowerCase()];
  if (/^[A-Z]/.test(owner) && owner !== "Globals" && !receivers) return [];
  if (["sleep", "exit", "clear"].includes(name) || kind === "constant") return [];
  const parameters = /\((.*)\)/.exec(signature)?.[1].split(", ").filter(Boolean);
  const pools = (parameters ?? []).map(
    (parameter) => NAMES[/: (\w+)/.exec(parameter)?.[1]] ?? NAMES.any,
  );
  const calls = new Set();
  for (let shift = 0; shift < (FULL_SIZE ? 8 : 1); shift++) {
    for (let turn = 0; turn < 8; turn++) {
      const pick = (pool, place) => pool[(turn + place * (shift + 1)) % pool.length];
      const start = receivers
        ? `${pick(receivers, 0)}.`
        : owner && owner !== "Globals"
          ? `${owner.replace(":", "_")}.`
          : "";
      calls.add(
        start + name + (parameters ? `(${pools.map((pool, i) => pick(pool, i + 1))})` : ""),
      );
    }
  }
  return [...calls];
}

/** These change their operands, and so would leave nothing large for the rows that follow. */
const CHANGES =
  /\.(fill|extend|update|sort|shuffle|remove|delete|pop|shift|set|add|push|unshift|insert|reverse)/;

function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

for (const language of ["tea", "ghost"]) {
  it(`work on large operands takes steps in ${language}`, { skip }, async () => {
    const globals = Object.assign({}, ...Object.values(OPERANDS));
    const limits = { timeMs: Infinity };
    const steep = await createSteep({ language, globals, limits, onOutput() {} });
    steep.eval(SET_UP[language]);

    const calls = [
      ...EXPRESSIONS.both,
      ...EXPRESSIONS[language],
      ...reference[language].flatMap(callsOf),
    ];
    const slow = calls
      .sort((one, other) => CHANGES.test(one) - CHANGES.test(other))
      .filter((call) => {
        const body = language === "tea" ? `pcall(() => (${call}))` : `result = ${call}`;
        const repeat = () => steep.eval(`while (true) { ${body} }`, { limits: { steps: STEPS } });
        const ends = (error) => error instanceof SteepError && error.kind !== "syntax";
        return cpuMilliseconds(() => assert.throws(repeat, ends, call)) > MOST_CPU_MS;
      });
    assert.deepEqual(slow, []);
  });
}

it("adding methods to a built-in class, which visits all code, heeds the time limit", {
  skip,
}, async () => {
  const steep = await createSteep({ language: "tea", limits: { timeMs: Infinity } });
  steep.eval('var passes = 0, code = loadstring("print.x;".repeat(200000))');
  const source = "while { function List:added() {} passes += 1 }";
  assert.throws(() => steep.eval(source, { limits: { timeMs: 20 } }), { kind: "timeout" });
  assert.ok(steep.get("passes") < 1000);
});
