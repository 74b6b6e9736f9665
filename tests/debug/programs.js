// Seeded programs with one statement to a line, which know what is in scope on each.
import { randomSource } from "../lists/generator.js";

const DIALECTS = {
  tea: {
    declare: "var ",
    add: "add",
    loop: (name, count) => `for ${name} in 0..${count} {`,
    lambda: (name) => `(${name}) => {`,
    print: (names) => `print("@${names.map((name) => `|\${${name}}`).join("")}")`,
  },
  ghost: {
    declare: "",
    add: "push",
    loop: (name, count) => `for (${name} = 0; ${name} < ${count}; ${name}++) {`,
    lambda: (name) => `function (${name}) {`,
    print: (names) => `console.log(\`@${names.map((name) => `|\${${name}}`).join("")}\`)`,
  },
};

/** Gives the lines, each with the variables in scope if it starts a statement. */
export function generateProgram(language, seed) {
  const { below, pick } = randomSource(seed * 7919);
  const { declare, add, loop, lambda, print } = DIALECTS[language];
  const lines = [];
  let serial = 0;

  function block(outer, depth, count) {
    const scope = {
      numbers: [...outer.numbers],
      counters: outer.counters,
      lists: [...outer.lists],
      functions: [...outer.functions],
    };
    const say = (text) =>
      lines.push({ text, names: [...scope.numbers, ...scope.counters, ...scope.lists] });
    const atom = () =>
      pick([
        () => below(9),
        () => pick([...scope.numbers, ...scope.counters]),
        () => `${pick(scope.lists)}[${below(2)}]`,
        () => `${pick(scope.functions)}(${pick(scope.numbers)})`,
      ])();
    const number = () => `(${atom()} ${pick(["+", "*"])} ${atom()}) % 97`;
    const define = (kind, value) => {
      const name = `v${serial++}`;
      say(`${declare}${name} = ${value}`);
      scope[kind].push(name);
    };
    const nest = (head, inner, tail, result) => {
      say(head);
      const body = block({ ...scope, ...inner }, depth - 1, 1 + below(3));
      if (result) body.say(`return ${body.number()}`);
      lines.push({ text: tail });
    };
    const simple = [
      () => define("numbers", number()),
      () => define("lists", pick([`[${number()}, ${number()}]`, pick(scope.lists)])),
      () => say(`${pick(scope.numbers)} = ${number()}`),
      () => say(`${pick(scope.lists)}[${below(2)}] = ${number()}`),
      () => say(`${pick(scope.lists)}.${add}(${number()})`),
    ];
    const compound = [
      (name) => nest(loop(name, 2 + below(3)), { counters: [...scope.counters, name] }, "}"),
      () => nest(`if (${number()} > 20) {`, {}, "}"),
      (name) => {
        nest(`function f${name}(${name}) {`, { numbers: [...scope.numbers, name] }, "}", true);
        scope.functions.push(`f${name}`);
      },
      (name) => {
        nest(
          `${declare}m${name} = [1, 2].map(${lambda(name)}`,
          { numbers: [...scope.numbers, name] },
          "})",
          true,
        );
        scope.lists.push(`m${name}`);
      },
    ];
    for (let left = count; left > 0; left--)
      pick(depth > 0 && below(2) ? compound : simple)(`v${serial++}`);
    return { say, number };
  }

  lines.push({ text: `${declare}n = 1` }, { text: `${declare}xs = [3, 4]` });
  // It makes garbage, and puts some distance between the moments.
  lines.push({
    text: `function churn(k) { ${loop("c", 40)} ${declare}t = [c, "x" + "y"] } return k }`,
  });
  block({ numbers: ["n"], counters: [], lists: ["xs"], functions: ["churn"] }, 3, 10);
  const source = (printAt) =>
    lines
      .map(({ text, names }, at) => (at === printAt ? `${print(names)}; ${text}` : text))
      .join("\n");
  return { lines, source };
}
