// The copy of steep.wasm that is built into a bundle.
import type { Loader } from "./api.ts";
import { loadModule } from "./load.ts";

/** Supplied by build.js. */
declare const STEEP_WASM_BASE64: string;

let embedded: Uint8Array<ArrayBuffer> | undefined;

function decodeEmbedded(): Uint8Array<ArrayBuffer> {
  const text = atob(STEEP_WASM_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const loadEmbedded: Loader = (wasm) => {
  if (wasm) return loadModule(wasm);
  embedded ??= decodeEmbedded();
  return loadModule(embedded);
};
