// Top-level variables, as a host that runs many chunks and sets variables sees them.
import assert from "node:assert/strict";
import { it } from "node:test";
import { ghost, tea } from "./support.js";

it("reads an operand before a later one has the host set it", async () => {
  const steep = await tea({ globals: { spill: () => void steep.set("cups", 50) } });
  steep.eval(`class Pot {
    new() {}
    level { spill(); return 0 }
    operator [] (i) { spill(); return 0 }
    operator * (a, b) { spill(); return 0 }
    function tostring() { spill(); return "" }
  }`);
  for (const later of ["pot.level", "pot[0]", "pot * 2", `"\${pot}".len`]) {
    const source = `var cups = 2, pot = Pot.new(); for i in 0..1 {} cups + ${later}`;
    assert.deepEqual([steep.eval(source), steep.get("cups")], [2, 50], later);
  }
});

it("forgets the names that it failed to find, unless code still waits for them", async () => {
  const steep = await ghost({ limits: { memoryBytes: 1 << 20 } });
  steep.eval("function read() { return later }");
  for (let i = 0; i < 12_000; i++) assert.throws(() => steep.eval(`absent${i}`), /is not defined/);
  assert.equal(steep.eval("later = 7; read()"), 7);
});

it("lets a function set a variable that a later chunk or the host makes", async () => {
  const steep = await ghost();
  steep.eval(`function choose(tea) { chosen = tea }
    function bump() { cups = cups + 1 }
    function twice(n) { scratch = n * 2; return scratch }`);
  steep.eval('choose("early"); cups = 1; scratch = "mine"');
  assert.equal(steep.get("chosen"), undefined);
  steep.set("chosen", null);
  steep.eval('choose("sencha"); bump(); twice(4)');
  assert.deepEqual(steep.eval("[chosen, cups, scratch]"), ["sencha", 2, "mine"]);
});

it("says why a list with a wide whole number cannot be lent", async () => {
  const steep = await ghost({ globals: { ids: [1, 2n ** 60n + 1n] } });
  assert.throws(() => steep.withNumbers("ids", () => {}), /that doubles hold: divide it by 1/);
  steep.eval("ids = ids / 1");
  assert.deepEqual(steep.withNumbers("ids", Array.from), [1, 2 ** 60]);
});
