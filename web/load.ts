// From the `wasm` option to a compiled module, which all instances share.
import { causedBy, SteepError } from "./error.ts";
import type { Options } from "./types.ts";

type Source = NonNullable<Options["wasm"]>;

const byAddress = new Map<string, Promise<WebAssembly.Module>>();
const byBytes = new WeakMap<object, Promise<WebAssembly.Module>>();

export async function loadModule(source: Source | undefined): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!source) throw new SteepError("load", "steep-lang/slim needs the `wasm` option");
  if (typeof source !== "object") {
    throw new SteepError("load", "`wasm` must be a compiled module, bytes or a URL object");
  }
  try {
    return await (source instanceof URL
      ? once(byAddress, source.href, async () => WebAssembly.compile(await download(source)))
      : once(byBytes, source, () => WebAssembly.compile(source as BufferSource)));
  } catch (error) {
    throw causedBy("load", error, "cannot load steep.wasm: ");
  }
}

interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
  delete(key: Key): unknown;
}

/** Remembers only what succeeds. */
function once<Key, T>(cache: Cache<Key, Promise<T>>, key: Key, make: () => Promise<T>): Promise<T> {
  const known = cache.get(key);
  if (known) return known;
  const made = make();
  made.catch(() => cache.delete(key));
  cache.set(key, made);
  return made;
}

async function download(url: URL): Promise<BufferSource> {
  // Node's `fetch` refuses files, and an import of "fs" would trouble every bundler.
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("fs");
  if (files) return files.promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return response.arrayBuffer();
}
