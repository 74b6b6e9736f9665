// Programs that are long or deep in one way each.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import { times } from "./engines.js";

/** What opens a level and what closes it, around an expression that gives 7. */
export const NESTED_EXPRESSIONS = {
  parentheses: { both: ["(", ")"] },
  "prefix operators": { both: ["- ", ""] },
  "right operands": { both: ["0 + (", ")"] },
  "right operands of logic": { tea: ["0 or (", ")"] },
  lists: { both: ["[", "][0]"] },
  spreads: { both: ["[...[", "]][0]"], depth: 250 },
  indexes: { both: ["[0, 1, 2, 3, 4, 5, 6, 7][", "]"] },
  slices: { tea: ["[0, 1, 2, 3, 4, 5, 6, 7][", ":][0]"] },
  maps: { both: ["{a: ", "}.a"] },
  "map keys": { tea: ["{[", "]: 1}.keys[0]"], ghost: ["{0 + ", ": 1}.keys()[0]"] },
  calls: { both: ["same(0 + ", ")"] },
  "method calls": { tea: ["{}.get(0, ", ")"], ghost: ["{}.get(0, ", ")"] },
  templates: { both: ["`${", "}`"] },
  choices: { both: ["true ? ", " : 0"] },
  functions: { both: ["function () { return ", "}()"] },
  arrows: { tea: ["(() => ", ")()"], depth: 250 },
  defaults: { both: ["function (x = ", ") { return x }()"] },
  ifs: { ghost: ["if (true) {", "}"] },
  switches: { ghost: ["switch (1) { case 1 {", "} }"] },
  "tests of ifs": { ghost: ["if (", ") { 7 }"] },
};

/** The same, around a statement. */
export const NESTED_STATEMENTS = {
  blocks: { tea: ["{", "}"] },
  ifs: { both: ["if (true) {", "}"] },
  elses: { both: ["if (false) {} else { same(1) ", "}"] },
  "while loops": { both: ["while (true) {", " break }"] },
  "do loops": { tea: ["do {", "} while false"] },
  // Each of Tea's takes a local, of which a function has 255.
  "for loops": { ghost: ["for (i in 1..1) {", "}"] },
  "counted loops": { ghost: ["for (i = 0; true; i++) {", " break }"] },
  switches: { both: ["switch (1) { case 1 {", "} }"] },
  functions: { both: ["function f() {", "} f()"] },
  classes: {
    tea: ["class A { new() {", "} } A.new()"],
    ghost: ["class A { constructor() {", "} } new A()"],
  },
};

const inFunction = (language, body) =>
  `function f() { ${language === "tea" ? "var " : ""}a = 0\n${body}\nreturn a } show(f())`;
const LENGTH = { tea: ".len", ghost: ".length()" };
const VAR = { tea: "var ", ghost: "" };

