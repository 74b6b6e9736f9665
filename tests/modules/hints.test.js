// Someone who reaches for what a steep: module has is told what to import.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "steep-lang";
import { natively } from "../differential/engines.js";
import { LANGUAGES } from "./support.js";

const HINTS = {
  tea: {
    "[1].sum()": `write 'from "steep:lists" import sum', and call 'sum(...)'`,
    "[1].pop()": `write 'from "steep:lists" import pop', and call 'pop(...)'`,
    "'a'.lines()": `write 'from "steep:text" import lines', and call 'lines(...)'`,
    "groupBy([])": `write 'from "steep:lists" import groupBy' first`,
    "sum = 0": "to declare it, write 'var sum = ...'",
    "import json": `write 'import "steep:json" as json'`,
    'import "json"': `write 'import "steep:json" as json'`,
    "JSON.parse('1')": `write 'import "steep:json" as json'`,
    'import "steep:list"': "did you mean 'steep:lists'?",
    'from "steep:lists" import groupby': "did you mean 'groupBy'?",
    "try {} catch {}": "in Tea, write 'pcall(f)'",
  },
  ghost: {
    "[1].sum()": 'add `import { sum } from "steep:lists"`, and call `sum(...)`',
    "zip([], [])": 'add `import { zip } from "steep:lists"`, and call `zip(...)`',
    'throw("no")': 'add `import { raise } from "steep:errors"`, and call `raise(...)`',
    "text.lines()": 'add `import "steep:text"`',
    'import "lists"': "did you mean `steep:lists`?",
    'import "steep:error"': "did you mean `steep:errors`?",
    '"N/A".toNumber()': '`number` from "steep:text" gives null instead',
    "try { x = 1 } catch (e) {}": /steep:errors/,
  },
};

for (const [language, hints] of Object.entries(HINTS)) {
  const { start } = LANGUAGES[language];

  it(`${language} says what to import`, async () => {
    for (const [source, hint] of Object.entries(hints)) {
      await assert.rejects(run(source, { language }), { hint }, source);
    }
    const chunks = Object.keys(hints).map((code) => ({ steps: Infinity, code }));
    assert.ok(natively(language, chunks).every(Boolean));
  });

  it(`attempt cannot catch a limit in ${language}`, async () => {
    const stop = (body, limits) =>
      run(`${start}\nattempt(function () { ${body} })`, { language, limits });
    await assert.rejects(stop("while (true) {}", { steps: 1e5 }), { kind: "steps" });
    await assert.rejects(stop("windows(filled(1e5, 0), 5e4)", { steps: 1e5 }), { kind: "steps" });
    await assert.rejects(stop("filled(1e8, 0)", { memoryBytes: 1e7 }), { kind: "memory" });
  });
}
