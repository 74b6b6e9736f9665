// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { engines, expectSameNatively, scriptsIn } from "./support.js";

/** In each source, `‹` stands before every place that must be reported, and no other may be. */
function expectReports(rule, table) {
  const questions = [];
  for (const [language, sources] of Object.entries(table)) {
    for (const marked of sources) {
      const source = marked.replaceAll("‹", "");
      questions.push({ language, source });
      it(`${language}: ${JSON.stringify(marked)}`, () => {
        const found = engines[language].lint(source);
        const places = [...marked.matchAll(/‹/g)].map(({ index }, n) => [rule, index - n]);
        assert.deepEqual(
          found.map((problem) => [problem.rule ?? problem.severity, problem.start]),
          places,
        );
      });
    }
  }
  it("is the same natively", () => expectSameNatively(questions));
}

describe("every syntax error is reported, and nothing that only follows from one", () => {
  expectReports("error", {
    tea: [
      "var a = ‹)\nprint(a)\nvar ‹= 2\nprint(‹b, ‹c)",
      "print(1\n‹print(2 +‹)\nprint(3)",
      "var ‹= 1; var ‹= 2; print(3)",
      "function f(a) {\n  var b = ‹* 2\n  return a + b\n}\nf(‹,)",
      "function f(a ‹b) {\n  return a + b + ‹c\n}\nf(1)",
      "for x in ‹in [1] {\n  if x { break }\n  var ‹1\n}",
      "if 1 ‹2 {\n  var ‹1\n} else {\n  var ‹2\n}",
      "class A {\n  ‹1\n  function f(‹,) { return self.x }\n  function g() { var ‹1 }\n}\nA.new()",
      "var m = {a: 1\n‹var n = m +‹]",
      "var m = {\n  a: ‹,\n  b: 2\n}\nprint(m)",
      'function f() {\n  print("a ${1 ‹2)\n}\nvar ‹1',
      'print("${1 ‹2} and ${3}")\nprint(‹"open)\nvar x = ‹@',
      "‹}\nprint(1)\n‹)",
      "function f() {\n  if true {\n    print(1)‹",
      "class A {\n  function f() {}‹",
      "const k = 1\nk ‹= 2\n‹print = 1\nvar ‹k = 3",
      "‹let a = 1\n‹let b = a\nprint(b)",
      "\ufeffvar ‹1\r\nvar ‹2\r\n",
      'print("🍵", ‹é)\nvar ‹1',
      "‹\ufffd\ufffdv\0",
    ],
    ghost: [
      "a = ‹)\nconsole.log(a)\nb = a + ‹* 2\nconsole.log(b)",
      "console.log(1\n‹console.log(2 +‹)",
      "function f(a ‹b) {\n  return a + b + ‹)\n}\nf(1)",
      "while (1 ‹2) {\n  break\n  x = ‹]\n}\n‹break",
      "a = true\nif (a ‹&& a) {\n  b = ‹@\n}\n‹$ = 1",
      "x = ‹)\n‹@\ny = ‹)",
      "s = `a ${1 ‹2} b ${ {k: 1}.k } c`\nt = ‹)",
      "s = ‹`a ${1.5} b",
      "k = 1\ns = ‹`${k}/${k + 0}/",
      'x = ‹)\ny = ‹"open\nz = )',
      "x = ‹)\ny = 1 ‹/* open",
      "class A {\n  ‹1\n  f(‹,) { return 1 }\n  g() { x = ‹) }\n}\nnew A()",
      "class A {\n  f() {‹",
      "function f() { x = ‹; y = ‹; }",
    ],
  });
});

describe("a Ghost name that nothing defines", () => {
  expectReports("undefined-name", {
    ghost: [
      "total = 1\nconsole.log(‹totl, total)",
      "function f() { return ‹nobody + later }\nlater = 1\nfunction g() { return ‹nobody }",
      "if (true) { inner = 1 }\nconsole.log(‹inner)",
      "console.log(‹early)\nearly = 1",
      "‹count += 1",
      'import * from "ghost:math"\nconsole.log(pi)',
    ],
  });
});

