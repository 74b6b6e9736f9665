// The copy of steep.wasm that is built into a bundle.
import type { Loader } from "./api.ts";
import { loadModule } from "./load.ts";

/** Both are supplied by build.js. */
declare const STEEP_WASM_BASE64: string;
declare const STEEP_IS_FOR_NODE: boolean;

/** Inside a function, an engine would scan it a second time when that is called. */
const BASE64 = STEEP_WASM_BASE64;

let embedded: Uint8Array<ArrayBuffer> | undefined;

/** Node has a build of its own because this loop would take a quarter of its start-up. */
function decodeEmbedded(): Uint8Array<ArrayBuffer> {
  if (STEEP_IS_FOR_NODE) return Buffer.from(BASE64, "base64");
  const text = atob(BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const loadEmbedded: Loader = (wasm) => {
  if (wasm) return loadModule(wasm);
  embedded ??= decodeEmbedded();
  return loadModule(embedded);
};
