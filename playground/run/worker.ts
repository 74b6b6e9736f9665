// Runs scripts off the page's thread, each in a fresh instance.

import { createSteep, type Options, type Steep, SteepError } from "steep-lang/slim";
import { LANGUAGES, type Language, type Script } from "../script.ts";
import type { Problem, Progress, Reply, Request, Run, Service } from "./protocol.ts";
import { LIMITS, MAX_ITEMS, MAX_STEPS } from "./protocol.ts";
import { Terminal } from "./terminal.ts";
import { type Step, TraceRecorder } from "./trace.ts";

/** A run that ends sooner is shown all at once, so that nothing flickers while the user types. */
const PROGRESS_MS = 150;

/** Calls `make` when first asked, and again only if that has failed, as a download may. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make().catch((error) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

// Not `compileStreaming`, which would need the host to know the media type of wasm.
const loadWasm = once(async () => {
  const response = await fetch(WASM_FILE).catch(() => undefined);
  if (!response?.ok) throw new Error("it could not be downloaded");
  return WebAssembly.compile(await response.arrayBuffer());
});

const create = async (options: Options) => createSteep({ ...options, wasm: await loadWasm() });

/** Instances that only ever compile, and so are free while a script is running. */
const compilers: Record<Language, () => Promise<Steep>> = {
  tea: once(() => create({ language: "tea" })),
  ghost: once(() => create({ language: "ghost" })),
};

/** Stops the run in progress. A run that finds another controller here has been discarded. */
let current: AbortController | undefined;
/** The instance of the last reported run, kept for `inspect`. */
let finished: Steep | undefined;

const fileOf = (script: Script) => `main${LANGUAGES[script.language].extensions[0]}`;

function problemOf(error: SteepError, file: string): Problem {
  const {
    line,
    start = 0,
    end = start,
  } = [error, ...error.frames].find((at) => at.file === file) ?? {};
  const message = error.kind === "exit" ? `Exited with status ${error.exitCode}` : error.message;
  return {
    kind: error.kind,
    message,
    hint: error.hint,
    place: line === undefined ? undefined : { line, start, end },
  };
}

/** The innermost step that `error` passed through. Others may have failed and been caught. */
function stepEndedBy({ frames }: SteepError, steps: Step[], file: string): number | undefined {
  const holdsFrame = ({ place }: Step) =>
    place && frames.some((at) => at.file === file && at.start < place.end && at.end > place.start);
  return steps.findLast((step) => step.effect === "failed" && holdsFrame(step))?.index;
}

async function execute(script: Script, ticket: number, signal: AbortSignal): Promise<[Steep, Run]> {
  const file = fileOf(script);
  const terminal = new Terminal();
  const steep = await create({
    language: script.language,
    limits: LIMITS,
    grant: { stdin: script.stdin },
    terminal: true,
    onOutput: (text) => terminal.print(text),
    onInput: (text) => terminal.answer(text),
  });
  const recorder = new TraceRecorder(file);
  const trace = { onEvent: recorder.onEvent, maxEvents: MAX_STEPS, maxItems: MAX_ITEMS };
  let failure: SteepError | undefined;
  const progress = setInterval(() => {
    postMessage({ ticket, output: terminal.look() } satisfies Progress);
  }, PROGRESS_MS);
  const started = performance.now();
  try {
    await steep.evalAsync(script.source, { file, signal, trace });
  } catch (error) {
    if (!(error instanceof SteepError)) throw error;
    // Only the script's final value is ever converted, and the page has no use for it.
    if (error.kind !== "convert") failure = error;
  } finally {
    clearInterval(progress);
  }
  const milliseconds = performance.now() - started;
  const packed = recorder.pack();
  const run: Run = {
    script,
    output: terminal.look(),
    milliseconds,
    problem: failure && problemOf(failure, file),
    trace: packed,
    failedStep: failure && stepEndedBy(failure, packed.steps, file),
    variables: steep.variables({ maxItems: 0 }),
  };
  return [steep, run];
}

const service: Service = {
  async check(script) {
    const file = fileOf(script);
    const errors = (await compilers[script.language]()).check(script.source, file);
    return errors.map((error) => problemOf(error, file));
  },

  lint: async (language, source) => (await compilers[language]()).lint(source),
  complete: async (language, source, at) => (await compilers[language]()).complete(source, at),
  describe: async (language, source, at) => (await compilers[language]()).describe(source, at),

  async run(script, ticket) {
    const controller = new AbortController();
    current?.abort();
    current = controller;
    const problems = await service.check(script);
    if (problems.length > 0) return problems;

    const [steep, run] = await execute(script, ticket, controller.signal);
    if (current !== controller) return void steep.dispose();
    finished?.dispose();
    finished = steep;
    return run;
  },

  async stop(discard) {
    current?.abort();
    if (discard) current = undefined;
  },

  async disassemble(script) {
    return (await compilers[script.language]()).disassemble(script.source, fileOf(script));
  },

  async inspect(id, offset) {
    return finished?.inspect(id, { offset, maxItems: MAX_ITEMS });
  },
};

addEventListener("message", async ({ data: { id, method, args } }: MessageEvent<Request>) => {
  try {
    const value = await Reflect.apply(service[method], service, args);
    const transfer = value?.trace ? [value.trace.events.buffer] : [];
    postMessage({ id, value } satisfies Reply, { transfer });
  } catch (error) {
    const failure = error instanceof Error ? error.message : String(error);
    postMessage({ id, failure } satisfies Reply);
  }
});
