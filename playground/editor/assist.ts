// The package's editor support, answered by the worker's engine.

import { steepSupport } from "steep-lang/codemirror";
import { entryAddress } from "../manual/address.ts";
import type { Language } from "../script.ts";
import { engine } from "../state/runs.ts";

function supportFor(language: Language) {
  return steepSupport(
    {
      language,
      lint: async (source) => (await engine.ask("lint", language, source)) ?? [],
      complete: async (source, at) => (await engine.ask("complete", language, source, at)) ?? [],
      describe: (source, at) => engine.ask("describe", language, source, at),
    },
    { link: (described) => entryAddress(language, described) },
  );
}

export const SUPPORT = { tea: supportFor("tea"), ghost: supportFor("ghost") };
