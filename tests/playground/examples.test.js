import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { reference } from "steep-lang/reference";
import { expect, scenario } from "./harness.js";

const folder = new URL("../../playground/examples/", import.meta.url);

for (const [title, extension] of [
  ["Tea", ".tea"],
  ["Ghost", ".gs"],
]) {
  const sources = readdirSync(folder)
    .filter((file) => file.endsWith(extension))
    .map((file) => readFileSync(new URL(file, folder), "utf8"));

  test(`the gallery uses every list method of ${title}`, () => {
    const methods = reference[title.toLowerCase()]
      .filter(({ owner }) => owner === "List")
      .map(({ name }) => name);
    assert.ok(methods.length > 15);
    const unused = methods.filter((name) => !new RegExp(`\\.${name}\\b`).test(sources.join()));
    assert.deepEqual(unused, []);
  });

  scenario(
    `every ${title} example runs, and each of its steps draws and is explained`,
    async (tab) => {
      await tab.visit();
      for (const source of sources) {
        const [, name] = /^\/\/ (.+?):/.exec(source);
        await tab.pick(`${title} examples`, name);
        await expect(tab.editor).toContainText(`// ${name}:`);
        await expect(tab.problem).toBeHidden();
        await expect(tab.output.locator("pre")).not.toBeEmpty();

        // Scrubbed from inside the page: a round trip for each of some hundred steps would be slow.
        const unexplained = await tab.page.getByRole("slider").evaluate(async (slider) => {
          const found = [];
          let onRender;
          const changes = { attributeFilter: ["data-index"] };
          const observer = new MutationObserver(() => onRender());
          observer.observe(document.querySelector(".step"), changes);
          for (let step = 1; step <= slider.max; step++) {
            const moves = slider.valueAsNumber !== step;
            const rendered = new Promise((resolve) => {
              onRender = resolve;
            });
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            if (moves) await rendered;
            if (!document.querySelector(".step:has(.doc) .drawing")) found.push(step);
          }
          observer.disconnect();
          return found;
        });
        assert.deepEqual(unexplained, [], name);
      }
    },
  );
}

scenario("the first visit opens the tour on a sort, in either language", async (tab) => {
  await tab.visit();
  await expect(tab.heading).toHaveText("minutes.sort()");
  await expect(tab.output).toContainText("Quick brews take 600 seconds in all.");
  await tab.page.getByRole("radio", { name: "Ghost" }).check();
  await expect(tab.output).toContainText("The coolest is Gyokuro.");
  await expect(tab.step).toContainText("Made a new list");
});

scenario("a hand-written sort opens as bars", async (tab) => {
  await tab.visit();
  await tab.pick("Tea examples", "Insertion sort");
  await expect(tab.step.locator(".bar")).toHaveCount(12);
});
