// V8 never frees a module that imports the function table, so a process makes only so many of them.
import assert from "node:assert/strict";
import { it } from "node:test";
import { createSteep } from "steep-lang";
import { onlyWasm } from "../builds.js";

const MOST_PINNED = 8192;

it("code imports the table only to call other code, and only so often", {
  skip: onlyWasm,
}, async () => {
  const { Module } = WebAssembly;
  const made = { pinned: 0, free: 0 };
  WebAssembly.Module = new Proxy(Module, {
    construct(target, args) {
      const module = new target(...args);
      made[Module.imports(module).some(({ kind }) => kind === "table") ? "pinned" : "free"]++;
      return module;
    },
  });
  const steep = await createSteep({ language: "tea", limits: { timeMs: Infinity } });
  steep.eval("var sum = 0; for i in 0..700000 { sum += i % 7 }");
  assert.deepEqual(made, { pinned: 0, free: 1 });

  // With so many callees, none is inlined.
  steep.eval(`const steps = [${[1, 2, 3, 4, 5].map((n) => `(x) => x + ${n}`)}]`);
  const job = "sum = 0; for i in 0..1700 { sum = steps[i % 5](sum) }; sum";
  for (let round = 0; round < MOST_PINNED + 100; round++) assert.equal(steep.eval(job), 5100);
  assert.equal(made.pinned, MOST_PINNED);

  const { free } = made;
  assert.equal(steep.eval(job), 5100);
  assert.equal(made.free, free + 1);
});
