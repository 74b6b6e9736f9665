// Recursion by every route that leads back into a script, and data that is deep or circular.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import { it } from "node:test";
import { FULL_SIZE, MIB, onEveryEngine, PRELUDE, rowsFor } from "./engines.js";

const teaMember = (member, use) => `class A { new() {} ${member} } var a = A.new() ${use}`;
const teaText = (use) => teaMember("function tostring() { down() return '' }", use);
const both = (tea, ghost = tea) => ({
  tea: `[1, 2].${tea}(once)`,
  ghost: `[1, 2].${ghost}(once)`,
});

/** Each calls `down` once. `once` is a callback that does so the first time it is called. */
const ROUTES = {
  map: both("map"),
  filter: both("filter"),
  find: both("find"),
  reduce: both("reduce"),
  sort: { tea: "[1, 2].sort((a, b) => once() < 1)", ghost: "[1, 2].sort(once)" },
  each: both("foreach", "each"),
  flatMap: { ghost: "[1].flatMap(once)" },
  findIndex: { ghost: "[1].findIndex(once)" },
  some: { ghost: "[1].some(once)" },
  every: { ghost: "[1].every(once)" },
  "a map's foreach": { tea: "var m = {a: 1} m.foreach(once)" },
  "a spread call": { both: "down(...[])" },
  "a default": { both: "function f(x = down()) {} f()" },
  "a bound method": { tea: "var each = [1].foreach each(once)" },
  "a loop over a function": { tea: "for x in () => { down() } {}" },
  pcall: { tea: "var ok, result = pcall(down) assert(ok, result)" },
  "loaded code": {
    tea: "eval('(f) => f()')(down)",
    ghost: 'import "ghost:ghost" ghost.execute("down()")',
  },
  "a constructor": {
    tea: "class A { new() { down() } } A.new()",
    ghost: "class A { constructor() { down() } } new A()",
  },
  "a field's first value": { ghost: "class A { x = down() } new A()" },
  super: {
    tea: "class A { new() { down() } } class B : A { new() { super() } } B.new()",
    ghost: "class A { m() { down() } } class B extends A { m() { super.m() } } new B().m()",
  },
  "a getter": { tea: teaMember("x { down() }", "a.x") },
  "a setter": { tea: teaMember("x=(x) { down() }", "a.x = 1") },
  "the getattr function": { tea: teaMember("x { down() }", "getattr(a, 'x')") },
  "the setattr function": { tea: teaMember("x=(x) { down() }", "setattr(a, 'x', 1)") },
  "a getattr method": { tea: teaMember("function getattr(name) { down() }", "a.x") },
  "a setattr method": { tea: teaMember("function setattr(name, x) { down() }", "a.x = 1") },
  "a call method": { tea: teaMember("function call() { down() }", "a()") },
  "a contains method": { tea: teaMember("function contains(x) { down() }", "1 in a") },
  "an iter method": {
    tea: teaMember("function iter() { down() return () => nil }", "for x in a {}"),
  },
  "operator +": { tea: teaMember("operator + (a, b) { down() }", "a + 1") },
  "operator <": { tea: teaMember("operator < (a, b) { down() }", "if a < 1 {}") },
  "operator ==": { tea: teaMember("operator == (a, b) { down() }", "a != 1") },
  "operator []": { tea: teaMember("operator [] (i) { down() }", "a[1]") },
  "operator []=": { tea: teaMember("operator []= (i, x) { down() }", "a[1] = 1") },
  tostring: { tea: teaText("tostring([{a: a}])") },
  "a template": { tea: teaText("'${a}'") },
  join: { tea: teaText("; [a].join()") },
  format: { tea: teaText("'%s'.format(a)") },
  "a buffer": { tea: teaText("Buffer.new().put(a)") },
};

const descent = (language, route, depth) => {
  const declare = language === "tea" ? "var " : "";
  return `${PRELUDE[language]}${declare}reached = 0
    function down() {
      if (reached == ${depth}) { return 0 }
      reached += 1
      ${declare}called = false
      function once(a = 0, b = 0) { if (!called) { called = true down() } return 0 };
      ${route}
    }
    down() show(reached)`;
};

const OVERFLOW = { tea: /^Stack overflow/, ghost: /^value error: .*4096/ };

