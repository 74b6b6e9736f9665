// Chunks that run one after another in one module, as the lines of a REPL do.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createSteep } from "steep-lang";

const tea = () => createSteep({ language: "tea" });

it("gives the value of a final expression statement only", async () => {
  const steep = await tea();
  assert.equal(steep.eval("1; 2;;"), 2);
  assert.equal(steep.eval("1 var cups = 2"), null);
  assert.equal(steep.eval("if true { 3 }"), null);
});

it("lets a later chunk declare a name again, from its old value", async () => {
  const steep = await tea();
  steep.eval("const a, b = 1, 2 function pair() { return [a, b] }");
  assert.throws(() => steep.eval("a = 3"), { message: "Cannot assign to a const variable 'a'" });
  assert.deepEqual(steep.eval("var a, c, b = b, a, a; pair()"), [2, 1]);
  assert.deepEqual(steep.eval("var a = (() => a + 5)() a += 1 pair()"), [8, 1]);
  assert.throws(() => steep.eval("var a var a"), { kind: "syntax" });
});

it("knows that a failed declaration left no value", async () => {
  const steep = await tea();
  assert.throws(() => steep.eval("var cups = error('spilled')"), { message: "spilled" });
  assert.throws(() => steep.eval("cups"), { message: "Undefined variable 'cups'" });
  assert.equal(steep.eval("cups = 4 cups"), 4);
});

it("keeps a shadowed global for the code that named it first", async () => {
  const steep = await tea();
  steep.eval("function kind(value) { return typeof(value) } var typeof = 1");
  assert.deepEqual(steep.eval("[kind(2), typeof]"), ["number", 1]);
});
