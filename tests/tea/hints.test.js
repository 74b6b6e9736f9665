// The advice that comes with Tea's errors.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "steep-lang";

const NO_PARENTHESES = "a for loop has no parentheses: write 'for item in items { ... }'";

const hints = {
  "var cups = 1 { var saucer = cupz }": "did you mean 'cups'?",
  "pritn(1)": "did you mean 'print'?",
  "total = 1": "to declare it, write 'var total = ...'",
  "print = 1": "a global can be shadowed with 'var', not changed",
  "math.floor(1)": "write 'import math' first",
  "console.log(1)": "in Tea, write 'print(...)'",
  "var cup = null": "in Tea, write 'nil'",
  "true && false": "in Tea, write 'and'",
  "var n = 0 n++": "in Tea, write '+= 1'",
  "# a note": "in Tea, write '// comment'",
  "var cups = new List()": "in Tea, write 'Class.new(...)'",
  "class A extends Object {}": "in Tea, write 'class Child : Parent'",
  "for (cup in []) {}": NO_PARENTHESES,
  "for (var i = 0; i < 1; i += 1) {}": NO_PARENTHESES,
  "[].push(1)": "in Tea, write 'add(value)'",
  "[].revrse()": "did you mean 'reverse'?",
  "''.toUpperCase()": "in Tea, write 'upper()'",
  "''.startsWith('')": "did you mean 'startswith'?",
  "({}).len": "in Tea, write 'count'",
  "(1).toString()": "in Tea, write 'tostring(value)'",
  "({colour: 1})['color']": "did you mean 'colour'?",
  "class A { new() { self.size = 1 } } A.new().sise": "did you mean 'size'?",
  "class A {} A()": "to make an instance, write 'A.new(...)'",
  "class A {} A.new()": "a class needs at least 'new() {}'",
  "from math import flor": "did you mean 'floor'?",
  "import pantry": "to import a file, put its path in quotes",
  "'a'.replace('a')": "it is replace(old: string, new: string) -> string",
  "'cups: ' + 1": `to put a value in a string, write "\${value}"`,
  "[1] * 2": "to work on each item of a list, use its 'map' method",
  "nothing_like_it()": undefined,
  "nil + 1": undefined,
};

for (const [source, hint] of Object.entries(hints)) {
  it(`${source} gets ${hint ? "a" : "no"} hint`, async () => {
    await assert.rejects(run(source, { language: "tea" }), (error) => {
      assert.equal(error.hint, hint);
      return true;
    });
  });
}
