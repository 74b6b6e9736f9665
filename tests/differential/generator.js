// Seeded programs. Each is a list of one-line chunks for one state, which goes on after an error.
//
// Variables keep their types, so that loops run long enough to become hot, until an *upset* changes
// a type, a shape or a callee. Nothing needs to end: every chunk has a step limit, and where it
// stops shows whether steps were counted alike.
import { randomSource } from "../lists/generator.js";
import { dialects } from "./dialects.js";
import { sharedForms } from "./forms.js";

const GLOBALS = {
  number: ["g0", "g1", "g2"],
  string: ["text"],
  list: ["xs", "ys"],
  map: ["record"],
  object: ["one", "other"],
  function: ["action"],
};
const FUNCTION_COUNT = 4;
/** Some programs do without these, since only a loop with no calls keeps its variables in locals. */
const SLOW_FORM =
  /<(call|method|function|test|fold>|raiser|list|map|object|string|any)|bump|gather|deep|key/;

class Writer {
  #names = 0;

  constructor(language, seed, isHot) {
    Object.assign(this, randomSource(((seed * 2654435761) % 2147483646) + 1));
    this.isHot = isHot;
    this.dialect = dialects[language];
    // Each program favours a few forms, so that rare pairs of them meet.
    this.forms = sharedForms(this.dialect);
    const avoided = this.below(3) ? undefined : SLOW_FORM;
    for (const [kind, shared] of Object.entries(this.forms)) {
      const all = [...shared, ...(this.dialect[kind] ?? [])];
      const kept = all.filter(
        (form) => this.below(2) && (kind === "upset" || !avoided?.test(form)),
      );
      this.forms[kind] = kept.length > 3 ? kept : all;
    }
    // These can make a loop endless, so they are for programs that always have a limit.
    if (isHot) this.forms.upset.push("<=counters> += 0.5", "<=counters> = <odd>");
  }

  name(prefix) {
    return `${prefix}_${this.#names++}`;
  }

  times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** <=kind> is a variable, <same> is the last such variable, and <kind> is anything of the kind. */
  fill(template, scope) {
    let same;
    const inner = { ...scope, depth: scope.depth - 1 };
    return template.replace(/<(=?)([a-z][a-z ]*)>/g, (_, isVariable, kind) => {
      if (isVariable) same = this.pick(scope[kind]);
      return isVariable || kind === "same" ? same : this.write(kind, inner);
    });
  }

  write(kind, scope) {
    const special = this[kind.replace(/ (.)/, (_, letter) => letter.toUpperCase())];
    if (special) return special.call(this, scope);
    if (kind in GLOBALS && (scope.depth <= 0 || this.below(4) === 0)) return this.leaf(kind, scope);
    if (kind === "boolean" && scope.depth < 0) return this.fill("(<number> < <number>)", scope);
    if (kind === "statement" && scope.depth < 0) return this.foldIn(scope);
    return this.fill(this.pick(this.forms[kind]), scope);
  }

  leaf(kind, scope) {
    if (kind !== "number" || this.below(3)) return this.pick(scope[kind]);
    return this.below(2) ? this.small(scope) : this.pick(this.forms.constant);
  }

  small(scope) {
    return this.below(3) ? `(${this.pick(scope.counters)} % 5)` : `(${this.below(5)})`;
  }

  shortString(scope) {
    return this.dialect.shorten(this.write("string", scope));
  }

  /** Adds a number to the checksum, unless that would lose what it holds. */
  foldIn(scope) {
    const value = this.name("v");
    const number = this.write("number", { ...scope, depth: Math.min(scope.depth + 2, 3) });
    return `${this.dialect.declare}${value} = ${number}; if (${value} < 1e9 and ${value} > -1e9)
      { sum = (sum * 3 + ${value}) % 1000003 } else { seen[0] = ${value} }`;
  }

  call(scope) {
    return scope.callable ? `f${this.below(scope.callable)}` : "gather";
  }

  callee(scope) {
    return scope.mayCallAnything ? this.pick(scope.function) : "gather";
  }

