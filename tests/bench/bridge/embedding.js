// What the embedding suite asks of each package, by that package's fastest route.
//
// `open(host)` gives `sum`, `total`, `nudge` and `frame`, as far as the package can do them, and
// `close`. `host` has the function `add`, and a `player` and a `ctx` that scripts must reach live.

export class Player {
  x = 0;
}

/** Stands in for a canvas, so that the time is that of reaching it. */
export class Context {
  fillStyle = "";
  ink = 0;

  fillRect(x, y, width, height) {
    this.ink += x + y + width * height + this.fillStyle.length;
  }
}

export const PARTICLES = 10_000;
const FORMULA = "row.price * row.qty * (1 - row.discount)";

const steep = (language, count, each, declare) => async (host) => {
  const { createSteep } = await import("steep-lang");
  const expose = [
    { type: Player, write: ["x"] },
    { type: Context, write: ["fillStyle"] },
  ];
  const instance = await createSteep({ language, globals: host, expose });
  const field = language === "tea" ? " =" : ":";
  instance.eval(`
    ${declare}particles = []
    function spawn(n) { ${count} {
      particles.${language === "tea" ? "add" : "push"}(
        {x${field} i % 640, y${field} i % 480, dx${field} i % 3, dy${field} i % 5, color${field} ["red", "blue"][i % 2]})
    } }
    spawn(${PARTICLES})
    function sum(n) { ${declare}total = 0; ${count} { total = add(total, i) } return total }
    function nudge(n) { ${count} { player.x = player.x + 1 } }
    function frame() { ${each} {
      p.x += p.dx; p.y += p.dy
      ctx.fillStyle = p.color
      ctx.fillRect(p.x, p.y, 2, 2)
    } }`);
  return {
    sum: instance.get("sum"),
    nudge: instance.get("nudge"),
    frame: instance.get("frame"),
    total: instance.compile(FORMULA, { params: ["row"] }),
    close: () => instance.dispose(),
  };
};

async function wasmoon(host) {
  const { LuaFactory } = await import("wasmoon");
  const lua = await new LuaFactory().createEngine();
  for (const [name, value] of Object.entries(host)) lua.global.set(name, value);
  lua.doStringSync(`
    local add, player, ctx, particles = add, player, ctx, {}
    for i = 0, ${PARTICLES - 1} do
      particles[i + 1] =
        {x = i % 640, y = i % 480, dx = i % 3, dy = i % 5, color = i % 2 == 0 and "red" or "blue"}
    end
    function sum(n) local total = 0 for i = 0, n - 1 do total = add(total, i) end return total end
    function nudge(n) for _ = 1, n do player.x = player.x + 1 end end
    function frame()
      for _, p in ipairs(particles) do
        p.x = p.x + p.dx p.y = p.y + p.dy
        ctx.fillStyle = p.color
        ctx:fillRect(p.x, p.y, 2, 2)
      end
    end
    function total(row) return ${FORMULA} end`);
  const functions = ["sum", "nudge", "frame", "total"].map((name) => [name, lua.global.get(name)]);
  return { ...Object.fromEntries(functions), close: () => lua.global.close() };
}

/** It has no live objects. A row goes in as JSON, which is quicker than a field at a time. */
async function quickjs({ add }) {
  const context = (await (await import("quickjs-emscripten")).getQuickJS()).newContext();
  const toNumber = (handle) => context.getNumber(handle);
  context
    .newFunction("add", (a, b) => context.newNumber(add(toNumber(a), toNumber(b))))
    .consume((fn) => context.setProp(context.global, "add", fn));
  const handles = [];
  function define(source, write) {
    const fn = context.unwrapResult(context.evalCode(source));
    handles.push(fn);
    return (value) =>
      write(value).consume((argument) =>
        context
          .unwrapResult(context.callFunction(fn, context.undefined, argument))
          .consume(toNumber),
      );
  }
  return {
    sum: define(
      "(n) => { let total = 0; for (let i = 0; i < n; i++) total = add(total, i); return total }",
      (n) => context.newNumber(n),
    ),
    total: define(`(json) => { const row = JSON.parse(json); return ${FORMULA} }`, (row) =>
      context.newString(JSON.stringify(row)),
    ),
    close() {
      for (const handle of [...handles, context]) handle.dispose();
    },
  };
}

/** It is no sandbox with limits, but it is what many use for formulas. It only has promises. */
async function jsonata() {
  const expression = (await import("jsonata")).default(FORMULA.replaceAll("row.", ""));
  return { total: (row) => expression.evaluate(row), close() {} };
}

export const EMBEDDERS = [
  { name: "tea", role: "steep", open: steep("tea", "for i in 0..n", "for p in particles", "var ") },
  {
    name: "ghost",
    role: "steep",
    open: steep("ghost", "for (i = 0; i < n; i++)", "for (p in particles)", ""),
  },
  { name: "wasmoon", role: "peer", open: wasmoon },
  { name: "quickjs", role: "peer", open: quickjs },
  { name: "jsonata", role: "peer", open: jsonata },
];
