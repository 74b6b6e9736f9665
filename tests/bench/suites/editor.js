// The editor services, on 2,000 lines of the large programs.
import { readdirSync, readFileSync } from "node:fs";
import { createSteep } from "steep-lang";

const FOLDER = new URL("../programs/large/", import.meta.url);
const LINES = 2000;
const RUNS = 21;

/** Each program goes in a function, so that the names of one do not clash with the next one's. */
function longSource(extension) {
  const programs = readdirSync(FOLDER)
    .filter((file) => file.endsWith(extension))
    .map((file) => readFileSync(new URL(file, FOLDER), "utf8"));
  let source = "";
  for (let n = 0; source.split("\n").length < LINES; n++) {
    source += `function part${n}() {\n${programs[n % programs.length]}}\n`;
  }
  return source;
}

function median(work) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return { ms: times.sort((a, b) => a - b)[RUNS >> 1] };
}

async function rowsFor(language, extension) {
  const steep = await createSteep({ language });
  const source = longSource(extension);
  if (steep.lint(source).length > 0) throw new Error(`the ${language} source is not clean`);
  const broken = source.replace(/\breturn /g, "return ) ");
  const unfinished = `${source}function last(xs) {\n  xs.`;
  const declaration = language === "tea" ? "var " : "";
  const flat = Array.from({ length: LINES }, (_, i) => `${declaration}v${i} = [${i}]\n`).join("");
  return Object.entries({
    lint: () => steep.lint(source),
    "lint, with an error at each return": () => steep.lint(broken),
    "complete a name": () => steep.complete(source, source.length),
    "complete a name among 2,000": () => steep.complete(flat, flat.length),
    "complete a member, in unfinished code": () => steep.complete(unfinished, unfinished.length),
    describe: () => steep.describe(source, source.lastIndexOf("part")),
  }).map(([name, work]) => ({ name: `${language}: ${name}`, measure: () => median(work) }));
}

export default async function* ({ platforms }) {
  if (!platforms.includes("wasm")) return;
  yield {
    title: `Editor services on 2,000 lines, median of ${RUNS}; the goal is 10 ms`,
    engines: [{ name: "steep-lang", role: "steep" }],
    rows: [...(await rowsFor("tea", ".tea")), ...(await rowsFor("ghost", ".gs"))],
  };
}
