// Loaded with `node --import`, this has the package use build-wasm-testing/steep.wasm in place of its
// own. Each new state then takes its switches from `process.env`, as a native testing build does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const bytes = readFileSync(new URL("../build-wasm-testing/steep.wasm", import.meta.url));
const testingModule = new WebAssembly.Module(bytes);

/** The one system call that this build links in and the release does not. */
const systemCalls = { proc_exit: () => assert.fail("the wasm tried to exit") };

WebAssembly.compile = async () => testingModule;

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    if (module !== testingModule) return new Instance(module, imports);
    function readVariable(name, value, room) {
      const memory = Buffer.from(instance.exports.memory.buffer);
      const text = process.env[memory.toString("utf8", name, memory.indexOf(0, name))];
      if (text !== undefined) memory.write(`${text}\0`, value, room);
      return text !== undefined;
    }
    const instance = new Instance(module, {
      ...imports,
      testing: { readVariable },
      wasi_snapshot_preview1: systemCalls,
    });
    return instance;
  },
});
