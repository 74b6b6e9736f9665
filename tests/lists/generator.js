// Seeded one-line programs that give list methods callbacks which are pure, or nearly so.

export function randomSource(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

const DIALECTS = {
  tea: {
    setUp: `import math; var k = 3; var log = []; var table = [5, -2, 0.5, 7]; var key = "a"
function twice(x) { return x * 2 }
function between(x, low, high) { return x > low and x < high }
function upTo(n) { return [...0..n] }
var nan = 0 / 0; var inf = 1 / 0; var none = nil; var labels = {}; labels[true] = 1; labels[false] = 2`,
    print: "print",
    operators: ["+", "-", "*", "/", "%", "&", "|", "^", ">>", "**"],
    length: "len",
    append: "add",
    declare: "var ",
    each: "foreach",
    tests: ["filter", "find"],
    reverse: "!",
    index: [],
    order: (a, b, random) => `${a} ${random.pick(["<", ">", "<", ">", "<=", ">=", "!="])} ${b}`,
  },
  ghost: {
    setUp: `import "ghost:math"; k = 3; log = []; table = [5, -2, 0.5, 7]; key = "a"
function twice(x) { return x * 2 }
function between(x, low, high) { return x > low and x < high }
function upTo(n) { return 0..n - 1 }
nan = math.nan; inf = math.infinity; none = null; labels = {}; labels[true] = 1; labels[false] = 2`,
    print: "console.log",
    operators: ["+", "-", "*", "/", "%"],
    length: "length()",
    append: "push",
    declare: "",
    each: "each",
    tests: ["filter", "find", "findIndex", "some", "every"],
    reverse: "-",
    index: ["i"],
    order: (a, b, random) =>
      random.pick([
        `${a} - ${b}`,
        `${b} - ${a}`,
        `-(${a} - ${b})`,
        `(${a} - ${b}) * k`,
        `(${a} < ${b} ? -1 : 1)`,
        `(${a} > ${b} ? 1 : -1)`,
        `(${a} < ${b} ? 1 : ${a} > ${b} ? -1 : 0)`,
      ]),
  },
};

export const setUpFor = (language) => DIALECTS[language].setUp;

/** Statements that each print one result or fail. They follow `setUpFor(language)`. */
export function generate(language, seed, count) {
  const dialect = DIALECTS[language];
  const random = randomSource(seed);
  const { below, pick } = random;
  const lambda = (parameters, body) => `function (${parameters.join(", ")}) { ${body} }`;

  // How to make the item at `n`, and the numbers and strings that can be read from an item.
  const word = `["pu", "erh", "oo" + "long", "", "pu"][(n * 7) % 5]`;
  const kinds = [
    { item: "(n * 37) % 101 - 20", numbers: (x) => [x] },
    { item: "((n * 53) % 17) / 4", numbers: (x) => [x] },
    { item: "n", numbers: (x) => [x] },
    { item: word, numbers: (x) => [`${x}.${dialect.length}`], strings: (x) => [x] },
    {
      item: "[n % 3, (n * 5) % 7]",
      numbers: (x) => [`${x}[0]`, `${x}[1]`, `${x}.${dialect.length}`],
    },
    {
      item: `(n % 9 == 8 ? {b: n, a: 1, s: "x"} : {a: (n * 11) % 13, b: n % 4, s: ${word}})`,
      numbers: (x) => [`${x}.a`, `${x}.b`, `${x}["b"]`, `${x}[key]`],
      strings: (x) => [`${x}.s`],
    },
  ];

  function list(kind) {
    const length = pick([1, 2, 5, 13, 63, 64, 65, 130, 260]);
    const odd = pick(["nan", "inf", "-0", "none", '"odd"', "true", "[1]", "1e300"]);
    const item = below(5) ? kind.item : `n == ${below(length)} ? ${odd} : ${kind.item}`;
    return `upTo(${length}).map(${lambda(["n"], `return ${item}`)})`;
  }

  function number(scope, depth) {
    const inner = () => number(scope, depth - 1);
    if (depth <= 0) return below(3) ? pick(scope.numbers) : pick(["k", "2", "7", "0.5", "-3", "0"]);
    return pick([
      () => `(${inner()} ${pick(dialect.operators)} ${inner()})`,
      () => `(${inner()} ${pick(dialect.operators)} ${number(scope, 0)})`,
      () => `(${test(scope, depth - 1)} ? ${inner()} : ${inner()})`,
      () => `math.${pick(["floor", "abs", "sqrt", "round", "ceil"])}(${inner()})`,
      () => `math.${pick(["min", "max"])}(${inner()}, ${inner()})`,
      () => pick([`(-(${inner()}))`, `twice(${inner()})`, `table[math.abs(${inner()}) % 4]`]),
      () => number(scope, 0),
    ])();
  }

  function test(scope, depth) {
    const comparison = pick(["<", "<=", ">", ">=", "==", "!="]);
    const choice = below(depth > 0 ? 9 : 6);
    if (choice === 0 && scope.strings) return `(${pick(scope.strings)} ${comparison} "pu")`;
    if (choice === 1) return `(x ${pick(["==", "!="])} none)`;
    if (choice === 2) return `between(${number(scope, 0)}, 1, ${number(scope, 0)})`;
    if (choice < 6) return `(${number(scope, depth)} ${comparison} ${number(scope, 0)})`;
    if (choice === 6) return `!${test(scope, depth - 1)}`;
    return `(${test(scope, depth - 1)} ${pick(["and", "or"])} ${test(scope, depth - 1)})`;
  }

  /** Statements that each change a variable on some paths, which then join. */
  function changes(scope, name, next) {
    const change = () =>
      pick([
        () => `if (${test(scope, 1)}) { ${name} = ${next()} }`,
        () => `if (${test(scope, 0)}) { ${name} = ${next()} } else { ${name} = ${next()} }`,
        () => `if (k > ${below(6)}) { ${name} = ${next()} }`,
        () =>
          `if (${test(scope, 0)}) { if (${test(scope, 0)}) { return ${name} }; ${name} = ${next()} }`,
      ])();
    return Array.from({ length: 1 + below(4) }, change).join("; ");
  }

  function joined(scope, result) {
    const inner = { ...scope, numbers: [...scope.numbers, "y"] };
    const next = () => (below(12) ? number(inner, 1) : pick([test(scope, 0), "none", '"pu"']));
    return `${dialect.declare}y = ${number(scope, 0)}; ${changes(scope, "y", next)}; return ${result(inner)}`;
  }

  /** A flag that is a boolean on some paths, and is then used as a value. */
  function flagged(scope, result) {
    const next = () => (below(4) ? test(scope, 1) : pick(["true", "false", "k > 2", "none", "x"]));
    const use = pick([
      () => `if (flag) { return ${result(scope)} }; return ${result(scope)}`,
      () => `return flag == ${test(scope, 0)} ? ${result(scope)} : ${result(scope)}`,
      () => `return (flag ${pick(["and", "or"])} ${test(scope, 0)}) ? ${result(scope)} : flag`,
      () => `if (${test(scope, 0)}) { return labels[k > 2] }; return labels[k > 2]`,
    ])();
    return `${dialect.declare}flag = ${next()}; ${changes(scope, "flag", next)}; ${use}`;
  }

  /** Arithmetic on a total in several steps, not all of which need reach the result. */
  function steps(scope) {
    const next = () =>
      `${pick(["sum", "sum", "total"])} ${pick(["+", "+", "-", "*"])} ${number(scope, 0)}`;
    return `${dialect.declare}sum = total; ${changes(scope, "sum", next)}; return ${pick(["sum", "sum", "sum % 1009", "total + 1"])}`;
  }

  function body(scope, result) {
    return pick([
      () => joined(scope, result),
      () => flagged(scope, result),
      () => `return ${result(scope)}`,
      () => `return ${result(scope)}`,
      () => `if (${test(scope, 1)}) { return ${result(scope)} }; return ${result(scope)}`,
      () =>
        `${dialect.declare}y = ${number(scope, 1)}; return ${result({ ...scope, numbers: ["y"] })}`,
      () => `if (${number(scope, 0)} == 12) { log.${dialect.append}(k) }; return ${result(scope)}`,
    ])();
  }

  function fold(scope) {
    const term = number(scope, 1);
    return pick([
      `total ${pick(dialect.operators)} ${term}`,
      `${term} ${pick(["+", "-", "*"])} total`,
      `(total * 31 + ${term}) % 1009`,
      `${test(scope, 0)} ? total + ${term} : total`,
      `${term} > total ? ${term} : total`,
      `math.max(total, ${term})`,
      number({ ...scope, numbers: [...scope.numbers, "total"] }, 2),
    ]);
  }

  function comparator(kind) {
    const keysOf = (x) => [...kind.numbers(x), ...(kind.strings?.(x) ?? [])];
    const key = () => {
      const at = below(keysOf("a").length);
      const wrap = pick([(x) => x, (x) => x, (x) => `(${x} % k)`, (x) => `math.abs(${x})`]);
      return [wrap(keysOf("a")[at]), wrap(keysOf("b")[below(12) ? at : 0])];
    };
    const [first, second] = [key(), key()].map(([a, b]) => ({
      a,
      b,
      order: dialect.order(a, b, random),
    }));
    return pick([
      `return ${first.order}`,
      `return ${first.a} == ${first.b} ? ${second.order} : ${first.order}`,
      `if (${first.a} != ${first.b}) { return ${first.order} }; return ${second.order}`,
      `return ${first.a} < ${first.b} ? ${second.order} : ${first.order}`,
      `return k > ${below(6)} ? ${first.order} : ${second.order}`,
      `${dialect.declare}p = ${first.a}; ${dialect.declare}q = ${first.b}; if (p ${pick(["==", "==", "<"])} q) { p = ${second.a}; q = ${second.b} }; return ${dialect.order("p", "q", random)}`,
      `${dialect.declare}order = ${first.order}; if (${first.a} == ${first.b}) { order = ${second.order} }; return ${dialect.reverse}order`,
    ]);
  }

  function call(kind) {
    const index = below(2) ? dialect.index : [];
    const scope = { numbers: [...kind.numbers("x"), ...index], strings: kind.strings?.("x") };
    const parameters = ["x", ...index];
    const seed = language === "ghost" ? pick(["", ", 1", ", 1"]) : "";
    return pick([
      () =>
        `map(${lambda(
          parameters,
          body(scope, (s) => pick([number, number, test])(s, 2)),
        )})`,
      () =>
        `${pick(dialect.tests)}(${lambda(
          parameters,
          body(scope, (s) => pick([test, test, number])(s, 1)),
        )})`,
      () => `reduce(${lambda(["total", ...parameters], body(scope, fold))}${seed})`,
      () => `reduce(${lambda(["total", ...parameters], steps(scope))}${seed})`,
      () =>
        `${dialect.each}(${lambda(
          parameters,
          changes(scope, "total", () => `(${fold(scope)})`),
        )})`,
      () =>
        `${dialect.each}(${lambda(parameters, `if (${test(scope, 0)}) { total = ${fold(scope)} }`)})`,
      () => `sort(${lambda(["a", "b"], comparator(kind))})`,
    ])();
  }

  return Array.from({ length: count }, () => {
    const kind = pick(kinds);
    return `${dialect.declare}total = 1; ${dialect.print}(${list(kind)}.${call(kind)}, total, log.${dialect.length})`;
  });
}
