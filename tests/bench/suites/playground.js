// The playground: the time from a click to the painted inspector, on the examples and on long
// runs, and the size of the site.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { SITE, serveSite } from "../../../playground/server.js";
import { launchChromium } from "../../../scripts/chromium.js";
import { markdownTable } from "../harness/report.js";
import { PROGRAMS } from "../harness/time-travel.js";

const RUNS = 5;

const SHOWN = '.inspector[aria-busy="false"] .step';

/**
 * Runs in the page. It clicks a button, or moves a slider to a `share` of its length. A task queued
 * from an animation frame starts once that frame is painted.
 */
async function actToPaint(control, share) {
  const inspector = document.querySelector(".inspector");
  const drawn = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (inspector.ariaBusy === "false") resolve(observer.disconnect());
    }).observe(inspector, { attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  if (share === undefined) {
    control.click();
  } else {
    control.value = Math.round(control.max * share);
    control.dispatchEvent(new Event("input"));
  }
  await drawn;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  if (!inspector.querySelector(".drawing, .memory")) throw new Error("no step was drawn");
  return performance.now() - start;
}

async function measure(page, section, name) {
  await page.getByRole("button", { name: "Examples and drafts" }).click();
  await page.getByRole("region", { name: section }).getByText(name, { exact: true }).click();
  await page.locator(SHOWN).waitFor();
  const run = page.getByRole("button", { name: "Run", exact: true });
  const times = [];
  for (let round = 0; round < RUNS; round++) times.push(await run.evaluate(actToPaint));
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

/** The slowest of 12 jumps, and of the 48 steps to their neighbours. */
async function travel(page, url, source) {
  const script = { name: "", language: "tea", source, stdin: "", grain: "statements" };
  await page.goto("about:blank");
  await page.goto(`${url}#v1.${deflateSync(JSON.stringify(script)).toString("base64url")}`);
  await page.locator(SHOWN).waitFor();
  const [jumps, steps] = [[], []];
  for (let jump = 1; jump <= 12; jump++) {
    jumps.push(await page.getByRole("slider").evaluate(actToPaint, (jump * 0.618) % 1));
    for (const name of ["Next step", "Next step", "Previous step", "Previous step"]) {
      steps.push(await page.getByRole("button", { name }).evaluate(actToPaint));
    }
  }
  return { "slowest of 12 jumps": Math.max(...jumps), "slowest of 48 steps": Math.max(...steps) };
}

async function travelRows(page, url, pattern) {
  const rows = [];
  for (const [name, source] of Object.entries(PROGRAMS).filter(([name]) => pattern.test(name))) {
    for (const [what, ms] of Object.entries(await travel(page, url, source))) {
      rows.push({ name: `${name}: ${what}`, measure: () => ({ ms }) });
    }
  }
  return rows;
}

function sizeTable() {
  const loadedFirst = readdirSync(SITE).filter((file) => !/^(manual|search|tabs)/.test(file));
  const sizes = loadedFirst.map((file) => [file, gzipSync(readFileSync(join(SITE, file))).length]);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  const rows = [...sizes, ["the first load", total]].map(([name, bytes]) => [
    name,
    (bytes / 1000).toFixed(1),
  ]);
  return markdownTable([["File", "kB gzipped"], ...rows]);
}

export default async function* ({ platforms, program }) {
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
    yield {
      title: "The playground, from a move to the painted moment, on about ten million moments",
      engines: [{ name: "playground", role: "steep" }],
      rows: await travelRows(page, url, new RegExp(program ?? "")),
    };
    console.log(`\n${sizeTable()}`);
  } finally {
    await browser.close();
    server.close();
  }
}
