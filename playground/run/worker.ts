// Runs scripts off the page's thread, each in a fresh instance, and keeps the last one's recording.

import { createSteep, type Options, type Steep, type SteepError } from "steep-lang/slim";
import type { Language } from "../script.ts";
import { type Execution, execute, fileOf } from "./execute.ts";
import { Guide } from "./guide.ts";
import type { Problem, Progress, Reply, Request, Service, Timeline } from "./protocol.ts";
import { type Plan, pageOf } from "./views.ts";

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
/** For the last run that was reported. */
let reported: Guide | undefined;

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

async function timelineOf(
  guide: Guide,
  { isCut, differs, terminal }: Execution,
  plan: Plan,
): Promise<Timeline> {
  const view = await guide.open(plan);
  return {
    length: guide.recording.length,
    cutAt: isCut ? await guide.lastLine() : undefined,
    differs,
    printed: terminal.printed,
    hasOperations: guide.hasOperations,
    hasCalls: await guide.hasCalls(),
    view,
    rows: await guide.rows(view.route, pageOf(view.position)),
  };
}

const guideFor = (ticket: number) => (reported?.ticket === ticket ? reported : undefined);

const service: Service = {
  async check(script) {
    const file = fileOf(script);
    const errors = (await compilers[script.language]()).check(script.source, file);
    return errors.map((error) => problemOf(error, file));
  },

  lint: async (language, source) => (await compilers[language]()).lint(source),
  complete: async (language, source, at) => (await compilers[language]()).complete(source, at),
  describe: async (language, source, at) => (await compilers[language]()).describe(source, at),

  async run(script, ticket, plan) {
    const controller = new AbortController();
    current?.abort();
    current = controller;
    const problems = await service.check(script);
    if (problems.length > 0) return problems;

    const execution = await execute({
      script,
      wasm: await loadWasm(),
      signal: controller.signal,
      onProgress: (output, isRecording) =>
        postMessage({ ticket, output, isRecording } satisfies Progress),
    });
    if (current !== controller) return undefined;
    const { terminal, milliseconds, error, file } = execution;
    reported?.recording.dispose();
    reported = await Guide.of(execution, ticket);
    return {
      ticket,
      file,
      script,
      output: terminal.look(),
      milliseconds,
      optimizations: execution.optimizations,
      problem: error && problemOf(error, file),
      timeline: reported && (await timelineOf(reported, execution, plan)),
    };
  },

  async stop(discard) {
    current?.abort();
    if (discard) current = undefined;
  },

  async disassemble(script) {
    return (await compilers[script.language]()).disassemble(script.source, fileOf(script));
  },

  go: async (ticket, ...question) => guideFor(ticket)?.go(...question),
  rows: async (ticket, ...question) => guideFor(ticket)?.rows(...question),
  calls: async (ticket, ...question) => guideFor(ticket)?.tree.at(...question),
  inspect: async (ticket, ...question) => guideFor(ticket)?.recording.inspect(...question),
};

addEventListener("message", async ({ data: { id, method, args } }: MessageEvent<Request>) => {
  try {
    const value = await Reflect.apply(service[method], service, args);
    postMessage({ id, value } satisfies Reply);
  } catch (error) {
    const failure = error instanceof Error ? error.message : String(error);
    postMessage({ id, failure } satisfies Reply);
  }
});
