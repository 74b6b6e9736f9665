// The snippet that Share offers, pasted into a page of another site.

import assert from "node:assert/strict";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, isolatedScenario, SITE_URL } from "./harness.js";

const SOURCE = "var cups = [3, 1, 2]\ncups.sort()\nprint(cups)";

/** Shares the script, and shows the snippet in a page that is long enough to scroll. */
async function embed(tab, openTab, fields) {
  await tab.open(SOURCE, fields);
  await tab.share();
  const snippet = await tab.page.getByRole("textbox", { name: "Embed in a page" }).inputValue();
  // With the playground's own origin, nothing but the playground keeps it from the visitor's drafts.
  const address = `${SITE_URL}lesson`;
  const { page } = await openTab();
  const body = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
    <body style="margin: 0 0 2000px">${snippet}`;
  await page.route(address, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(address);
  const frame = await openTab(await (await page.waitForSelector("iframe")).contentFrame());
  await expect(frame.output).toHaveText("[1, 2, 3]");
  return { page, frame };
}

const storageOf = (page) => page.evaluate(() => ({ ...localStorage }));

isolatedScenario(
  "it can be edited and reset, and leaves storage alone",
  {},
  async (tab, openTab) => {
    await tab.visit();
    await tab.replaceText("print('mine')");
    await tab.turnLiveOff();
    await tab.expectStored(["print('mine')"]);
    const before = await storageOf(tab.page);

    const { page, frame } = await embed(tab, openTab);
    await frame.editor.press("ControlOrMeta+End");
    await page.keyboard.type("; print(7)");
    await expect(frame.output).toHaveText("[1, 2, 3] 7");
    await expect(frame.notice).toHaveCount(0);

    const opened = page.context().waitForEvent("page");
    await frame.page.getByRole("link", { name: "Open in the playground" }).click();
    await (await openTab(await opened)).expectText(`${SOURCE}; print(7)`);

    await frame.button("Reset").press("Enter");
    await frame.expectText(SOURCE);
    await expect(frame.output).toHaveText("[1, 2, 3]");

    await frame.editor.press("x");
    await page.reload();
    await expect(page.frameLocator("iframe").locator(".cm-content")).toHaveText(
      SOURCE.replaceAll("\n", ""),
    );
    assert.deepEqual(await storageOf(page), before);
  },
);

isolatedScenario("a script's name stays text in the snippet", {}, async (tab, openTab) => {
  const name = `"></iframe><b>Thé & cups`;
  const { page } = await embed(tab, openTab, { name });
  await expect(page.locator("iframe")).toHaveAttribute("title", name);
  await expect(page.locator("b")).toHaveCount(0);
});

for (const [colorScheme, width] of [
  ["light", 720],
  ["dark", 360],
]) {
  const options = { colorScheme, viewport: { width, height: 450 } };
  const name = `at ${width} by 450 the code, the drawing and the controls show together`;
  isolatedScenario(name, options, async (tab, openTab) => {
    const { page, frame } = await embed(tab, openTab);
    const next = frame.button("Next step");
    const drawing = frame.step.locator(".drawing").first();
    await expect(frame.heading).toContainText("cups.sort()");
    await expect(frame.page.locator(".cm-line").first()).toBeInViewport({ ratio: 0.99 });
    await expect(drawing).toBeInViewport({ ratio: width === 720 ? 0.99 : 0.7 });
    for (const control of [next, frame.button("Reset"), frame.position]) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }

    await frame.button("Previous step").press("Enter");
    await expect(frame.heading).not.toContainText("cups.sort()");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await expect(next).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(frame.heading).toContainText("cups.sort()");
    assert.equal(await page.evaluate(() => scrollY), 0);

    await tab.page.goto(frame.page.url());
    await tab.settled();
    const { violations } = await new AxeBuilder({ page: tab.page }).setLegacyMode().analyze();
    assert.deepEqual(violations, []);
  });
}