  methodCall(scope) {
    const call = this.pick(["<object>.get(<number>)", "<object>.step(<small>)"]);
    return this.fill(scope.callable > 1 ? call : "<object>.x", scope);
  }

  /** The scope of a function with these numbers as parameters. */
  inside(scope, ...parameters) {
    const number = [...scope.number, ...parameters, ...parameters];
    return { ...scope, number, inLoop: false, inFunction: true, mayCallAnything: false };
  }

  lambda(scope, result, count = 1) {
    const parameters = this.times(count, () => this.name("p"));
    const inner = this.inside({ ...scope, callable: Math.min(scope.callable, 1) }, ...parameters);
    const effect = this.below(2) ? "" : "<statement>; ";
    const start = `function (${parameters.join(", ")}) { `;
    return start + this.fill(`${effect}return ${result} }`, { ...inner, inFunction: false });
  }

  /** A statement for a callback that a form has begun. */
  effect(scope) {
    return this.write("statement", { ...scope, inLoop: false, inFunction: false });
  }

  function(scope) {
    return this.lambda(scope, "<number>");
  }

  test(scope) {
    return this.lambda(scope, "<boolean>");
  }

  fold(scope) {
    return this.lambda(scope, "<number>", 2);
  }

  raiser(scope) {
    return this.fill(
      `function (a) { if (a > <number>) { ${this.dialect.raise} }; return a }`,
      scope,
    );
  }

  exit(scope) {
    const exits = [
      ...(scope.inLoop ? ["break", "continue"] : []),
      ...(scope.inFunction ? ["return <number>"] : []),
    ];
    return this.fill(exits.length ? `if (<boolean>) { ${this.pick(exits)} }` : "<fold in>", scope);
  }

  /** Declares `count` variables, and gives the code and the scope that has them. */
  locals(outer, count) {
    let scope = outer;
    const code = this.times(count, () => {
      const kind = this.below(2) ? "number" : this.pick(Object.keys(GLOBALS));
      const name = this.name(kind[0]);
      const value = this.write(kind, { ...scope, depth: count > 9 ? 0 : 1 });
      scope = { ...scope, [kind]: [...scope[kind], name, name] };
      return `${this.dialect.declare}${name} = ${value}; `;
    });
    return [code.join(""), scope];
  }

  statements(outer, count) {
    const [declarations, scope] = this.locals(outer, this.below(3));
    return declarations + this.times(count, () => this.write("statement", scope)).join("; ");
  }

  block(scope) {
    return `{ ${this.statements(scope, 1 + this.below(2))} }`;
  }

  loop(scope, end = this.below(5), body = (inner) => this.statements(inner, 2)) {
    const { declare, countedLoops, forIn } = this.dialect;
    const i = this.name("i");
    const inner = { ...scope, inLoop: true, counters: [...scope.counters, i, i] };
    const choice = this.below(end < 5 ? 6 : 4);
    if (choice < 3) return `${this.pick(countedLoops)(i, end)} { ${body(inner)} }`;
    if (choice === 3)
      return `${declare}${i} = 0; while (${i} < ${end}) { ${i} += 1; ${body(inner)} }`;
    const walking = { ...scope, inLoop: true, number: [...scope.number, i] };
    return `${forIn(i, this.write("list", scope))} { ${body(walking)} }`;
  }

  /** Some functions have more variables than the optimiser tracks the lives of. */
  body(outer, middle) {
    const [declarations, scope] = this.locals(outer, this.below(12) ? this.below(4) : 70);
    return `{ ${declarations}${middle(scope)}; return ${this.write("number", scope)} % 1009 }`;
  }

  /** A long loop, with upsets at chosen passes. */
  mainLoop(outer) {
    const passes = this.isHot ? this.pick([20000, 60000, 200000]) : 12;
    return this.loop({ ...outer, mayCallAnything: true }, passes, (inner) => {
      const upsets = this.times(this.below(4), () => {
        const pass = this.isHot ? 500 * 2 ** this.below(8) + this.below(99) : this.below(30);
        return this.fill(`if (tick == ${pass}) { <upset> }; `, { ...inner, depth: 2 });
      });
      const scope = { ...inner, inLoop: this.below(4) === 0, inFunction: false };
      return `tick += 1; ${upsets.join("")}${this.statements(scope, 1 + this.below(5))}`;
    });
  }

