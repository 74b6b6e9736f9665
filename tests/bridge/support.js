import assert from "node:assert/strict";
import { createSteep, SteepError } from "steep-lang";
import { collect, WASM } from "./platform.js";

export const LANGUAGES = ["tea", "ghost"];

/** The few things that the shared tests must say differently in each language. */
export const SAY = {
  tea: { print: "print", declare: "var ", append: "add", length: "len", fail: 'error("no")' },
  ghost: { print: "console.log", declare: "", append: "push", length: "length()", fail: "1 / 0" },
};

export const tea = (options) => createSteep({ language: "tea", ...options });
export const ghost = (options) => createSteep({ language: "ghost", ...options });

export const delay = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

function checked(error, kind) {
  assert.ok(error instanceof SteepError, error);
  assert.equal(error.kind, kind, error.message);
  return error;
}

/** Gives the SteepError of that kind which `action` must throw. */
export function failure(kind, action) {
  try {
    action();
  } catch (error) {
    return checked(error, kind);
  }
  assert.fail(`no ${kind} error`);
}

export const rejection = (kind, promise) =>
  promise.then(
    () => assert.fail(`no ${kind} error`),
    (error) => checked(error, kind),
  );

/** For the `wasm` option. Instances of different modules never share a memory. */
export const ownModule = () => new WebAssembly.Module(WASM);

/** The size of the instance's wasm memory, of which a lent list is a view if it is alone there. */
export function memorySize(steep) {
  const size = steep.withNumbers("probe", (view) => view.buffer.byteLength, { create: 0 });
  assert.ok(size > 0, "the instance shares its memory: give it ownModule()");
  return size;
}

/** Collects, and lets finalizers run. */
export async function collectGarbage() {
  await delay(0);
  await collect();
  await delay(0);
}