describe("operators that Ghost groups unlike C", () => {
  expectReports("grouping", {
    ghost: [
      "x = true or false ‹? 1 : 2",
      "x = true and false ‹? 1 : 2",
      "x = (true or false) ? 1 : 2\ny = true or (false ? true : false)\nz = x ? true or y : 1",
      "x = 2 * 7 ‹% 4 + 8 / 6 ‹% 4",
      "x = (2 * 7) % 4 + 2 * (7 % 4) + 7 % 4 * 2 + 2 * [7 % 4][0]",
    ],
    tea: ["var x = 2 * 7 % 4"],
  });
});

describe("another library's letters in a date format", () => {
  expectReports("date-format", {
    ghost: [
      'import "ghost:date" as d\nd.format(d.now(), ‹"YYYY-MM-dd")\nd.format(d.now(), "yyyy-MM-dd")',
      'import { format as show, now } from "ghost:date"\nday = "DD/MM"\nshow(now(), ‹day)',
      'import "ghost:date"\ndate.format(date.now(), "ADDED: d")\ndate.format(1)\n"YYYY".format()',
    ],
    tea: ['import time\ntime.format(‹"YYYY-MM-DD")\ntime.format("%Y-%m-%d %DD")'],
  });
});

describe("the dropped result of sort or reverse", () => {
  expectReports("dropped-result", {
    ghost: [
      "xs = [2, 1]\nxs.‹sort()\nxs.‹reverse()\nys = xs.sort()\nys.reverse()",
      "function f(xs) { if (true) { xs.‹sort() } else { xs.‹reverse() } }",
      "for (xs in [[1]]) { xs.‹sort() }",
      "xs = [1]\nys = if (true) { xs.sort() } else { xs }",
      'import "ghost:math"\nmath.‹sort([1])\n"ab".‹reverse()\n1',
      "class Deck { cards = []\n sort() { this.cards.‹sort() } }\nnew Deck().sort()\nfunction f(d) { d.sort() }",
      'import { Deck } from "deck"\nimport "tools"\nnew Deck().sort()\ntools.sort(1)\n1',
    ],
    tea: ["var xs = [2, 1]\nxs.sort()\nprint(xs)"],
  });
});

describe("a Tea if as the script's value", () => {
  expectReports("if-value", {
    tea: [
      'var n = 1\n‹if n > 1 { "many" } else { "one" }',
      "var n = 1\n‹if n { print(n) } else if n > 1 { n * 2 }",
      "var n = 1\nif n { print(n) } else { n = 2 }",
      "var n = 1\nif n { n and print(n) } else { nil }",
      "var n = 1\nn ? 1 : 2",
    ],
  });
});

describe("what an instance holds", () => {
  it("is defined, and a function that assigns the host's data is warned of", async () => {
    const globals = { rate: 1, price: () => 1 };
    const steep = await createSteep({ language: "ghost", globals });
    steep.eval("kept = 1");
    const source = `function f() {
      rate = price() + kept
      rate += 1
      price = 2
      kept = 3
    }
    function g(rate) { rate = 2 }
    if (true) { rate = 4 }`;
    assert.deepEqual(
      steep.lint(source).map(({ rule, line }) => [rule, line]),
      [
        ["host-global", 2],
        ["host-global", 3],
      ],
    );
    assert.deepEqual(steep.lint("rate = 2\nfunction f() { rate = 3 }"), []);
  });

  it("is left as it was", () => {
    engines.tea.lint("var unseen = 1");
    assert.deepEqual(engines.tea.variables(), []);
  });
});

