// Data that a script has finished with must make room for more, however it was last referred to.
import { test } from "node:test";
import { MIB, onEveryEngine, PRELUDE, rowsFor } from "./engines.js";

// A million numbers take 8 MB, so two such lists do not fit.
const limits = { memoryBytes: 12 * MIB };
const BIG = { tea: "[...0..1000000]", ghost: "0..999999" };
const IMPORTS = {
  tea: 'from "steep:lists" import filled, generate\nfrom "steep:errors" import attempt, raise\n',
  ghost:
    'import { filled, generate } from "steep:lists"\nimport { attempt, raise } from "steep:errors"\n',
};
const thrice = (body) => ({
  tea: `for var turn in 0..3 {\n${body}\n}`,
  ghost: `for (turn = 0; turn < 3; turn++) {\n${body}\n}`,
});

/** Each is the rest of a function that has just made `big`. */
const HOLDERS = {
  "a closure": {
    tea: "const at = (i) => big[i]; return at(1)",
    ghost: "at = function (i) { return big[i] }; return at(1)",
  },
  "a method of a class": {
    tea: "class Holder { new() {} function at(i) { return big[i] } } return Holder.new().at(1)",
    ghost: "class Holder { at(i) { return big[i] } }\nreturn new Holder().at(1)",
  },
  "a list": { both: "return [[big]][0][0][1]" },
  "a map": { both: "return [{ items: big }][0].items[1]" },
  "what a built-in made": { both: "return filled(3, big)[2][1]" },
  "a caught error": { both: "return attempt(raise, big)[1][1]" },
  "an iterator": { tea: "const next = big.iter(); next(); return next()" },
};

/** Each gives a list of a million numbers, whose item 1 is 1. */
const MAKERS = {
  "an instruction": { tea: BIG.tea, ghost: BIG.ghost },
  "a function": { both: "make()" },
  "a built-in": { both: "filled(1000000, 1)" },
  "a callback": { both: "[0].map(function (i) { return make() })[0]" },
};

onEveryEngine("memory is used again", ({ language, prints }) => {
  const declare = language === "tea" ? "const " : "";
  const start = `${PRELUDE[language]}${IMPORTS[language]}function make() { return ${BIG[language]} }\n`;

  for (const [name, rest] of rowsFor(language, HOLDERS))
    test(`after ${name} has held it`, () => {
      const job = `function job() { ${declare}big = ${BIG[language]}; ${rest} }`;
      return prints(`${start}${job}\nshow(job() + job() + job())`, "3", limits);
    });

  for (const [name, maker] of rowsFor(language, MAKERS)) {
    test(`by ${name}, in each turn of a loop`, () => {
      const loop = thrice(`${declare}big = ${maker}; total += [big][0][1]`)[language];
      const job = `function job(total) {\n${loop}\nreturn total }`;
      return prints(`${start}${job}\nshow(job(0))`, "3", limits);
    });

    test(`by ${name}, after a variable's last use`, () => {
      const job = `function job(one) { ${declare}first = ${maker}; one = first[1]
        if (one > 0) { ${declare}second = ${maker}; return one + second[1] } }`;
      return prints(`${start}${job}\nshow(job(0))`, "2", limits);
    });

    test(`by ${name}, later in a statement`, () =>
      prints(`${start}show((${maker})[1] + (${maker})[1])`, "2", limits));
  }
});
