// Sources that are too large or too oddly saved to keep as cases.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Ghost's templates.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { easeStress } from "../builds.js";
import { runGhost } from "./run.js";

easeStress();

const times = (count, make, separator = "\n") =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);

function assertPrints(source, expected, input) {
  const { stdout, stderr } = runGhost(source, input);
  assert.equal(stderr.slice(0, 300) + stdout, `${expected}\n`);
}

describe("nesting in Ghost", () => {
  const NESTS = {
    parentheses: ["(", ")"],
    "prefix operators": ["- ", ""],
    lists: ["[", "][0]"],
    maps: ["{a: ", "}.a"],
    calls: ["same(0 + ", ")"],
    templates: ["`${", "}`"],
    choices: ["true ? ", " : 0"],
    ifs: ["if (true) {", "}"],
    switches: ["switch (1) { case 1 {", "} }"],
    functions: ["function () { return ", "}()"],
  };
  const STATEMENT_NESTS = {
    "for loops": ["for (i in 1..1) {", "}"],
    classes: ["class A { constructor() {", "} } new A()"],
  };
  const nest = (depth, [open, close], inner) => open.repeat(depth) + inner + close.repeat(depth);
  const programs = [
    ...Object.entries(NESTS).map(([name, ends]) => [
      name,
      (depth) => `function same(x) { return x } console.log(${nest(depth, ends, "7")})`,
    ]),
    ...Object.entries(STATEMENT_NESTS).map(([name, ends]) => [
      name,
      (depth) => nest(depth, ends, "console.log(7)"),
    ]),
  ];
  for (const [name, program] of programs) {
    it(`of ${name} works 500 deep and is refused 100,000 deep`, () => {
      assertPrints(program(500), 7);
      assert.match(runGhost(program(100_000)).stderr, /^syntax error: .*nested too deeply/);
    });
  }
});

describe("a long Ghost source", () => {
  const N = 100_000;
  const LONG = {
    sum: `x = 1 console.log(${times(N, () => "x", " + ")})`,
    "chain of calls": `console.log(${N}${".abs()".repeat(N)})`,
    list: `x = 1 console.log([${times(N, () => "x", ",")}].length())`,
    map: `console.log({${times(N, (i) => `k${i}: ${i}`, ",")}}.length())`,
    template: `x = 1 console.log(\`${"${x}".repeat(N)}\`.length())`,
    body: `function f() { n = 0 ${"n++ ".repeat(N)} return n } console.log(f())`,
    "else if": `x = ${N} ${times(N + 1, (i) => `if (x == ${i}) { console.log(${i}) }`, " else ")}`,
    "chain of choices": `x = ${N} console.log(${times(N + 1, (i) => `x == ${i} ? ${i} :`)} 0)`,
    switch: `console.log(switch (${N}) { ${times(N + 1, (i) => `case ${i} { ${i} }`)} })`,
    case: `console.log(switch (${N}) { case ${times(N + 1, (i) => i, ",")} { ${N} } })`,
    "top level": `${times(N / 2, (i) => `v${i} = ${i + 1}`)} console.log(v${N / 2 - 1} * 2)`,
    class: `class A { ${times(N / 5, (i) => `m${i}() { return ${N} }`)} } console.log(new A().m9())`,
    name: `${"n".repeat(N)} = ${N} console.log(${"n".repeat(N)})`,
  };
  for (const [name, source] of Object.entries(LONG)) it(name, () => assertPrints(source, N));

  it("has 255 parameters, arguments, locals and captures", () => {
    const names = (letter, separator) => times(255, (i) => letter + i, separator);
    assertPrints(
      `function f(${names("p", ",")}) {
        ${times(255, (i) => `v${i} = p${i}`)}
        return function () { return ${names("v", " + ")} }
      }
      console.log(f(${times(255, () => 1, ",")})())`,
      255,
    );
  });
});

describe("line ends in Ghost", () => {
  it("reads CR LF as LF, in strings and templates too", () => {
    assertPrints(
      '\ufeff# a\r\nconsole.log("a\r\nb" == "a\\nb", `\r\n${1}\r\n`.length())',
      "true 3",
    );
  });

  it("keeps a zero byte in a string, and refuses one in code", () => {
    assertPrints('// \0\nconsole.log("a\0b".length())', 3);
    assert.match(runGhost("x = 1\0").stderr, /^syntax error: unexpected character U\+0000/);
  });

  it("drops them from what console.read gives", () => {
    assertPrints(
      `console.log([${times(4, () => "console.read()", ",")}])`,
      "[a, , b, null]",
      "a\r\n\nb",
    );
  });
});
