// `compile`: a user's text as a function.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { delay, failure, LANGUAGES, rejection, SAY } from "./support.js";

for (const language of LANGUAGES) {
  const { declare, length } = SAY[language];
  const open = (globals, more) => createSteep({ language, globals, ...more });
  const params = ["row"];

  describe(`compile in ${language}`, () => {
    it("gives the value of the last expression, and sees globals as they now are", async () => {
      const steep = await open({ rate: 0.5 });
      const total = steep.compile(`${declare}net = row.price * row.qty\nnet * (1 + rate)`, {
        params,
      });
      assert.deepEqual([{ price: 2, qty: 3 }].map(total), [9]);
      steep.set("rate", 1);
      assert.equal(total({ price: 2, qty: 3 }), 12);
      steep.set("total", total);
      assert.equal(
        steep.eval(
          'total({"price": 1, "qty": 1})'.replaceAll(
            /"(\w+)":/g,
            language === "tea" ? "$1 =" : "$1:",
          ),
        ),
        2,
      );
      assert.equal(steep.compile("")(), null);
    });

    it("keeps what it assigns to one call", async () => {
      const steep = await open();
      steep.eval(
        `${declare}count = 10\n${declare}net = "mine"\nfunction twice(n) { return n * 2 }`,
      );
      const source = `${declare}net = 0\nfunction add() { count += row\nnet += 1 }\nwhile (net < 3) { add() }\n${declare}fresh = 1\ntwice(count)`;
      const formula = steep.compile(source, { params });
      assert.deepEqual([formula(1), formula(1)], [26, 26]);
      assert.deepEqual(
        ["count", "net", "fresh", "add", "row"].map((name) => steep.get(name)),
        [10, "mine", undefined, undefined, undefined],
      );
      steep.eval("count = 0");
      assert.equal(formula(1), 6);
    });

    it("places errors in the user's own text", async () => {
      const steep = await open();
      const place = ({ file, line, column, start }) => [file, line, column, start];
      const compiling = (source) => () => steep.compile(source, { params, file: "total" });
      assert.deepEqual(place(failure("syntax", compiling("1 + )"))), ["total", 1, 5, 4]);
      const unknown = failure("syntax", compiling("1 +\n  roww.x + other"));
      assert.deepEqual(place(unknown), ["total", 2, 3, 6]);
      assert.match(unknown.hint, /row/);
      failure("syntax", compiling("function never() { return absent }"));
      failure("syntax", compiling("1 }\n{ 2"));
      assert.deepEqual(place(failure("runtime", () => compiling("row * row")()("a"))), [
        "total",
        1,
        5,
        4,
      ]);
      for (const bad of [["a b"], ["a", "a"], [1], "row"])
        failure("usage", () => steep.compile("1", { params: bad }));
    });

    it("imports, waits, and runs under limits", async () => {
      const modules = { units: language === "tea" ? "export const kilo = 1000" : "kilo = 1000" };
      const steep = await open({ delay }, { modules });
      const importing = language === "tea" ? "import units" : 'import "units"';
      const formula = steep.compile(`${importing}\ndelay(1, row) * units.kilo`, { params });
      assert.equal(await steep.callAsync(formula, [2]), 2000);
      assert.equal(steep.get("units"), undefined);
      await rejection(
        "steps",
        steep.callAsync(steep.compile("while (true) {}"), [], { limits: { steps: 100 } }),
      );
    });

    it("takes only the fields that it reads, where it could not tell the difference", async () => {
      const steep = await open();
      const row = {
        a: 1,
        b: [2],
        get unused() {
          throw new Error("read");
        },
      };
      assert.equal(steep.compile("row.a + row.b[0]", { params })(row), 3);
      const whole = { a: 1, b: 2 };
      const size = language === "tea" ? "row.count" : `row.${length}`;
      for (const source of [
        size,
        `row.a\n${declare}all = row\nall.b`,
        'row["b"]',
        "function f() { return row.b }\nrow.a\nf()",
      ]) {
        assert.equal(steep.compile(source, { params })(whole), 2, source);
      }
      const aliased = steep.compile("other.a = 5\nrow.a + other.b", { params: ["row", "other"] });
      assert.equal(aliased(whole, whole), 7);
    });
  });
}
