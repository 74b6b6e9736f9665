#!/usr/bin/env node
// The steep command under Node: the main thread, which serves the worker. See protocol.ts.
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { StandardInput } from "./input.ts";
import { LineEditor } from "./line-editor.ts";
import { type Reply, type Request, type Services, Shared, SIGNALS } from "./protocol.ts";

/** As much as a native process has is not enough: wasm's frames are larger. */
const STACK_MB = 64;
/** How long a pipe that nobody reads can put off a signal. */
const GRACE_MS = 1000;
const INTERNAL_ERROR = 70;

const shared = new Int32Array(new SharedArrayBuffer(Shared.Count * Int32Array.BYTES_PER_ELEMENT));
const input = new StandardInput(() => Atomics.load(shared, Shared.Signal) !== 0);
const editor = new LineEditor(input);
let watch: NodeJS.Timeout | undefined;

function endBy(signal: number): void {
  editor.close();
  // A Windows process cannot end by a signal, so it gives the status that a shell would show.
  if (process.platform === "win32") process.exit(128 + signal);
  for (const name of Object.keys(SIGNALS)) process.removeAllListeners(name);
  process.kill(process.pid, signal);
}

function noteSignal(signal: number): void {
  Atomics.store(shared, Shared.Signal, signal);
  Atomics.notify(shared, Shared.Signal);
  input.wake();
  let before = Atomics.load(shared, Shared.BlockingCalls);
  watch ??= setInterval(() => {
    const now = Atomics.load(shared, Shared.BlockingCalls);
    if (now === before && now % 2) endBy(signal);
    before = now;
  }, GRACE_MS);
}

const services: Services = {
  read: (patienceMs) => input.read(patienceMs),
  writeToTerminal: (descriptor, bytes) =>
    editor.write(descriptor === 1 ? process.stdout : process.stderr, bytes),
  openHistory: (path, size) => editor.openHistory(path, size),
  beginLine(prompt) {
    clearInterval(watch); // The REPL has lived through the signal.
    watch = undefined;
    return editor.begin(prompt);
  },
  resumeLine: (addition, showsAgain) => editor.resume(addition, showsAgain),
  exit: (status) => process.exit(status),
  endBy,
};

async function serve({ service, args }: Request): Promise<Reply> {
  try {
    return { value: await Reflect.apply(services[service], services, args) };
  } catch (error) {
    return { code: (error as NodeJS.ErrnoException).code };
  }
}

const worker = new Worker(join(__dirname, "worker.cjs"), {
  argv: process.argv.slice(2),
  workerData: shared,
  resourceLimits: { stackSizeMb: STACK_MB },
  // Otherwise Node would open its own streams, which stops a pipe that others share from blocking.
  stdout: true,
  stderr: true,
});

worker.on("message", async (request: Request) => {
  worker.postMessage(await serve(request));
  Atomics.store(shared, Shared.HasReply, 1);
  Atomics.notify(shared, Shared.HasReply);
});

worker.on("error", (error) => {
  editor.close();
  console.error("steep: internal error:", error);
  process.exit(INTERNAL_ERROR);
});

for (const [name, signal] of Object.entries(SIGNALS)) process.on(name, () => noteSignal(signal));