onEveryEngine("recursion", ({ language, prints, refuses }) => {
  for (const [name, route] of rowsFor(language, ROUTES)) {
    it(`through ${name} works 1,000 deep, and ends if it is endless`, async () => {
      await prints(descent(language, route, 1000), 1000);
      if (FULL_SIZE || !route.includes("class"))
        await refuses(descent(language, route, -1), OVERFLOW[language]);
    });
  }

  const counting = (depth) => `${PRELUDE[language]}
    function down(n) { if (n == 1) { return 1 } return 1 + down(n - 1) } show(down(${depth}))`;
  const deepest = { tea: 199_000, ghost: 4096 }[language];
  it(`works ${deepest} deep`, () => prints(counting(deepest), deepest));
  it("ends 200,001 deep", () => refuses(counting(200_001), OVERFLOW[language]));

  it("with 250 locals ends within 256 MiB", () => {
    const names = Array.from({ length: 250 }, (_, i) => `p${i}`);
    const source = `function f(${names}) { f(${names}) } f(${names.map(() => 1)})`;
    return refuses(source, OVERFLOW[language], { memoryBytes: 256 * MIB });
  });

  it("with 100,000 arguments ends within the cap on memory", () =>
    refuses(
      "function f(...all) { f(...all) } f(...[...1..100000])",
      /^Stack overflow|memory limit/,
    ));

  if (language !== "tea") return;
  it("works 100,000 deep with 100 locals", () => {
    const locals = Array.from({ length: 100 }, (_, i) => `var v${i} = n`).join(" ");
    return prints(
      `function f(n) { ${locals} return n == 0 ? 0 : 1 + f(v99 - 1) } print(f(1e5))`,
      1e5,
    );
  });
  it("can be caught again and again", () =>
    prints("function f() { f() } var n = 0 for i in 0..20 { n += pcall(f)[1].len } print(n)", 280));
});

const WRAPS = {
  lists: "[inner]",
  maps: "{a: inner}",
  "both by turns": "i % 2 == 0 ? [inner] : {a: inner}",
};

/** What each use of two equal values, `x` and `y`, gives at any depth. */
const USES = {
  printing: { tea: "'${x}'.count('7')", ghost: '`${x}`.split("7").length() - 1' },
  joining: { tea: "[x].join().count('7')", ghost: '[x].join("").split("7").length() - 1' },
  comparing: { both: "x == y ? 1 : 0" },
  searching: { tea: "[0, x].index(y)", ghost: "[0, x].indexOf(y)" },
  unique: { ghost: "[x, y].unique().length()" },
  flattening: { tea: "[x].flat().len", ghost: "[x].flatten().length()" },
  JSON: { ghost: "json.decode(json.encode(x)) == y ? 1 : 0" },
};

const TOO_DEEP = { tea: /^Stack overflow/, ghost: /^value error: .*(deep|itself)/ };

onEveryEngine("deep data", ({ language, prints, refuses }) => {
  const declare = language === "tea" ? "var " : "";
  const prelude = PRELUDE[language] + (language === "ghost" ? 'import "ghost:json"\n' : "");
  for (const [kind, wrap] of Object.entries(WRAPS)) {
    const nested = (depth, use) => `${prelude}function nest() {
        ${declare}inner = 7
        for ${language === "tea" ? `i in 0..${depth}` : `(i in 1..${depth})`} { inner = ${wrap} }
        return inner
      }
      ${declare}x = nest() ${declare}y = nest() show(${use})`;
    for (const [name, use] of rowsFor(language, USES)) {
      it(`${name} takes ${kind} 10,000 deep`, () => prints(nested(10_000, use), 1));
    }
    it(`comparing refuses ${kind} 100,000 deep`, () =>
      refuses(nested(100_000, "x == y"), TOO_DEEP[language]));
  }

  const cyclic = (use) =>
    `${prelude}${declare}x = [7, 0] x[1] = x ${declare}y = [7, 0] y[1] = y show(${use})`;
  for (const [name, use] of rowsFor(language, USES)) {
    if (name === "printing" || name === "joining")
      it(`${name} marks a cycle`, () => prints(cyclic(use), 1));
    else it(`${name} refuses a cycle`, () => refuses(cyclic(use), TOO_DEEP[language]));
  }
});
