// What the bridge suite asks of each package, by that package's fastest route.
//
// `load` imports the package and gives `open`, which makes a context. A context holds `doubled`,
// `passing`, `add` and `pester`, and has `call`, `callWithData`, `eval` and `close`.

const steep = (language, library) => async () => {
  const { createSteep, run } = await import("steep-lang");
  return {
    run: async (source) => (await run(source, { language })).value,
    async open(globals) {
      const instance = await createSteep({ language, globals });
      instance.eval(library);
      const call = (name) => instance.get(name);
      return {
        call,
        callWithData: call,
        eval: (source) => instance.eval(source),
        close: () => instance.dispose(),
      };
    },
  };
};

const steepLibrary = (loop) => `
  function doubled(xs) { return xs.map(function (x) { return x * 2 }) }
  function passing(rows) { return rows.filter(function (row) { return row.score > 50 }) }
  function add(a, b) { return a + b }
  function pester(count) { ${loop} { total = next(total) } return total }`;

async function wasmoon() {
  const { LuaFactory } = await import("wasmoon");
  const factory = new LuaFactory();
  return {
    async run(source) {
      const lua = await factory.createEngine();
      const value = lua.doStringSync(`return ${source}`);
      lua.global.close();
      return value;
    },
    async open({ next }) {
      const lua = await factory.createEngine();
      lua.global.set("step", next);
      lua.doStringSync(`
        function add(a, b) return a + b end
        function pester(count)
          local total, step = 0, step
          for _ = 1, count do total = step(total) end
          return total
        end`);
      function evaluate(source) {
        const value = lua.doStringSync(`return ${source}`);
        lua.global.setTop(0); // It leaves each result on the stack, which would overflow.
        return value;
      }
      return {
        call: (name) => lua.global.get(name),
        eval: evaluate,
        close: () => lua.global.close(),
      };
    },
  };
}

async function quickjs() {
  const module = await (await import("quickjs-emscripten")).getQuickJS();
  return {
    run: (source) => module.evalCode(source),
    open({ next }) {
      const context = module.newContext();
      const take = (result, read) => context.unwrapResult(result).consume(read);
      const toNumber = (handle) => context.getNumber(handle);
      const evaluate = (source) => take(context.evalCode(source), toNumber);
      context
        .newFunction("next", (n) => context.newNumber(next(toNumber(n))))
        .consume((fn) => context.setProp(context.global, "next", fn));
      evaluate(`
        var doubled = (json) => JSON.stringify(JSON.parse(json).map((x) => x * 2));
        var passing = (json) => JSON.stringify(JSON.parse(json).filter((row) => row.score > 50));
        var add = (a, b) => a + b;
        function pester(count) {
          let total = 0;
          for (let i = 0; i < count; i++) total = next(total);
          return total;
        }`);
      const handles = [];
      const caller = (write, read) => (name) => {
        const fn = context.getProp(context.global, name);
        handles.push(fn);
        return (...values) => {
          const args = values.map(write);
          const value = take(context.callFunction(fn, context.undefined, args), read);
          for (const arg of args) arg.dispose();
          return value;
        };
      };
      return {
        call: caller((n) => context.newNumber(n), toNumber),
        callWithData: caller(
          (data) => context.newString(JSON.stringify(data)),
          (json) => JSON.parse(context.getString(json)),
        ),
        eval: evaluate,
        close() {
          for (const handle of [...handles, context]) handle.dispose();
        },
      };
    },
  };
}

export const ENGINES = [
  {
    name: "tea",
    role: "steep",
    load: steep("tea", steepLibrary("var total = 0; for i in 0..count")),
  },
  {
    name: "ghost",
    role: "steep",
    load: steep("ghost", steepLibrary("total = 0; for (i = 0; i < count; i++)")),
  },
  { name: "wasmoon", role: "peer", load: wasmoon },
  { name: "quickjs", role: "peer", load: quickjs },
];
