// The manual in the built site.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync, inflateSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { reference } from "steep-lang/reference";
import { SITE } from "../../playground/server.js";
import { root } from "../../scripts/commands.js";
import { expect, isolatedScenario, SITE_URL, scenario } from "./harness.js";

const MANUAL_URL = `${SITE_URL}manual/`;
const PAGES = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({
    file: name.replace(".md", ".html"),
    markdown: readFileSync(join(root, "docs", name), "utf8"),
  }));

const built = (file) => readFileSync(join(SITE, "manual", file), "utf8");
const valuesOf = (attribute, file) =>
  [...built(file).matchAll(new RegExp(`<[^<>]* ${attribute}="([^"]*)"`, "g"))].map(([, value]) =>
    value.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
  );

test("every page of docs/ is listed, and every link leads somewhere", () => {
  for (const { file } of PAGES) assert.ok(valuesOf("href", "index.html").includes(file), file);
  for (const file of ["index.html", ...PAGES.map(({ file }) => file)]) {
    for (const href of [...valuesOf("href", file), ...valuesOf("src", file)]) {
      if (/^(https?:|\.\.\/#v1\.)/.test(href)) continue;
      const [target, anchor] = href.split("#").map(decodeURIComponent);
      assert.ok(existsSync(join(SITE, "manual", target)), `${file} links to ${href}`);
      if (!anchor) continue;
      assert.ok(valuesOf("id", target || file).includes(anchor), `${file} links to ${href}`);
    }
  }
});

test("every example has a link that holds it", () => {
  for (const { file, markdown } of PAGES) {
    const blocks = [...markdown.matchAll(/^```(tea|ghost)\n(.*?)^```/gms)];
    const linked = valuesOf("href", file)
      .filter((href) => href.startsWith("../#v1."))
      .map((href) => JSON.parse(inflateSync(Buffer.from(href.slice(7), "base64url"))));
    assert.deepEqual(
      linked.map(({ language, source }) => [language, source]),
      blocks.map(([, language, source]) => [language, source]),
    );
  }
});

test("every built-in has an entry", () => {
  for (const [language, members] of Object.entries(reference)) {
    const anchors = new Set(valuesOf("id", `${language}-library.html`));
    const names = members.map(({ owner, name }) => (owner ? `${owner}.${name}` : name));
    assert.deepEqual(
      names.filter((name) => !anchors.has(name)),
      [],
    );
  }
});

isolatedScenario(
  "the playground leads to the manual, and an example leads back",
  {},
  async (tab, openTab) => {
    await tab.visit();
    const opened = tab.page.context().waitForEvent("page");
    await tab.page.getByRole("link", { name: "Manual" }).click();
    const reader = await openTab(await opened);
    const contents = reader.page.getByRole("navigation");
    await contents.getByRole("link", { name: "The Tea language" }).click();
    await expect(reader.page.locator(".example .code-keyword").first()).toHaveText("var");
    await reader.page.getByRole("link", { name: "Run in the playground" }).first().click();
    await expect(reader.output).toHaveText("sencha is ready");
    await reader.expectStored([]);
    await reader.page.goBack();
    await expect(reader.page.getByRole("heading", { level: 1 })).toHaveText("The Tea language");
  },
);

scenario("a hover links to its entry", async (tab) => {
  for (const [language, source, word, entry] of [
    ["ghost", "[1].reverse()", "reverse", /^reverse\(/],
    ["tea", 'from "steep:lists" import sum\nsum([1])', "sum", /^sum\(/],
    ["tea", 'import "steep:json" as codec\ncodec.encode(1)', "codec", /^Module steep:json$/],
  ]) {
    await tab.open(source, { language });
    // A name may share its element with what follows it.
    await tab.editor
      .getByText(word)
      .last()
      .hover({ position: { x: 8, y: 8 } });
    const opened = tab.page.context().waitForEvent("page");
    await tab.page.locator(".member-doc").getByRole("link", { name: "Manual" }).click();
    const manual = await opened;
    await expect(manual.getByRole("heading", { level: 1 })).toContainText(
      new RegExp(language, "i"),
    );
    await expect(manual.locator(":target")).toHaveText(entry, { useInnerText: true });
    await manual.close();
  }
});

scenario("the search is used by keyboard alone", async ({ page }) => {
  const field = page.getByRole("searchbox");
  const results = page.getByRole("region", { name: "Results" });
  const first = results.getByRole("link").first();
  await page.goto(MANUAL_URL);
  await expect(field).toBeVisible();
  await page.keyboard.type("/ghost math sqrt");
  await expect(first).toContainText("math.sqrt");
  await page.keyboard.press("ArrowDown");
  await expect(first).toBeFocused();
  await page.keyboard.press("Enter");
  await page.waitForURL(`${MANUAL_URL}ghost-library.html#math.sqrt`);
  await expect(page.locator(":target")).toBeInViewport();

  for (const [query, found] of [
    ["max-memory", /command/],
    ["clossure", /closure/i],
    ["..", /\.\./],
    ["<img src=x> zzzzqq", /Nothing found/],
  ]) {
    await field.fill(query);
    await expect(results).toContainText(found);
  }
  await page.keyboard.press("Escape");
  await expect(results).toBeHidden();
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  const options = { colorScheme, viewport: { width, height: 800 } };
  isolatedScenario(`it is accessible, ${colorScheme} at ${width} px`, options, async ({ page }) => {
    await page.goto(`${MANUAL_URL}lists.html`);
    await page.getByRole("searchbox").fill("sort");
    await expect(page.getByRole("status")).toContainText("results");
    assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations, []);
    for (const { file } of PAGES) {
      await page.goto(MANUAL_URL + file);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, file);
    }
  });
}

isolatedScenario(
  "the first load is under 450 kB gzipped, and has none of the manual",
  {},
  async (tab) => {
    const ENGINE_ALLOWANCE = 220_000;
    const files = new Set();
    tab.page.context().on("request", (request) => files.add(request.url().slice(SITE_URL.length)));
    await tab.visit();
    assert.ok([...files].some((file) => file.endsWith(".wasm")));
    assert.ok(![...files].some((file) => file.includes("manual")));
    let total = 0;
    for (const file of files) {
      const { length } = gzipSync(readFileSync(join(SITE, file || "index.html")));
      total += file.endsWith(".wasm") ? Math.max(length, ENGINE_ALLOWANCE) : length;
    }
    assert.ok(total < 450_000, `${total} bytes`);
  },
);
