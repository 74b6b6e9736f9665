// The compiler settles most names before a program runs. Here, seeded random programs that reuse a
// few names must print what a model prints that looks up every name at run time.
import assert from "node:assert/strict";
import { it } from "node:test";
import { runGhost } from "./run.js";

const PROGRAMS = Number(process.env.SCOPE_PROGRAMS ?? 150);
const NAMES = ["a", "b", "c"];

const scopeIn = (outer, entries = []) => ({ outer, names: new Map(entries) });
const holder = (scope, name) =>
  !scope || scope.names.has(name) ? scope : holder(scope.outer, name);
const assign = (scope, name, value) => (holder(scope, name) ?? scope).names.set(name, value);

/** A piece of a program is its `text`, and `run`, which does the same in the model. */
function generate(seed) {
  let state = seed * 7919;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const pick = (choices) => choices[below(choices.length)];
  const saved = [];
  const printed = [];
  let serial = 0;

  // A read of a name that is not set would end the program, so the model first finds which those
  // are, and the text leaves them out.
  function read(name) {
    const site = { fails: false };
    return {
      text: () => (site.fails ? "" : `console.log(${name})`),
      run(scope) {
        const found = holder(scope, name);
        if (found) printed.push([site, found.names.get(name)]);
        else site.fails = true;
      },
    };
  }

  function block(depth) {
    const pieces = Array.from({ length: 2 + below(5) }, () => statement(depth));
    return {
      text: () => pieces.map((piece) => piece.text()).join("\n"),
      run(scope) {
        for (const piece of pieces) piece.run(scope);
      },
    };
  }

  function nested(name, depth) {
    const body = block(depth - 1);
    const parameter = pick([name, "unused", "unused"]);
    const loop = (header) => ({
      text: () => `for (${header}) {\n${body.text()}\n}`,
      run(scope) {
        for (const n of [1, 2]) body.run(scopeIn(scope, [[parameter, n]]));
      },
    });
    const closure = {
      text: () => `saved.push(function (${parameter}) {\n${body.text()}\n})`,
      run: (scope) => saved.push(() => body.run(scopeIn(scope, [[parameter, 0]]))),
    };
    const branch = {
      text: () => `if (true) {\n${body.text()}\n}`,
      run: (scope) => body.run(scopeIn(scope)),
    };
    const loops = [loop(`${parameter} in 1..2`), loop(`${parameter} in [1, 2]`)];
    return pick([pick(loops), closure, closure, branch]);
  }

  let fuel = 200;
  function statement(depth) {
    const name = pick(NAMES);
    const value = ++serial;
    const simple = (text, run) => ({ text: () => text, run });
    const choice = below(depth > 0 ? 14 : 10);
    if (choice < 3) return read(name);
    if (choice < 5) return simple(`${name} = ${value};`, (scope) => assign(scope, name, value));
    if (choice < 6) return simple(`{${name}} = {${name}: ${value}}`, (s) => assign(s, name, value));
    if (choice < 7) return simple(`function ${name}() {}`, (s) => s.names.set(name, "function"));
    if (choice >= 10) return nested(name, depth);
    return simple(`call(${value})`, () => {
      if (saved.length > 0 && fuel-- > 0) saved[value % saved.length]();
    });
  }

  const main = [block(4), block(3), block(1)];
  const top = scopeIn();
  for (const part of main) part.run(top);
  const prelude = `saved = [] fuel = 200
function call(n) { if (saved.length() > 0 and fuel-- > 0) { saved[n % saved.length()](0) } }`;
  return {
    source: [prelude, ...main.map((part) => part.text())].join("\n"),
    output: printed.map(([site, value]) => (site.fails ? "" : `${value}\n`)).join(""),
  };
}

it("Ghost's names mean what a lookup at run time would find", () => {
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const { source, output } = generate(seed);
    const { stdout, stderr } = runGhost(source);
    assert.equal(stdout + stderr, output, `seed ${seed}\n${source}\n${stderr}`);
  }
});
