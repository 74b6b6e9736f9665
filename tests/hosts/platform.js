// tests/bridge/platform.js, for a page that browser.js serves.
import { provokeCollection } from "../../web/garbage.ts";

export const WASM_URL = new URL("/steep.wasm", location.href);
export const WASM = new Uint8Array(await (await fetch(WASM_URL)).arrayBuffer());
export const canReadUrl = true;
export const hasAsyncContext = false;

export function inOtherRealm(source) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  return frame.contentWindow.eval(`(${source})`);
}

/** A page cannot measure it, so only the run under Node watches JavaScript's heap. */
export const heapUsed = () => 0;

export const collect = provokeCollection;