  /** Gives every top-level variable a value of its type. */
  data() {
    const make = this.dialect.construct;
    return `tick = 0; g0 = 1; g1 = -3; g2 = 2.5; text = "pu"; xs = [3, 1, 2]; ys = [5, -8, 0.5, 5, 13];
      record = {x: 1, y: 2}; one = ${make("A", 1)}; other = ${make("C", 2)}; sum = 0;
      things = [one, ${make("B", 3)}, other]; action = function (a) { return a + 1 }`;
  }

  definitions(top) {
    const { header, declare, self, nil, length, classes } = this.dialect;
    const names = [
      "tick",
      "sum",
      "things",
      "odd",
      "classA",
      "classB",
      "classC",
      ...Object.values(GLOBALS).flat(),
    ];
    const scope = { ...top, depth: 1, callable: 0 };
    const work = (inner) => this.statements(inner, 1 + this.below(2));
    const method = () => {
      const inner = this.inside({ ...scope, object: [self], callable: 1 }, "a");
      return this.body(inner, work).replaceAll(new RegExp(`\\b${self} = `, "g"), "one = ");
    };
    const functions = this.times(FUNCTION_COUNT, (callable) => {
      const inner = this.inside({ ...top, depth: 1 + this.below(2), callable }, "a", "b");
      return `function f${callable}(a, b) ${this.body(inner, work)}`;
    });
    return [
      header,
      ...names.map((name) => `${declare}${name} = ${nil}`),
      `${declare}seen = [0, 0, 0, 0, 0, 0, 0, 0]`,
      "function bump() { g0 = (g0 + 1) % 100; g1 = 4; return 1 }",
      `function gather(a, ...more) { return a + more${length} }`,
      "function deep(n) { if (n < 1) { return 0 }; return deep(n - 1) + 1 }",
      ...functions,
      classes(method),
      ...["A", "B", "C"].map((name) => `class${name} = ${name}`),
      this.data(),
    ].join("; ");
  }

  program() {
    const { print, nil } = this.dialect;
    const top = { ...GLOBALS, counters: ["tick"], callable: FUNCTION_COUNT, depth: 2 };
    const show = `${print}(tick, sum, g0, g1, g2, text, xs, ys, record, seen, odd); ${print}(one.x, other.y)`;
    const steps = () => (this.isHot ? 70000 + this.below(130000) : 50 + this.below(1500));
    const chunks = [];
    // Compiling takes steps too.
    const add = (code, limit = steps() + Math.ceil(code.length / 2)) => {
      const depth = this.below(6) ? undefined : this.pick([3, 100, 300]);
      chunks.push({ steps: limit, depth, code: `${code}; ${nil}`.replace(/\s*\n\s*/g, " ") });
    };
    const run = (code) => {
      add(code);
      add(show, 10000);
    };
    const atTop = () => this.mainLoop({ ...top, depth: 1 + this.below(3) });
    run(`${this.definitions(top)}; ${this.below(2) ? atTop() : nil}`);
    for (let round = 0; round < 3; round++) {
      const inner = this.inside({ ...top, depth: 1 + this.below(3) }, "a");
      const main = `function main(a) ${this.body(inner, (scope) => this.mainLoop(scope))}`;
      run(`${this.data()}; ${this.below(3) ? `${main}; main(1)` : `${main}; ${atTop()}`}`);
      const upset = this.fill("<upset>", { ...top, depth: 2 });
      run(`${this.below(3) ? `${this.data()}; ` : ""}${upset}; ${print}(main(${this.below(9)}))`);
    }
    return chunks;
  }
}

export const generate = (language, seed, isHot) => new Writer(language, seed, isHot).program();
