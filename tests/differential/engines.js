// The ways to run a program. Each gives, for every chunk, what it printed and any error's report.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSteep, SteepError } from "steep-lang";
import { testingBuild } from "../builds.js";

const runner = join(testingBuild, "tests/differential/run_chunks");

/** Has a native testing build optimise at the first chance, and run the result. */
export const EAGER = { STEEP_EVALUATE: 1, STEEP_EAGER: 1 };

/** The optimiser's passes, in the order of their bits in STEEP_PASSES_OFF. */
export const PASSES = readFileSync(
  new URL("../../core/optimize/optimizer.h", import.meta.url),
  "utf8",
)
  .match(/define PASSES\(X\)([\s\S]*?)\n\n/)[1]
  .match(/\w{2,}/g);

export function assertSame(seed, chunks, outputs, expected) {
  for (const [at, { code }] of chunks.entries()) {
    const after = code.length < 200 && at > 0 ? `${chunks[at - 1].code}\n${code}` : code;
    const story = `seed ${seed}, chunk ${at}:\n${after}\ngave\n${outputs[at]}\nnot\n${expected[at]}`;
    assert.ok(outputs[at] === expected[at], story);
  }
}

const withoutAddresses = (text) => text.replace(/0x[0-9a-f]+/g, "0x");

export function natively(language, chunks, switches = {}) {
  const { stdout, stderr, status, signal, error } = spawnSync(runner, [language], {
    input: chunks
      .map(({ steps, depth, code }) => `${steps} ${depth ?? Infinity} ${code}\n`)
      .join(""),
    env: { ...process.env, ...switches },
    encoding: "utf8",
    maxBuffer: Infinity,
    timeout: 600_000,
  });
  assert.equal(status, 0, `${error ?? signal}\n${stderr}`);
  return withoutAddresses(stdout).split("\f\f").slice(0, -1);
}

/** An instance optimises nothing until it has done this much. */
export function wakeOptimizer(steep, language = "tea") {
  const loop = language === "tea" ? "for i in 0..20100 {}" : "for (i = 0; i < 20100; i++) {}";
  steep.eval(`(function () { ${loop} })()`);
}

async function inWasm(language, chunks, pause, evaluate) {
  const outputs = [];
  let output = "";
  const onOutput = (text) => {
    output += text;
  };
  const steep = await createSteep({ language, onOutput, globals: { pause } });
  wakeOptimizer(steep, language);
  for (const { steps, depth, code } of chunks) {
    try {
      await evaluate(steep, code, { limits: { steps, depth, timeMs: Infinity } });
    } catch (error) {
      if (!(error instanceof SteepError)) throw error;
      output += error.report;
    }
    outputs.push(withoutAddresses(output));
    output = "";
  }
  steep.dispose();
  return outputs;
}

const nothing = () => null;

export const inOneSlice = (language, chunks) =>
  inWasm(language, chunks, nothing, (steep, code, options) => steep.eval(code, options));

export function traced(language, chunks, maxEvents) {
  const trace = { onEvent() {}, maxItems: 3, maxEvents };
  return inWasm(language, chunks, nothing, (steep, code, options) =>
    steep.eval(code, { ...options, trace }),
  );
}

/** The clock races, so the run pauses each time that it looks, and at each call of `pause`. */
export async function inManySlices(language, chunks) {
  let now = performance.now();
  performance.now = () => (now += 1000);
  try {
    const pause = async () => null;
    return await inWasm(language, chunks, pause, (steep, ...rest) => steep.evalAsync(...rest));
  } finally {
    delete performance.now;
  }
}

/** Runs `body`, and gives the number of wasm modules that it made from hot code. */
export async function countingModules(body) {
  const { Module, Instance } = WebAssembly;
  const refusals = [];
  let count = 0;
  // The bridge takes a refusal for a host that compiles nothing, and goes on without a word.
  const watch = (Original, onSuccess) =>
    new Proxy(Original, {
      construct(target, args) {
        try {
          return onSuccess(new target(...args));
        } catch (error) {
          refusals.push(error.message);
          throw error;
        }
      },
    });
  WebAssembly.Module = watch(Module, (module) => ++count && module);
  WebAssembly.Instance = watch(Instance, (instance) => instance);
  try {
    await body();
  } finally {
    Object.assign(WebAssembly, { Module, Instance });
  }
  assert.deepEqual(refusals, []);
  return count;
}