/** Each prints its size. `share` is the part of a million that it is tried with. */
export const LONG = {
  "statements in a body": { both: (n, it) => inFunction(it, "a = a + 1\n".repeat(n)) },
  "statements at the top level": {
    both: (n, it) => `${VAR[it]}a = 0\n${"a += 1\n".repeat(n)}show(a)`,
  },
  calls: {
    both: (n, it) => `${VAR[it]}a = 0 function f() { a += 1 }\n${"f()\n".repeat(n)}show(a)`,
  },
  "number constants": {
    both: (n, it) =>
      inFunction(
        it,
        times(n, (i) => `a = ${i + 1}`),
      ),
  },
  "string constants": {
    both: (n, it) => `show([${times(n, (i) => `"s${i}"`, ",")}]${LENGTH[it]})`,
  },
  "items in a list": { both: (n, it) => `show([${times(n, (i) => i, ",")}]${LENGTH[it]})` },
  "entries in a map": {
    tea: (n) => `show({${times(n, (i) => `k${i}: ${i}`, ",")}}.count)`,
    ghost: (n) => `show({${times(n, (i) => `k${i}: ${i}`, ",")}}.length())`,
  },
  "constant terms": { both: (n) => `show(1${" + 1".repeat(n - 1)})` },
  "variable terms": { both: (n, it) => `${VAR[it]}x = 1 show(x${" + x".repeat(n - 1)})` },
  "joined strings": { both: (n, it) => `show(("a"${' + "b"'.repeat(n - 1)})${LENGTH[it]})` },
  "terms of logic": {
    both: (n, it) => `${VAR[it]}t = true if (t${" and t or t".repeat(n / 2)}) { show(${n}) }`,
  },
  members: { both: (n, it) => `${VAR[it]}m = {n: ${n}} m.m = m show(m${".m".repeat(n)}.n)` },
  "chained calls": { both: (n) => `function f() { return f } f${"()".repeat(n)} show(${n})` },
  "parts of a template": {
    both: (n, it) => `${VAR[it]}x = 1 show(\`${"${x}".repeat(n)}\`${LENGTH[it]})`,
  },
  "bytes in a line": { both: (n, it) => `show("${"x".repeat(n * 20)}"${LENGTH[it]} / 20)` },
  "bytes in a name": {
    both: (n, it) => `${VAR[it]}${"n".repeat(n)} = ${n} show(${"n".repeat(n)})`,
  },
  digits: { both: (n) => `show(${n}.${"0".repeat(n)}1)` },
  comments: { both: (n) => `${"/* a */ // b\n".repeat(n)}show(${n})` },
  "else ifs": {
    both: (n, it) =>
      `${VAR[it]}x = ${n} ${times(n + 1, (i) => `if (x == ${i}) { show(x) }`, " else ")}`,
    share: 0.1,
  },
  "chained choices": {
    both: (n, it) => `${VAR[it]}x = ${n} show(${times(n + 1, (i) => `x == ${i} ? ${i} :`)} 0)`,
    share: 0.1,
  },
  cases: {
    both: (n) => `switch (${n}) { ${times(n + 1, (i) => `case ${i} { show(${i}) }`)} }`,
    share: 0.1,
  },
  "values of a case": {
    both: (n) => `switch (${n}) { case ${times(n + 1, (i) => i, ",")} { show(${n}) } }`,
    share: 0.1,
  },
  loops: {
    both: (n, it) => inFunction(it, "while (true) { a += 1 break }\n".repeat(n)),
    share: 0.1,
  },
  breaks: {
    both: (n, it) =>
      inFunction(it, `while (true) {${`a += 1 if (a == ${n}) { break }\n`.repeat(n)}}`),
    share: 0.1,
  },
  "blocks with a local": {
    both: (n, it) =>
      inFunction(
        it,
        times(n, (i) => `if (true) { ${VAR[it]}b${i} = 1 a += b${i} }`),
      ),
    share: 0.1,
  },
  closures: {
    both: (n, it) => inFunction(it, "a = function () { return a + 1 }()\n".repeat(n)),
    share: 0.1,
  },
  "top-level variables": {
    both: (n, it) =>
      `${times(n, (i) => `${VAR[it]}v${i} = ${i + 1}`)} while (v0 < 2) { v0 += 1 } show(v${n - 1})`,
    share: 0.05,
  },
  "top-level functions that share a name for a local": {
    both: (n, it) =>
      `${times(n, (i) => `function f${i}() { ${VAR[it]}x = ${i + 1} return x }`)} show(f${n - 1}())`,
    share: 0.05,
  },
  methods: {
    tea: (n) =>
      `class A { new() {} ${times(n, (i) => `function m${i}() { return ${n} }`)} } show(A.new().m9())`,
    ghost: (n) => `class A { ${times(n, (i) => `m${i}() { return ${n} }`)} } show(new A().m9())`,
    share: 0.05,
  },
  classes: {
    tea: (n) =>
      `class C0 { new() {} function m() { return ${n} } }
      ${times(n, (i) => `class C${i + 1} : C${i} {} C${i}.new().m()`)} show(C${n}.new().m())`,
    ghost: (n) =>
      `class C0 { m() { return ${n} } }
      ${times(n, (i) => `class C${i + 1} extends C0 {} new C${i}().m()`)} show(new C${n}().m())`,
    share: 0.05,
  },
};
