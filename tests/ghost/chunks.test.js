// How a Ghost chunk sees the names that its host and earlier chunks supply.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";

const ghost = (options) => createSteep({ language: "ghost", ...options });

describe("a function in a Ghost chunk", () => {
  it("writes a variable that an earlier chunk made", async () => {
    const steep = await ghost();
    steep.eval("level = 1");
    assert.equal(steep.eval("function reset() { level = 0 } reset() level"), 0);
  });

  it("writes a variable that it has read and a later chunk makes", async () => {
    const steep = await ghost();
    steep.eval("function bump() { count = count + 1 }");
    assert.equal(steep.eval("count = 1 bump() count"), 2);
  });

  it("keeps to itself a name that a failed chunk never set", async () => {
    const steep = await ghost();
    assert.throws(() => steep.eval("result = 1 / 0"), { category: "value" });
    steep.eval("function f() { result = 2 } f()");
    assert.equal(steep.get("result"), undefined);
  });

  it("writes the host's data, unless it is in a module", async () => {
    const modules = { other: "function clear() { count = 0 }" };
    const steep = await ghost({ globals: { count: 1 }, modules });
    steep.eval('import "other" function bump() { count++ } bump() other.clear()');
    assert.equal(steep.get("count"), 2);
    steep.set("count", 10);
    assert.equal(steep.eval("bump() count"), 11);
  });

  it("hides a host's function, as it would a built-in", async () => {
    const steep = await ghost({ globals: { price: (id) => id * 10 } });
    const source = "function cost(id) { price = price(id) return price } [cost(1), cost(2)]";
    assert.deepEqual(steep.eval(source), [10, 20]);
  });
});
