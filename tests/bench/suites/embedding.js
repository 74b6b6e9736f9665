// What an application pays to let scripts at its own functions, rows and objects.
import { Context, EMBEDDERS, Player } from "../bridge/embedding.js";

const CALLS = 50_000;

/** A row that times `work` on one of an engine's functions, after running it once to warm up. */
const row = (name, wanted, count, work) => ({
  name,
  async measure(engine) {
    const host = { add: (a, b) => a + b, player: new Player(), ctx: new Context() };
    const { [wanted]: fn, close } = await engine.open(host);
    try {
      if (!fn) return undefined;
      await work(fn, host);
      const start = performance.now();
      const answer = await work(fn, host);
      return { ms: (performance.now() - start) / count, answer };
    } finally {
      close();
    }
  },
});

const orders = () =>
  Array.from({ length: 50_000 }, (_, id) => ({
    id,
    customer: `customer ${id % 997}`,
    product: `product ${id % 113}`,
    price: (id % 400) / 4,
    qty: 1 + (id % 7),
    discount: (id % 4) / 8,
    region: ["north", "south", "east", "west"][id % 4],
    currency: "EUR",
    weight: (id % 90) / 10,
    isPaid: id % 3 > 0,
    placed: new Date(2026, 0, 1 + (id % 365)),
    note: id % 5 ? null : "leave at the door",
  }));

function formulaRow() {
  const rows = orders();
  return row("a compiled formula on 50,000 rows of twelve fields", "total", 1, async (total) => {
    let sum = 0;
    for (const order of rows) {
      const value = total(order);
      sum += typeof value === "number" ? value : await value;
    }
    return sum;
  });
}

const EACH_ROWS = [
  row("a host function with two numbers", "sum", CALLS, (sum) => sum(CALLS)),
  row("reading and writing a field of an exposed object", "nudge", CALLS, (nudge, { player }) => {
    nudge(CALLS);
    return player.x;
  }),
];

const FRAME_ROW = row(
  "a frame of 10,000 particles on an exposed context",
  "frame",
  3,
  (frame, { ctx }) => {
    for (let i = 0; i < 3; i++) frame();
    return ctx.ink;
  },
);

export default function* (options) {
  if (!options.platforms.includes("wasm")) return;
  const engines = EMBEDDERS;
  yield { title: "From a script to its host", unit: "ns", rounds: 5, engines, rows: EACH_ROWS };
  yield { title: "An application's work", rounds: 5, engines, rows: [formulaRow(), FRAME_ROW] };
}
