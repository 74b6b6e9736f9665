// Recording ten million moments and visiting them, in Node or in Chromium.
import { execFileSync } from "node:child_process";
import { build } from "esbuild";
import { launchChromium } from "../../../scripts/chromium.js";
import { root } from "../../../scripts/commands.js";
import { markdownTable } from "../harness/report.js";
import { PROGRAMS } from "../harness/time-travel.js";

const IMPORTS = `import { run } from "steep-lang";
  import { record } from "steep-lang/debug";
  import { measure, PROGRAMS } from "./tests/bench/harness/time-travel.js";`;

/** Memory is all that the process has gained, with one recording alive and visited. */
function inNode(name) {
  const code = `${IMPORTS}
    const held = () => (gc(), gc(), process.memoryUsage().rss);
    const source = PROGRAMS[${JSON.stringify(name)}];
    const before = held();
    const first = await record(source, { language: "tea" });
    await first.at(first.length >> 1);
    const bytes = held() - before;
    first.dispose();
    console.log(JSON.stringify({ ...(await measure({ run, record }, source)), bytes }));`;
  const options = ["--expose-gc", "--input-type=module", "--eval", code];
  return JSON.parse(execFileSync(process.execPath, options, { cwd: root }));
}

async function inChromium(name) {
  const contents = `${IMPORTS} globalThis.measure = (name) => measure({ run, record }, PROGRAMS[name]);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    write: false,
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    return await page.evaluate((name) => globalThis.measure(name), name);
  } finally {
    await browser.close();
  }
}

const TIMES = {
  plain: "interpreted",
  recorded: "recorded",
  jump: "slowest of 12 jumps",
  step: "slowest of 48 steps",
  calls: "a page of calls",
};

export default async function* ({ platforms, program }) {
  for (const [platform, measure] of Object.entries({ wasm: inNode, chromium: inChromium })) {
    const names = Object.keys(PROGRAMS).filter((name) => new RegExp(program ?? "").test(name));
    if (!platforms.includes(platform) || names.length === 0) continue;
    const results = [];
    for (const name of names) results.push({ name, ...(await measure(name)) });
    yield {
      title: `Time travel (${platform})`,
      engines: [{ name: "steep", role: "steep" }],
      rows: results.flatMap((result) =>
        Object.entries(TIMES).map(([key, what]) => ({
          name: `${result.name}: ${what}`,
          measure: () => ({ ms: result[key] }),
        })),
      ),
    };
    const costs = results.map(({ name, moments, plain, recorded, bytes }) => [
      name,
      moments.toLocaleString("en"),
      (recorded / plain).toFixed(1),
      bytes ? (bytes / 1e6).toFixed(0) : "-",
    ]);
    const headings = ["Program", "Moments", "Recorded over interpreted", "MB"];
    console.log(`\n${markdownTable([headings, ...costs])}`);
  }
}
