// The interpreters that run inside JavaScript, in Node or in a browser.
//
// `load(write)` makes an instance, untimed, and gives the function that compiles and runs a
// program, which is timed.

const UNLIMITED = { timeMs: Infinity, memoryBytes: Infinity };

const printTo =
  (write) =>
  (...values) =>
    write(`${values.join(" ")}\n`);

/** A script's top-level variables are globals, which are slower than a function's own. */
const asFunctionCall = (source) => `(() => { "use strict"; ${source}\n})()`;

const steep = (language) => async (write) => {
  const { createSteep } = await import("steep-lang");
  const instance = await createSteep({ language, limits: UNLIMITED, onOutput: write });
  return (source) => instance.eval(source);
};

async function wasmoon(write) {
  const { LuaFactory } = await import("wasmoon");
  // In a browser the default is a copy on a public CDN.
  const wasm = globalThis.document ? "/glue.wasm" : undefined;
  const lua = await new LuaFactory(wasm).createEngine();
  lua.global.set("print", printTo(write));
  return (source) => lua.doStringSync(source);
}

async function quickjs(write) {
  const { getQuickJS } = await import("quickjs-emscripten");
  const context = (await getQuickJS()).newContext();
  const console = context.newObject();
  const log = (...values) => printTo(write)(...values.map((value) => context.dump(value)));
  context.setProp(console, "log", context.newFunction("log", log));
  context.setProp(context.global, "console", console);
  return (source) => context.unwrapResult(context.evalCode(asFunctionCall(source)));
}

async function luau(write) {
  const { LuauState } = await import("luau-web");
  const state = await LuauState.createAsync({ print: printTo(write) });
  return (source) => state.loadstring(source, "program", true)();
}

function v8(write) {
  return (source) => new Function("console", asFunctionCall(source))({ log: printTo(write) });
}

export const ENGINES = [
  { name: "tea", role: "steep", extension: "tea", load: steep("tea") },
  { name: "ghost", role: "steep", extension: "gs", load: steep("ghost") },
  { name: "wasmoon", role: "peer", extension: "lua", load: wasmoon },
  { name: "quickjs", role: "peer", extension: "js", load: quickjs },
  // Its heap is fixed at 17 MB, so some programs cannot run on it.
  {
    name: "luau-web",
    role: "peer",
    extension: "lua",
    load: luau,
    refusal: /OOM|CannotGrowMemory|not enough memory/,
  },
  { name: "v8", role: "limit", extension: "js", load: v8, toBeat: true },
];

/** The output and time of a run on a fresh instance, or null if the engine cannot run it. */
async function timeRun(name, source, now) {
  const { load, refusal } = ENGINES.find((engine) => engine.name === name);
  let output = "";
  const run = await load((text) => {
    output += text;
  });
  const start = now();
  try {
    await run(source);
  } catch (error) {
    if (refusal?.test(`${error} ${error.stack}`)) return null;
    throw error;
  }
  return { output, ms: now() - start };
}

/**
 * Times a first run and, if `warm`, the best of three in this process. The last is not always the
 * best: each run makes its classes anew, which can undo what V8 learnt from the run before.
 */
export async function timeProgram(name, source, warm, now = () => performance.now()) {
  const first = await timeRun(name, source, now);
  if (!first || !warm) return first;
  const later = [await timeRun(name, source, now), await timeRun(name, source, now)];
  return { ...first, warmMs: Math.min(first.ms, ...later.map((run) => run?.ms ?? Infinity)) };
}
