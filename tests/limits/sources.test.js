// The limits on source text. In wasm, nesting also uses the JavaScript engine's own stack.
import { it } from "node:test";
import { FULL_SIZE, onEveryEngine, PRELUDE, rowsFor, times } from "./engines.js";
import { LONG, NESTED_EXPRESSIONS, NESTED_STATEMENTS } from "./sources.js";

const nest = (depth, [open, close], inner) => open.repeat(depth) + inner + close.repeat(depth);

onEveryEngine("nested source", ({ language, prints, refuses }) => {
  const prelude = `${PRELUDE[language]}function same(x) { return x }\n`;
  const kinds = [
    ["expressions", NESTED_EXPRESSIONS, (depth, ends) => `show(${nest(depth, ends, "7")})`],
    ["statements", NESTED_STATEMENTS, (depth, ends) => nest(depth, ends, "show(7)")],
  ];
  for (const [kind, table, program] of kinds) {
    for (const [name, ends, { depth = 500 }] of rowsFor(language, table)) {
      it(`${kind}: ${name} work ${depth} deep, and are refused 50,000 deep`, async () => {
        await prints(prelude + program(depth, ends), 7);
        await refuses(prelude + program(50_000, ends), /nested too deeply/);
      });
    }
  }
});

onEveryEngine("long source", ({ language, prints, refuses }) => {
  for (const [name, program, { share = 1 }] of rowsFor(language, LONG)) {
    const size = share * (FULL_SIZE ? 1_000_000 : 40_000);
    it(`has ${size} ${name}`, () => prints(PRELUDE[language] + program(size, language), size));
  }

  const declare = language === "tea" ? "var " : "";
  const names = (count, separator) => times(count, (i) => `v${i}`, separator);
  const locals = (count) => times(count, (i) => `${declare}v${i} = 1`);
  const counted = {
    locals: (n) => `function f() { ${locals(n)} return ${names(n, "+")} } show(f())`,
    "parameters and arguments": (n) =>
      `function f(${names(n, ",")}) { return ${names(n, "+")} } show(f(${times(n, () => 1, ",")}))`,
    "captured variables": (n) =>
      `function f() { ${locals(n)} return function () { return ${names(n, "+")} } } show(f()())`,
  };
  for (const [name, program] of Object.entries(counted)) {
    it(`has 255 ${name}, and not 70,000`, async () => {
      await prints(PRELUDE[language] + program(255), 255);
      await refuses(PRELUDE[language] + program(70_000), /more than 255|too many|at most/i);
    });
  }
});
