// The cost of crossing between JavaScript and a script, and how promptly a run can be stopped.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ENGINES } from "../bridge/engines.js";

const coldStart = fileURLToPath(new URL("../bridge/cold-start.js", import.meta.url));
const globals = { next: (n) => n + 1 };

async function timed(count, work) {
  const start = performance.now();
  const answer = await work();
  return { ms: (performance.now() - start) / count, answer };
}

/** A row that measures on a context which `prepare` has been given. */
const onContext = (name, prepare) => ({
  name,
  async measure(engine) {
    const context = await (await engine.load()).open(globals);
    try {
      return await prepare(context);
    } finally {
      context.close();
    }
  },
});

const dataRow = (name, script, data, summarise) =>
  onContext(name, async (context) => {
    const fn = context.callWithData?.(script);
    const result = fn && (await timed(1, () => fn(data)));
    return (
      result && {
        ms: result.ms,
        answer: `${result.answer.length} ${summarise(result.answer.at(-1))}`,
      }
    );
  });

function repeat(count, step) {
  return timed(count, () => {
    let total = 0;
    for (let i = 0; i < count; i++) total = step(total, i);
    return total;
  });
}

function dataRows() {
  const numbers = Array.from({ length: 1e6 }, (_, i) => i / 4);
  const records = Array.from({ length: 1e5 }, (_, id) => ({
    id,
    name: `user ${id}`,
    score: (id * 37) % 100,
  }));
  const cities = ["Zürich", "東京", "São Paulo", "London", "Αθήνα"];
  const customers = Array.from({ length: 30_000 }, (_, n) => ({
    email: `customer.${n}@example.com`,
    score: (n * 37) % 100,
    isActive: n % 3 > 0,
    joined: new Date(2026, 0, 1, n),
    address: { city: cities[n % 5], postcode: `${10_000 + n}` },
    tags: ["new", "trade", "abroad"].slice(n % 3),
    ...(n % 7 === 0 && { note: `Leave it with the neighbour at number ${n}` }),
  }));
  return [
    dataRow("1,000,000 numbers in, map, out", "doubled", numbers, String),
    dataRow("100,000 records in, filter, out", "passing", records, JSON.stringify),
    dataRow("30,000 nested customers in, filter, out", "passing", customers, JSON.stringify),
  ];
}

const CALL_ROWS = [
  onContext("a call into a script", (context) => repeat(30_000, context.call("add"))),
  onContext("a call back to JavaScript", (context) =>
    timed(30_000, () => context.call("pester")(30_000)),
  ),
  onContext("a one-line eval", (context) =>
    repeat(5000, (total, i) => total + context.eval(`${i} * 2 + 1`)),
  ),
  {
    name: "a one-line run, on a fresh context",
    async measure(engine) {
      const { run } = await engine.load();
      return timed(200, async () => {
        let total = 0;
        for (let i = 0; i < 200; i++) total += await run(`${i} * 2 + 1`);
        return total;
      });
    },
  },
];

/** The peers' builds that can wait are other, slower ones. */
const AWAITED_ROW = {
  name: "a host function that returns a promise",
  async measure({ name: language }) {
    const { createSteep } = await import("steep-lang");
    const steep = await createSteep({ language, globals: { next: async (n) => n + 1 } });
    steep.eval("function pester(n, count) { while (n < count) { n = next(n) } return n }");
    return timed(30_000, () => steep.callAsync("pester", [0, 30_000]));
  },
};

const COLD_ROW = {
  name: "import to first result",
  measure: ({ name }) => JSON.parse(execFileSync(process.execPath, [coldStart, name])),
};

/** How long a run on 1,000,000 shuffled numbers lasts, when it is told to end after 100 ms. */
const stopRow = (name, body, stopping) => ({
  name,
  async measure({ name: language }) {
    const { createSteep } = await import("steep-lang");
    const xs = Array.from({ length: 1e6 }, (_, i) => Math.sin(i));
    const steep = await createSteep({ language, globals: { xs } });
    const running = () => steep.evalAsync(`while (true) { ${body} }`, stopping());
    return timed(1, () => running().catch(({ kind }) => kind));
  },
});

const timeout = () => ({ limits: { timeMs: 100 } });
const STOP_ROWS = [
  stopRow("time limit, empty loop", "", timeout),
  stopRow("time limit, sort", "xs.reverse().sort()", timeout),
  stopRow("time limit, join", 'xs.join(",")', timeout),
  stopRow("abort, empty loop", "", () => ({ signal: AbortSignal.timeout(100) })),
];

/** Tracing swaps handlers in and out, so code that is not being traced should show no sign of it. */
const TRACING = {
  title: "Tracing switched off",
  rounds: 5,
  engines: [
    { name: "traced before", role: "steep", trace: { onEvent() {} } },
    { name: "never traced", role: "peer" },
  ],
  rows: [
    {
      name: "20,000,000 small list operations",
      async measure({ trace }) {
        const { createSteep } = await import("steep-lang");
        const steep = await createSteep({ language: "tea" });
        steep.eval("function work(n) { var t = 0; for i in 0..n { t += [i, 1][1] } return t }");
        steep.call("work", [100], { trace });
        return timed(1, () => steep.call("work", [1e7]));
      },
    },
  ],
};

/** The asynchronous forms stop now and then to let the event loop run. */
const FORMS = ["eval", "evalAsync", "call", "callAsync"];

const formRow = (name, body, count = 1) => ({
  name,
  async measure({ name: form }) {
    const { createSteep } = await import("steep-lang");
    const steep = await createSteep({ language: "tea", onOutput() {} });
    steep.eval(`function main() { ${body}\n }`);
    const run = () => steep[form](form.startsWith("eval") ? "main()" : "main");
    return timed(count, async () => {
      for (let i = 1; i < count; i++) await run();
      return run();
    });
  },
});

function programRow(path) {
  const source = readFileSync(new URL(`../programs/${path}.tea`, import.meta.url), "utf8");
  return formRow(path, source.replace(/^print\((.*)\)$/m, "return [$1]"));
}

const FORMS_COMPARISON = {
  title: "Each way to run",
  unit: "µs",
  rounds: 5,
  engines: FORMS.map((name) => ({ name, role: name === "eval" ? "peer" : "steep" })),
  rows: [
    formRow("an empty function", "return 1", 5000),
    ...["general/closures", "general/maps", "lists/pipeline", "lists/short_lists"].map(programRow),
  ],
};

export default function* (options) {
  if (!options.platforms.includes("wasm")) return;
  const engines = ENGINES;
  yield { title: "Data through the package", rounds: 5, engines, rows: dataRows() };
  yield { title: "Calls through the package", unit: "ns", rounds: 7, engines, rows: CALL_ROWS };
  yield { title: "Cold start", rounds: 7, engines, rows: [COLD_ROW] };
  yield FORMS_COMPARISON;
  yield TRACING;
  const own = engines.filter(({ role }) => role === "steep");
  yield { title: "Waiting", unit: "ns", rounds: 7, engines: own, rows: [AWAITED_ROW] };
  yield { title: "Stopping after 100 ms", rounds: 1, engines: own, rows: STOP_ROWS };
}
