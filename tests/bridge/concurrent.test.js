// Runs that overlap: callbacks after an `await`, and `concurrent`.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { hasAsyncContext } from "./platform.js";
import { delay, failure, LANGUAGES, rejection, SAY } from "./support.js";

const concurrent = true;

/** A promise, and the function that resolves it. */
function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return [opened, open];
}

for (const language of LANGUAGES) {
  const { declare, append, fail } = SAY[language];
  const upTo = (n) => (language === "tea" ? `for i in 0..${n}` : `for (i = 0; i < ${n}; i++)`);
  const open = (globals, more) =>
    createSteep({ language, globals: { delay, ...globals }, ...more });

  describe(`a host function's callbacks in ${language}`, () => {
    async function withTransactions(more) {
      const steep = await open(
        {
          async transaction(work) {
            await delay(1);
            return steep.callAsync(work);
          },
          async later(work) {
            await delay(1);
            return work();
          },
          atOnce: (work) => steep.callAsync(work),
          each: ({ items, work }) =>
            Promise.all(items.map((item) => delay(1).then(() => steep.callAsync(work, [item])))),
          async named() {
            await delay(1);
            return [await steep.evalAsync("delay(1, 4)"), steep.eval("5")];
          },
        },
        more,
      );
      return steep;
    }

    it("run after an await, wait in their turn, and nest", async () => {
      const steep = await withTransactions();
      const source = `${declare}sum = 0
        ${upTo(3)} { sum += transaction(function () { sum += 100\nreturn atOnce(function () { return delay(1, later(function () { return 1 })) }) }) * 0 + 1 }
        sum`;
      assert.equal(
        await steep.evalAsync(source),
        await (
          await open({
            transaction: (f) => f(),
            atOnce: (f) => f(),
            later: (f) => f(),
            delay: (_, x) => x,
          })
        ).eval(source),
      );
      const field = language === "tea" ? " =" : ":";
      assert.deepEqual(
        await steep.evalAsync(
          `each({items${field} [9, 1], work${field} function (ms) { return delay(ms, ms) }})`,
        ),
        [9, 1],
      );
    });

    it("may be any script, where the host can tell who calls", {
      skip: !hasAsyncContext,
    }, async () => {
      assert.deepEqual(await (await withTransactions()).evalAsync("named()"), [4, 5]);
    });

    it("leave other runs in the queue", async () => {
      const steep = await withTransactions();
      steep.eval(`${declare}log = []`);
      const first = steep.evalAsync(
        `transaction(function () { delay(9)\nlog.${append}(1) })\nlog.${append}(2)`,
      );
      await delay(3);
      await Promise.all([first, steep.evalAsync(`log.${append}(3)`)]);
      assert.deepEqual(steep.get("log"), [1, 2, 3]);
    });

    it("share the limits and the signal of the run that waits", async () => {
      const steep = await withTransactions();
      for (const host of ["transaction", "later"]) {
        const spend = (times) =>
          `${upTo(times)} { ${host}(function () { ${upTo(1000).replaceAll(/\bi\b/g, "j")} {} }) }`;
        await steep.evalAsync(spend(2), { limits: { steps: 4000 } });
        await rejection("steps", steep.evalAsync(spend(5), { limits: { steps: 4000 } }));
      }
      const forever = "transaction(function () { while (true) {} })";
      await rejection("timeout", steep.evalAsync(forever, { limits: { timeMs: 30 } }));
      await rejection("abort", steep.evalAsync(forever, { signal: AbortSignal.timeout(30) }));
      await rejection("depth", steep.evalAsync("function down() { return atOnce(down) }\ndown()"));
      assert.equal(
        (await rejection("host", steep.evalAsync(`transaction(function () { ${fail} })`))).cause
          .kind,
        "runtime",
      );
      assert.equal(await steep.evalAsync("1", { concurrent }), 1);
    });
  });

  describe(`concurrent runs in ${language}`, () => {
    it("wait 10,000 at once, each with its own values, while eval and call work", async () => {
      const [opened, release] = gate();
      let waiting = 0;
      const steep = await open({
        wait() {
          waiting++;
          return opened;
        },
      });
      steep.eval(`function rule(n) { ${declare}own = [[n], "s"]\nwait()\nreturn own[0][0] }`);
      const { signal } = new AbortController();
      const runs = Array.from({ length: 10_000 }, (_, n) =>
        steep.callAsync("rule", [n], { concurrent, signal, limits: { timeMs: 60_000 } }),
      );
      while (waiting < runs.length) await delay(1);
      steep.eval(`${declare}junk = []\n${upTo(200000)} { junk = [[i], [i]] }`);
      failure("usage", () => steep.reset());
      release();
      assert.deepEqual(
        await Promise.all(runs),
        runs.map((_, n) => n),
      );
    });

    it("take turns only where they wait", async () => {
      const steep = await open({ now: () => performance.now() });
      steep.eval(`${declare}inside = 0\n${declare}most = 0
        function work() { delay(1)\ninside += 1\n${declare}end = now() + 25
          while (now() < end) { if (inside > most) { most = inside } }\ninside -= 1 }`);
      const runs = [1, 2, 3].map(() => steep.callAsync("work", [], { concurrent }));
      for (let i = 0; i < 5; i++) assert.equal(await delay(4).then(() => steep.eval("inside")), 0);
      await Promise.all(runs);
      assert.equal(steep.get("most"), 1);
    });

    it("share top-level variables, in hot loops too", async () => {
      const steep = await open();
      steep.eval(`${declare}total = 0`);
      const source = `${upTo(3)} { delay(1)\n${upTo(50000).replaceAll(/\bi\b/g, "j")} { total += 1 } }`;
      const own = (n) => source.replaceAll(/\b[ij]\b/g, `$&${n}`);
      await Promise.all([1, 2, 3].map((n) => steep.evalAsync(own(n), { concurrent })));
      assert.equal(steep.get("total"), 450_000);
    });

    it("see a variable change that was constant while its run waited", async () => {
      const [opened, release] = gate();
      const steep = await open({ wait: () => opened });
      const source = `${declare}step = 1\nfunction sum() { ${declare}n = 0\n${upTo(300000).replaceAll(/\bi\b/g, "k")} { n += step }\nreturn n }\n${upTo(1)} { wait()\nstep = 2 }`;
      const waiting = steep.evalAsync(source, { concurrent });
      assert.deepEqual([steep.call("sum"), steep.call("sum")], [300_000, 300_000]);
      release();
      await waiting;
      assert.equal(steep.call("sum"), 600_000);
    });

    it("have their own limits, signal and trace", async () => {
      const steep = await open();
      const start = (source, options) => steep.evalAsync(source, { concurrent, ...options });
      const events = [];
      const trace = { onEvent: ({ op }) => events.push(op) };
      const results = await Promise.all([
        rejection("timeout", start("delay(200)", { limits: { timeMs: 5 } })),
        rejection("steps", start("while (true) { delay(0) }", { limits: { steps: 6 } })),
        rejection("abort", start("delay(200)", { signal: AbortSignal.timeout(5) })),
        start("[3].map(function (n) { return delay(9, n) })", { trace }),
        start("delay(2)\n;[2, 1].reverse()"),
      ]);
      assert.deepEqual(
        [results.slice(3), events],
        [
          [[3], [1, 2]],
          ["literal", "map"],
        ],
      );
    });

    it("end with their instance, and at its memory limit", async () => {
      const steep = await open(
        { never: () => new Promise(() => {}) },
        { limits: { memoryBytes: 1 << 20 } },
      );
      steep.eval("function hang() { never() }");
      const runs = Array.from({ length: 2000 }, () =>
        steep.callAsync("hang", [], { concurrent }).catch(({ kind }) => kind),
      );
      await delay(20);
      steep.dispose();
      assert.deepEqual([...new Set(await Promise.all(runs))].sort(), ["abort", "memory"]);
    });
  });
}
