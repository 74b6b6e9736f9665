// From the `wasm` option to a compiled module, which all instances share.
import { causedBy, SteepError } from "./error.ts";
import type { Options } from "./types.ts";

type Source = NonNullable<Options["wasm"]>;

const byAddress = new Map<string, Promise<WebAssembly.Module>>();
const byBytes = new WeakMap<object, Promise<WebAssembly.Module>>();

export async function loadModule(source: Source | undefined): Promise<WebAssembly.Module> {
  if (isA(source, "WebAssembly.Module")) return source as WebAssembly.Module;
  if (!source) throw new SteepError("load", "steep-lang/slim needs the `wasm` option");
  if (typeof source !== "object") {
    throw new SteepError("load", "`wasm` must be a compiled module, bytes or a URL object");
  }
  try {
    return await (isA(source, "URL")
      ? once(byAddress, `${source}`, async () => WebAssembly.compile(await download(source as URL)))
      : once(byBytes, source, () => WebAssembly.compile(source as BufferSource)));
  } catch (error) {
    throw causedBy("load", error, "cannot load steep.wasm: ");
  }
}

/** Unlike `instanceof`, this knows an object of another realm too. */
function isA(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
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
