// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { reference } from "steep-lang/reference";
import { atMark, engines, expectSameNatively } from "./support.js";

/** A source, names that must be offered at its mark, and names that must not. */
const COMPLETIONS = {
  tea: [
    ["var time = [1]\ntime.▮", "add len", "clock new upper"],
    ["import math as m\nm.▮", "sqrt pi", "add"],
    ['import "steep:lists" as l\nl.▮', "sum groupBy", "add"],
    ["from math import s▮", "sqrt", "print"],
    ["import ▮", "math time", "print Buffer"],
    ['var s = "a b"\ns.split(" ").▮', "add", "upper"],
    ['var s = "a" + "b"\nprint(`${s.up▮', "upper", "add"],
    ["var xs = [1]\nxs.in▮(0, ", "insert", "upper"],
    ["var xs = [1]\nxs = xs.join('')\nxs.▮\nxs = []", "upper", "add"],
    ["var r = 1..5\nr.▮", "step", "add"],
    ["import io\nio.open('a').▮", "readline", "add"],
    ["Buffer.new().▮", "put", "add new"],
    ["List.▮", "new", "add"],
    ['var m = {size: {wide: 1}, "a b": 2, [3]: 4}\nm.size.▮', "wide keys", "size add"],
    ["function f(p) { return p.▮", "add upper keys", "print"],
    [
      "var top = 1\nfunction f(a) {\n  if a { var gone = 1 }\n  for i in 0..3 {\n    print(▮",
      "top f a i print while",
      "gone add",
    ],
    ["var before = 1\n▮\nvar after = 2", "before", "after"],
    ["var broken = )\nvar xs = [1]\nif 1 2 { xs.▮ }", "add", "upper"],
    ["var xs = [1]\nprint(1 2, xs.▮)", "add", "upper"],
    [
      "class A { new() { self.items = [] } static make() {} size { return 1 } }\nclass B : A { function f() { self.▮",
      "items size f",
      "make new add",
    ],
    ["class A { new() { self.items = [] } }\nA.new().items.▮", "add", "upper"],
    ["class A { new() {} static make() {} function f() {} }\nA.▮", "new make", "f"],
    ["class A { function f() {} }\nclass B : A { function g() { super.▮ } }", "f", "g"],
    ["class Stack : List {}\nStack.new().▮", "add", "upper"],
    ["function List:last() { return self.▮ }", "add", "upper"],
    ["var a = nil\nfunction f() { a.▮ }\na = 'text'", "upper", "add"],
    ["class A : A {}\nA.new().▮", "", "add"],
    ...['print("a▮")', "// a▮", "var ▮", "function f(▮", "1▮", "nobody.▮"].map((s) => [s, "", "*"]),
  ],
  ghost: [
    ["path = [1]\npath.▮", "push", "basename"],
    ['import "ghost:path" as p\np.▮', "basename", "push"],
    ['import { s▮ } from "ghost:math"', "sqrt", "console"],
    ['import "steep:text"\ntext.▮', "", "push"],
    ['import "ghost:date"\ndate.durationBetween(1, 2).▮', "years", "push"],
    ["console.▮", "log", "push"],
    ["(1..3).▮", "push", "trim"],
    [
      "function f(a) {\n  b = 1\n  if (a) { gone = 1 }\n  ▮\n  after = 2\n}\nlater = 1",
      "a b f later type if",
      "gone after",
    ],
    ["for (k, v in {}) { x = ▮", "k v", "x"],
    [
      "trait T { greet() {} }\nclass A { use T\n size = 'a'\n constructor() { this.n = 1 } }\nclass B extends A { f() { this.▮",
      "greet size n f",
      "constructor push",
    ],
    ["trait T { f() { this.▮ } g() {} }", "f g", "push"],
    ["class A { size = 'a' }\nnew A().size.▮", "trim", "push"],
    ["class A { f() {} }\nclass B extends A { g() { super.▮ } }", "f", "push"],
    ["é = 'a'\né.▮", "trim", "push"],
    ["function f() { return a.▮ }\na = b\nb = a", "", "console"],
    ...['x = "a▮"', "# a▮", "function ▮() {}", "x = 1▮"].map((s) => [s, "", "*"]),
  ],
};