it("gives a diagnostic its severity, place and hint", () => {
  assert.deepEqual(engines.ghost.lint('total = 1\n"🍵" + totl', { file: "till.gs" }), [
    {
      severity: "warning",
      rule: "undefined-name",
      message: "`totl` is not defined",
      hint: "did you mean `total`?",
      file: "till.gs",
      line: 2,
      column: 8,
      start: 17,
      end: 21,
    },
  ]);
});

it("keeps the first thousand errors", () => {
  const found = engines.tea.lint("print(nobody)\n".repeat(1200));
  assert.deepEqual([found.length, found.at(-1).line], [1000, 1000]);
});

it("raises no false alarm on the examples, cases and benchmark programs", () => {
  /** These cases exist to show the very trap. */
  const shown = {
    "tests/cases/ghost/operators/choice_binds_tighter_than_and.gs": "grouping",
    "tests/cases/ghost/operators/remainder_binds_tighter_than_product.gs": "grouping",
    "tests/cases/ghost/imports/modules/nosy.gs": "undefined-name",
  };
  const scripts = scriptsIn("playground/examples", "tests/cases", "tests/bench/programs");
  assert.ok(scripts.length > 400);
  const alarms = scripts.flatMap(({ path, language, source }) => {
    const found = engines[language].lint(source);
    const errors = engines[language].check(source).map(({ message }) => message);
    const lines = source.split(/\r\n?|\n/);
    return found
      .filter(({ rule, message }) => (rule ? rule !== shown[path] : !errors.includes(message)))
      .filter(
        ({ rule, line }) => rule !== "undefined-name" || !/expect error/.test(lines[line - 1]),
      )
      .map(({ line, message }) => `${path}:${line}: ${message}`);
  });
  assert.deepEqual(alarms, []);
});

describe("hints for habits from JavaScript and Python", () => {
  for (const [language, source, hint] of [
    ["tea", "[1].map(x => x)", /\(x\) => /],
    ["tea", "var x = 1\nvar f = x => x", /\(x\) => /],
    ["tea", "[1].map((r) => {a: r})", /\(\{a: r\}\)/],
    ["tea", "[1].map((r) => {r: r.x})", /\(\{a: r\}\)/],
    ["tea", '[1].map((r) => {"a": r})', /\(\{a: r\}\)/],
    ["tea", "try { print(1) } catch (e) { print(e) }", /pcall/],
    ["tea", "try:\n  print(1)", /pcall/],
    ["tea", "var a = {}\nprint(a?.b)", /no '\?\.'/],
    ["tea", "var a = nil\nprint(a ?? 1)", /no '\?\?'/],
    ["tea", "var m = {}\nprint(m.default)", /map\["key"\]/],
    ["tea", "var n = if true { 1 } else { 2 }", /test \? a : b/],
    ["tea", "def f(): return None", /function/],
    ["ghost", "[1].map(x => x)", /function \(x\)/],
    ["ghost", "[1].map((r) => {a: r})", /function \(x\)/],
    ["ghost", "[1].reduce((a, b) => a + b)", /function \(x\)/],
    ["ghost", "f = () => 1", /function \(x\)/],
    ["ghost", "x => x", /function \(x\)/],
    ["ghost", "try { console.log(1) } catch (e) { }", /attempt/],
    ["ghost", "a = {}\nconsole.log(a?.b)", /no `\?\.`/],
    ["ghost", "a = null\nconsole.log(a ?? 1)", /no `\?\?`/],
    ["ghost", "m = {}\nconsole.log(m.class)", /map\["key"\]/],
  ]) {
    it(`${language}: ${JSON.stringify(source)}`, () => {
      const errors = engines[language].lint(source).filter(({ rule }) => !rule);
      assert.match(errors[0].hint, hint);
      assert.equal(errors.length, 1);
      assert.match(engines[language].check(source)[0].hint, hint);
      expectSameNatively([{ language, source }]);
    });
  }

  it("still takes a block that starts with a colon call", () => {
    assert.deepEqual(engines.tea.lint("[[1]].map((r) => {r:add(2)})"), []);
  });
});
