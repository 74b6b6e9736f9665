// What the tests need from Node. In a browser, tests/hosts/platform.js takes this file's place.
import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

export const WASM_URL = new URL(import.meta.resolve("steep-lang/steep.wasm"));
export const WASM = readFileSync(WASM_URL);
export const canReadUrl = Boolean(process.getBuiltinModule);
export const hasAsyncContext = Boolean(process.getBuiltinModule);

export const inOtherRealm = (source) => runInNewContext(source);
export const heapUsed = () => process.memoryUsage().heapUsed;

setFlagsFromString("--expose-gc");
export const collect = runInNewContext("gc");
