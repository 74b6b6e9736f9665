// The playground: the time from a click to the painted inspector, and the size of the site.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, serveSite } from "../../../playground/server.js";
import { launchChromium } from "../../../scripts/chromium.js";
import { markdownTable } from "../harness/report.js";

const RUNS = 5;

/** Runs in the page. A task queued from an animation frame starts once that frame is painted. */
async function clickToPaint(button) {
  const inspector = document.querySelector(".inspector");
  const drawn = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (inspector.ariaBusy === "false") resolve(observer.disconnect());
    }).observe(inspector, { attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  button.click();
  await drawn;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  if (!inspector.querySelector(".drawing")) throw new Error("no step was drawn");
  return performance.now() - start;
}

async function measure(page, section, name) {
  await page.getByRole("button", { name: "Examples and drafts" }).click();
  await page.getByRole("region", { name: section }).getByText(name, { exact: true }).click();
  await page.locator('.inspector[aria-busy="false"] .drawing').waitFor();
  const run = page.getByRole("button", { name: "Run", exact: true });
  const times = [];
  for (let round = 0; round < RUNS; round++) times.push(await run.evaluate(clickToPaint));
  return { ms: times.sort((a, b) => a - b)[RUNS >> 1] };
}

async function exampleRows(page) {
  await page.getByRole("button", { name: "Examples and drafts" }).click();
  const rows = [];
  for (const language of ["Tea", "Ghost"]) {
    const section = `${language} examples`;
    const titles = page.getByRole("region", { name: section }).locator("strong");
    for (const name of await titles.allTextContents()) {
      rows.push({ name: `${language}: ${name}`, measure: () => measure(page, section, name) });
    }
  }
  await page.keyboard.press("Escape");
  return rows;
}

function sizeTable() {
  const loadedFirst = readdirSync(SITE).filter((file) => !file.startsWith("manual"));
  const sizes = loadedFirst.map((file) => [file, gzipSync(readFileSync(join(SITE, file))).length]);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  const rows = [...sizes, ["the playground, without the manual", total]].map(([name, bytes]) => [
    name,
    (bytes / 1000).toFixed(1),
  ]);
  return markdownTable([["File", "kB gzipped"], ...rows]);
}

export default async function* ({ platforms }) {
  if (platforms.every((platform) => platform === "native")) return;
  const { url, server } = await serveSite();
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    yield {
      title: `The playground, from Run to the painted inspector, median of ${RUNS}`,
      engines: [{ name: "playground", role: "steep" }],
      rows: await exampleRows(page),
    };
    console.log(`\n${sizeTable()}`);
  } finally {
    await browser.close();
    server.close();
  }
}
