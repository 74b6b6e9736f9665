// Comparisons of whole programs. A program is a `name` and its `sources`, by file extension.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { root } from "../../../scripts/commands.js";
import { BROWSER_PLATFORMS } from "./browsers.js";
import { nativePlatform } from "./native.js";
import { nodePlatform } from "./node.js";

export const PLATFORMS = { native: nativePlatform, wasm: nodePlatform, ...BROWSER_PLATFORMS };

const PROGRAMS = join(root, "tests/bench/programs");

export function readPrograms(suite) {
  const folder = join(PROGRAMS, suite);
  const programs = {};
  for (const file of readdirSync(folder).sort()) {
    const { name, ext } = parse(file);
    programs[name] ??= { name, sources: {} };
    programs[name].sources[ext.slice(1)] = readFileSync(join(folder, file), "utf8");
  }
  return Object.values(programs);
}

/** What a program prints is its answer. One that times itself ends with `elapsed MILLISECONDS`. */
function toResult({ output, ...figures }) {
  const [answer, elapsed] = output.split(/^elapsed\s/m);
  return elapsed ? { answer, ms: Number(elapsed) } : { answer, ...figures };
}

/** One comparison of the programs for each chosen platform. `settings` go into each. */
export async function* onPlatforms(title, programs, options, settings) {
  for (const name of options.platforms) {
    const platform = await PLATFORMS[name](options);
    const rows = programs.map(({ name, sources }) => ({
      name,
      async measure(engine) {
        const source = sources[engine.extension];
        const run = source && (await platform.run(engine, source));
        return run && toResult(run);
      },
    }));
    try {
      const { engines, rounds } = platform;
      yield { title: `${title}, ${platform.title}`, engines, rounds, rows, ...settings };
    } finally {
      await platform.close?.();
    }
  }
}

/** Each folder of ../programs is a suite. Gives a loader for each, by the folder's name. */
export function folderSuites() {
  const loader = (name) => () => ({
    default: (options) => onPlatforms(name, readPrograms(name), options),
  });
  const folders = readdirSync(PROGRAMS, { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  return new Map(folders.map(({ name }) => [name, loader(name)]));
}
