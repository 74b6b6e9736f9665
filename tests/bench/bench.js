// Times the same work on Steep and its peers, and prints Markdown tables. See README.md.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { root, stop } from "../../scripts/commands.js";
import { compare } from "./harness/compare.js";
import { folderSuites, PLATFORMS } from "./harness/programs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: "string", default: "native,wasm" },
    program: { type: "string" },
    engine: { type: "string" },
    rounds: { type: "string" },
    quick: { type: "boolean" },
    duel: { type: "boolean" },
    warm: { type: "boolean" },
    cpu: { type: "boolean" },
    steep: { type: "string", default: join(root, "build/steep") },
  },
});

const options = {
  platforms: values.on.split(","),
  program: new RegExp(values.program ?? ""),
  engines: values.engine?.split(","),
  rounds: values.rounds ? Number(values.rounds) : values.quick ? 1 : undefined,
  quick: values.quick,
  duel: values.duel,
  warm: values.warm,
  cpu: values.cpu,
  steep: values.steep,
};
if (!options.platforms.every((name) => name in PLATFORMS)) {
  stop(`--on takes one or more of ${Object.keys(PLATFORMS).join(", ")}`);
}
if (options.rounds !== undefined && !(options.rounds >= 1)) stop("--rounds takes a count");

const suites = folderSuites();
for (const file of readdirSync(new URL("suites", import.meta.url))) {
  suites.set(basename(file, ".js"), () => import(`./suites/${file}`));
}
const names = [...suites.keys()];
const unknown = positionals.find((name) => !suites.has(name));
if (unknown) stop(`no suite '${unknown}'; the suites are ${names.join(", ")}`);

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
let tables = 0;
for (const name of positionals.length > 0 ? positionals : names) {
  const suite = await suites.get(name)();
  if (suite.onDemand && positionals.length === 0) continue;
  for await (const comparison of suite.default(options)) {
    if (await compare(comparison, options)) tables++;
  }
}
if (tables === 0) stop("the filters leave nothing to measure");
