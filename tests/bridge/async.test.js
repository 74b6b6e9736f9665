import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { hasAsyncContext } from "./platform.js";
import { delay, failure, LANGUAGES, rejection, SAY, tea } from "./support.js";

const never = () => new Promise(() => {});
const NO_TIMEOUT = { timeMs: Infinity };

for (const language of LANGUAGES) {
  const { declare } = SAY[language];
  const sleep = (ms) =>
    language === "tea"
      ? `import time; time.sleep(${ms / 1000})`
      : `import "ghost:os"; os.sleep(${ms})`;

  describe(`waiting in ${language}`, () => {
    it("awaits a promise inside any callback, and inside an import", async () => {
      const order = language === "tea" ? "later(a) < later(b)" : "later(a) - later(b)";
      const { value } = await run(
        `import "setup";
        [3, 1, 2, 0].filter(function (x) { return later(x) > 0 })
          .map(later)
          .sort(function (a, b) { return ${order} })
          .reduce(function (total, x) { return later(total * 10 + x) })`,
        { language, globals: { later: (x) => delay(1, x) }, modules: { setup: "later(0)" } },
      );
      assert.equal(value, 123);
    });

    it("reports a rejection at the call", async () => {
      const cause = new Error("offline");
      const error = await rejection(
        "host",
        run("\nget()", { language, globals: { get: () => Promise.reject(cause) } }),
      );
      assert.deepEqual([error.cause, error.line], [cause, 2]);
    });

    it("refuses a promise in a synchronous call, naming the other form", async () => {
      const globals = { get: () => Promise.reject(new Error()), nested: () => steep.eval("get()") };
      const steep = await createSteep({ language, globals });
      assert.match(failure("usage", () => steep.eval("get()")).message, /evalAsync/);
      await rejection("usage", steep.evalAsync("nested()"));
    });

    it("counts waits and sleeps against the time limit", async () => {
      const steep = await createSteep({ language, globals: { never }, limits: { timeMs: 20 } });
      assert.equal((await rejection("timeout", steep.evalAsync("\nnever()"))).line, 2);
      await rejection("timeout", steep.evalAsync(sleep(1e9)));
      failure("timeout", () => steep.eval(sleep(1e9)));
    });

    it("sleeps without blocking the event loop", async () => {
      const order = [];
      const steep = await createSteep({ language, globals: { note: (text) => order.push(text) } });
      const start = performance.now();
      delay(1).then(() => order.push("timer"));
      await steep.evalAsync(`${sleep(30)}; note("woke")`);
      assert.ok(performance.now() - start >= 30);
      assert.deepEqual(order, ["timer", "woke"]);
    });

    const endless = {
      "a loop": "while (true) {}",
      "a callback": "[1].map(function (x) { while (true) {} })",
      "a loop of ready promises": "while (true) { ready() }",
      "a wait": "never()",
      "a sleep": sleep(1e12),
    };
    for (const [name, source] of Object.entries(endless)) {
      it(`aborts ${name} by a timer's signal, or by disposal`, async () => {
        const globals = { never, ready: async () => 1 };
        const steep = await createSteep({ language, globals, limits: NO_TIMEOUT });
        const stop = new AbortController();
        setTimeout(() => stop.abort("enough"), 15);
        const error = await rejection("abort", steep.evalAsync(source, { signal: stop.signal }));
        assert.deepEqual([error.cause, error.line], ["enough", 1]);

        const pending = [steep.evalAsync(source), steep.evalAsync("1")];
        setTimeout(() => steep.dispose(), 15);
        await Promise.all(pending.map((promise) => rejection("abort", promise)));
      });
    }

    it("queues runs in order, each with its own arguments and time", async () => {
      const order = [];
      const globals = { note: async (x) => order.push(await delay(5, x)) };
      const steep = await createSteep({ language, globals });
      const args = ["third"];
      const runs = [
        steep.evalAsync('note("first")'),
        rejection("syntax", steep.evalAsync("(")),
        steep.callAsync("note", args),
      ];
      args[0] = "changed";
      await Promise.all(runs);
      assert.deepEqual(order, ["first", "third"]);
    });

    it("drops a queued run on its signal, and keeps the order of the rest", async () => {
      let open;
      const gate = new Promise((resolve) => {
        open = resolve;
      });
      const steep = await createSteep({ language, globals: { wait: () => gate } });
      const stop = new AbortController();
      steep.evalAsync(`${declare}x = wait()`);
      const dropped = steep.evalAsync("x = 0", { signal: stop.signal });
      const last = steep.evalAsync("x");
      stop.abort();
      await rejection("abort", dropped);
      open(7);
      assert.equal(await last, 7);
    });

    it("allows only looking and setting while a run is suspended", async () => {
      const steep = await createSteep({ language, globals: { wait: () => delay(5) } });
      const pending = steep.evalAsync(`${declare}x = 1\nwhile (x == 1) { wait() }\nx`);
      // A browser cannot tell this from a callback of `wait`, and so lets it run.
      if (hasAsyncContext) failure("usage", () => steep.eval("1"));
      else assert.equal(steep.eval("1"), 1);
      failure("usage", () => steep.call("wait"));
      failure("usage", () => steep.reset());
      assert.equal(steep.get("x"), 1);
      assert.equal(steep.check("(").length, 1);
      steep.set("x", 2);
      assert.equal(await pending, 2);
    });

    it("starts a run from a host function after the present one", async () => {
      let queued;
      const steep = await createSteep({
        language,
        globals: {
          queue() {
            queued = steep.evalAsync("x");
          },
        },
      });
      steep.eval(`${declare}x = 1\nqueue()\nx = 2`);
      assert.equal(await queued, 2);
    });
  });
}

describe("a result that looks like a promise", () => {
  const source = "({ then: (resolve, reject) => nil })";

  it("is refused by evalAsync, which would never settle", async () => {
    await rejection("convert", (await tea()).evalAsync(source));
  });

  it("is plain data from `run`", async () => {
    assert.equal(typeof (await run(source, { language: "tea" })).value.then, "function");
  });
});