describe("complete", () => {
  const questions = [];
  for (const [language, rows] of Object.entries(COMPLETIONS)) {
    for (const [marked, wanted, unwanted] of rows) {
      const [source, offset] = atMark(marked);
      questions.push({ language, source, offset });
      it(`${language}: ${JSON.stringify(marked)}`, () => {
        const names = engines[language].complete(source, offset).map(({ name }) => name);
        if (unwanted === "*") assert.deepEqual(names, []);
        assert.equal(new Set(names).size, names.length);
        for (const name of wanted.match(/\S+/g) ?? []) assert.ok(names.includes(name), name);
        for (const name of unwanted.split(" ")) assert.ok(!names.includes(name), name);
      });
    }
  }
  it("is the same natively", () => expectSameNatively(questions));

  it("knows the host's globals and what earlier code left", async () => {
    const globals = { order: { lines: [1], total: 2 }, notify() {} };
    const steep = await createSteep({ language: "tea", globals });
    steep.eval("class Cup { new() { self.size = 1 } function fill() {} }\nvar cup = Cup.new()");
    const offered = (source) => steep.complete(source, source.length);
    const names = (source) => offered(source).map(({ name }) => name);
    assert.deepEqual(names("order.").slice(0, 2), ["lines", "total"]);
    assert.ok(names("order.lines.").includes("add"));
    assert.deepEqual(names("cup."), ["size", "fill"]);
    assert.deepEqual(
      offered("").filter(({ name }) => /^(notify|Cup|order)$/.test(name)),
      [
        { name: "Cup", kind: "class" },
        { name: "order", kind: "variable", type: "Map" },
        { name: "notify", kind: "function" },
      ],
    );
  });

  it("refuses an offset that is not in the source", () => {
    for (const offset of [-1, 0.5, 3, "1", undefined]) {
      assert.throws(() => engines.tea.complete("ab", offset), { kind: "usage" });
    }
  });
});

describe("describe", () => {
  const questions = [];
  for (const [language, marked, expected] of [
    ["tea", '"🍵"; [1].rev▮erse()', { owner: "List", member: "reverse", start: 10, end: 17 }],
    ["tea", '"a".▮reverse()', { owner: "String", kind: "method" }],
    ["tea", "from math import sqrt as root\nroot▮(4)", { name: "root", member: "sqrt" }],
    ["tea", "import math as m\n▮m.pi", { kind: "module", type: "math" }],
    ["tea", "import ma▮th", { kind: "module" }],
    ["tea", "var time = [1]\nti▮me", { kind: "variable", type: "List", owner: undefined }],
    ["tea", "function f(pri▮nt) {}", { kind: "variable", doc: undefined }],
    ["tea", "class A {}\nvar a = A.new()\n▮a", { kind: "variable", type: "A" }],
    ["tea", "class A { function f(a, b = 1) {} }\nA.new().▮f(", { signature: "(a, b?)" }],
    [
      "ghost",
      "x = 1\n// Adds them\n// all up.\nfunction sum(a, ...rest) {}\ns▮um(1)",
      {
        kind: "function",
        signature: "(a, ...rest)",
        doc: "Adds them all up.",
        definition: { line: 4, column: 10, start: 39 },
      },
    ],
    ["ghost", "class A {}\nnew ▮A()", { kind: "class" }],
    ["ghost", "console.l▮og(", { owner: "console", member: "log" }],
    ...["nob▮ody", '"pri▮nt"', "// pri▮nt", "1 ▮ + 2", "[].no▮ne"].map((s) => ["tea", s]),
  ]) {
    const [source, offset] = atMark(marked);
    questions.push({ language, source, offset });
    it(`${language}: ${JSON.stringify(marked)}`, () => {
      const found = engines[language].describe(source, offset);
      if (!expected) return assert.equal(found, undefined);
      for (const [key, value] of Object.entries(expected)) assert.deepEqual(found[key], value, key);
    });
  }
  it("is the same natively", () => expectSameNatively(questions));

  it("has the docs of every global and every member of a module", () => {
    for (const [language, rows] of Object.entries(reference)) {
      for (const { owner, name, doc } of rows.filter((row) => !/^[A-Z]/.test(row.owner))) {
        const path = owner.includes(":")
          ? `"${owner}"`
          : { tea: owner, ghost: `"ghost:${owner}"` }[language];
        const source = owner ? `import ${path} as m\nm.${name}` : name;
        assert.equal(engines[language].describe(source, source.length)?.doc, doc, source);
      }
    }
  });
});
