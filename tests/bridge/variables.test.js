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
