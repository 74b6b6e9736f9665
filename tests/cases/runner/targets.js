// The places where a case can run. A target has a `name`, the `tags` that a skip comment may name,
// the `languages` that it takes, and `run(case)`, which gives an outcome for `findFault`.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { root } from "../../../scripts/commands.js";

// Only a hang should reach this, even under a sanitizer on a busy machine.
const TIMEOUT_MS = 120_000;

// By default a sanitizer carries on, or exits with the status of an ordinary error.
const SANITIZERS = {
  ASAN_OPTIONS: "abort_on_error=1:allocator_may_return_null=1",
  UBSAN_OPTIONS: "abort_on_error=1:halt_on_error=1:print_stacktrace=1",
};

function runProcess(command, args, cwd, variables) {
  const env = { ...SANITIZERS, ...process.env, ...variables };
  const options = { cwd, env, timeout: TIMEOUT_MS, killSignal: "SIGKILL", maxBuffer: 64 << 20 };
  return new Promise((settle) => {
    execFile(command, args, options, (error, stdout, stderr) => {
      if (!error) return settle({ ending: "success", stdout, stderr });
      if (typeof error.code === "number") return settle({ ending: "error", stdout, stderr });
      const cause = error.killed ? "timed out" : (error.signal ?? error.message);
      settle({ ending: "crash", stdout, stderr: `${cause}\n${stderr}` });
    }).stdin.end();
  });
}

/** Runs scripts with a `steep` command, with `variables` added to its environment. */
export function nativeTarget(command, variables = {}) {
  const stressed = Number({ ...process.env, ...variables }.STEEP_STRESS) > 0;
  return {
    name: "native",
    tags: stressed ? ["native", "stress"] : ["native"],
    languages: ["tea", "ghost"],
    run: ({ path }) => runProcess(resolve(command), [basename(path)], dirname(path), variables),
  };
}

/** Compiles C cases, with CC and CFLAGS, and links them with a static library. */
export function libraryTarget(library) {
  const flags = [`-I${join(root, "core/include")}`, ...(process.env.CFLAGS?.match(/\S+/g) ?? [])];
  async function run({ path }) {
    const folder = await mkdtemp(join(tmpdir(), "steep-case-"));
    try {
      const host = join(folder, "host");
      const args = [...flags, path, library, "-lm", "-o", host];
      const compiled = await runProcess(process.env.CC ?? "cc", args);
      if (compiled.ending !== "success") return { ...compiled, ending: "crash" };
      return await runProcess(host, [], dirname(path));
    } finally {
      await rm(folder, { recursive: true });
    }
  }
  return { name: "library", tags: ["native"], languages: ["c"], run };
}

/** Runs scripts with the package, in worker threads, so that one that hangs can be ended. */
export function wasmTarget() {
  const idle = [];
  async function run({ path, language }) {
    const worker = idle.pop() ?? new Worker(new URL("wasm-worker.js", import.meta.url));
    try {
      worker.ref();
      worker.postMessage({ path, language });
      const [outcome] = await once(worker, "message", { signal: AbortSignal.timeout(TIMEOUT_MS) });
      worker.unref();
      idle.push(worker);
      return outcome;
    } catch (error) {
      await worker.terminate();
      const stderr = error.name === "AbortError" ? "timed out" : error.stack;
      return { ending: "crash", stdout: "", stderr };
    }
  }
  return { name: "wasm", tags: ["wasm"], languages: ["tea", "ghost"], run };
}

export const casesFor = (target, cases) =>
  cases.filter(({ language }) => target.languages.includes(language));

/** Why the case asks not to run on this target, if it does. */
export const skipReason = (target, { skips }) => target.tags.map((tag) => skips[tag]).find(Boolean);
