// Accessibility, colour schemes, the keyboard and small screens.

import assert from "node:assert/strict";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, isolatedScenario, scenario } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Has a step for each kind of drawing and each mark, and ends in an error. */
const EVERY_VIEW = `xs = [3, 1, 2].sort(function (a, b) { return a - b })
xs.insertAt(1, "two")
rows = [{name: "a", tags: xs}, {name: "b", tags: xs}].tail()
sums = [[1], [2]] + [10, 20]
console.log(sums)
xs.slice(9)`;

async function expectAccessible({ page }) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  assert.deepEqual(faults, []);
}

for (const colorScheme of ["light", "dark"]) {
  isolatedScenario(
    `axe finds nothing wrong with any view in ${colorScheme}`,
    { colorScheme },
    async (tab) => {
      await tab.open(EVERY_VIEW, { language: "ghost" });
      for (const op of ["insertAt", "tail", "+", "sort"]) {
        await tab.choose(op);
        await expectAccessible(tab);
      }
      await tab.showStatements();
      await tab.page.getByRole("listbox").press("End");
      await tab.memory.getByRole("button", { name: /^xs:/ }).click();
      await expect(tab.button("Go back")).toBeVisible();
      await expectAccessible(tab);
      await tab.showTab("Calls");
      await expect(tab.page.getByRole("treeitem").first()).toBeVisible();
      await expectAccessible(tab);
      await tab.button("Go back").click();
      await tab.button("Input").click();
      await tab.showTab("Variables");
      await tab.page.getByRole("tabpanel").getByText("xs", { exact: true }).click();
      await expectAccessible(tab);
      await tab.showTab("Bytecode");
      await tab.replaceText("(");
      await expect(tab.inspector).toContainText("From an earlier run");
      await expectAccessible(tab);
      for (const dialog of ["Examples and drafts", "Share"]) {
        await tab.button(dialog).click();
        await expect(tab.page.getByRole("dialog")).toBeVisible();
        await expectAccessible(tab);
        await tab.button("Close").click();
      }
    },
  );
}

scenario("the colour scheme and the panes' sizes are remembered", async (tab) => {
  await tab.visit();
  await tab.button("Switch between light and dark").click();
  const divider = tab.page.getByRole("separator", { name: "Size of the script column" });
  await divider.hover();
  await tab.page.mouse.down();
  await tab.page.mouse.move(388, 400);
  await tab.page.mouse.up();
  await expect(divider).toHaveAttribute("aria-valuenow", "30");
  await divider.press("ArrowRight");

  await tab.page.reload();
  await expect(divider).toHaveAttribute("aria-valuenow", "32");
  await expect(tab.page.locator("html")).toHaveCSS("color-scheme", "dark");
  assert.ok((await tab.inspector.boundingBox()).width > 800);
});

scenario(
  "the keyboard alone reaches the examples, leaves the editor and moves between steps",
  async (tab) => {
    const { keyboard } = tab.page;
    async function tabTo(target) {
      for (let presses = 0; presses < 30; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) return;
        await keyboard.press("Tab");
      }
      assert.fail(`Tab never reached ${target}`);
    }

    await tab.visit();
    await tabTo(tab.button("Examples and drafts"));
    await keyboard.press("Enter");
    await tabTo(tab.page.getByRole("button", { name: "Adding and removing" }).first());
    await keyboard.press("Enter");
    await expect(tab.button("Examples and drafts")).toBeFocused();
    await expect(tab.heading).toContainText("tray.add(");

    await tabTo(tab.editor);
    await keyboard.press("Escape");
    await tabTo(tab.page.getByRole("listbox"));
    await keyboard.press("ArrowDown");
    await expect(tab.heading).toContainText("tray.insert(");
    await tab.page.getByRole("tab", { name: "Steps" }).press("ArrowRight");
    await expect(tab.page.getByRole("tabpanel", { name: "Variables" })).toContainText("tray");
  },
);

isolatedScenario("at 360 px everything fits and answers to touch", PHONE, async (tab) => {
  const pageWidth = () => tab.page.evaluate(() => document.documentElement.scrollWidth);
  await tab.visit();
  await tab.button("Next step").tap();
  await expect(tab.heading).toContainText("minutes.filter");
  await expectAccessible(tab);
  for (const name of ["Calls", "Variables", "Bytecode", "Steps"]) {
    await tab.page.getByRole("tab", { name }).tap();
    assert.equal(await pageWidth(), 360);
  }
  await tab.button("Examples and drafts").tap();
  await tab.page.getByText("Broadcasting").tap();
  await expect(tab.step).toContainText("stretched");
  assert.equal(await pageWidth(), 360);
});

isolatedScenario(
  "on a phone held sideways the list of steps has room",
  { ...PHONE, viewport: { width: 844, height: 390 } },
  async (tab) => {
    await tab.visit();
    assert.ok((await tab.page.getByRole("listbox").boundingBox()).height > 36);
  },
);

for (const width of [320, 360, 768]) {
  const screen = { ...PHONE, viewport: { width, height: 740 } };
  isolatedScenario(
    `at ${width} px names, results and completions can be read`,
    screen,
    async (tab) => {
      await tab.open(`var xs = [2, 1].sort() // ${"a long line ".repeat(6)}\n`, {
        name: "Untitled",
      });
      await tab.editor.press("ControlOrMeta+End");
      await tab.page.keyboard.type("xs.");
      await expect(tab.completions.first()).toBeVisible();
      await tab.page.keyboard.press("ArrowDown");
      const docs = tab.page.locator(".cm-completionInfo");
      await expect(docs).toBeInViewport();
      const list = await tab.page.getByRole("listbox", { name: "Completions" }).boundingBox();
      const { x, y } = await docs.boundingBox();
      assert.ok(y >= list.y + list.height - 1 || x >= list.x + list.width - 1);

      for (const box of ["html", ".script-head", ".script-name", ".cm-scroller", "[data-result]"]) {
        const overflow = ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth;
        assert.equal(await tab.page.locator(box).first().evaluate(overflow), 0, box);
      }
    },
  );
}

scenario("no place of the divider hides Run or Stop", async (tab) => {
  await tab.visit();
  await tab.page.getByRole("separator", { name: "Size of the script column" }).hover();
  await tab.page.mouse.down();
  await tab.page.mouse.move(0, 400);
  await tab.page.mouse.up();
  await tab.page.reload();
  for (const name of ["Run", "Stop"]) await expect(tab.button(name)).toBeInViewport({ ratio: 1 });
});

isolatedScenario("the chosen colours are there before the page's main script", {}, async (tab) => {
  await tab.visit();
  await tab.button("Switch between light and dark").click();
  await tab.page.route("**/main-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript" }),
  );
  await tab.page.reload();
  await expect(tab.page.locator("html")).toHaveCSS("color-scheme", "dark");
});
