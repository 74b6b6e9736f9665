// Typing key by key, as people do.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, isolatedScenario, scenario } from "./harness.js";

const SEED = Number(process.env.STEEP_SEED ?? 1);
const EXAMPLES = new URL("../../playground/examples/", import.meta.url);

/** In ms, after a word. The longer ones let the list of completions open, and a live run start. */
const PAUSE = fc.constantFrom(0, 0, 0, 0, 0, 0, 0, 60, 200, 700);
const BEFORE_ENTER_MS = 300;

isolatedScenario("every example, typed with pauses, is itself", {}, async (tab) => {
  const { clock, keyboard } = tab.page;
  // The pauses pass on the page's clock, so they take no time here.
  await clock.install();
  let entersOverList = 0;
  for (const file of readdirSync(EXAMPLES)) {
    const language = file.endsWith(".tea") ? "tea" : "ghost";
    const source = readFileSync(new URL(file, EXAMPLES), "utf8");
    const bursts = source.match(/\n|[^\w\n]*\w+|[^\w\n]+/g);
    const pauses = fc.sample(PAUSE, { seed: SEED + source.length, numRuns: bursts.length });
    await tab.open("", { language, name: file });
    await tab.editor.focus();
    for (const [index, burst] of bursts.entries()) {
      if (burst === "\n") {
        await clock.runFor(BEFORE_ENTER_MS);
        if (await tab.completions.count()) entersOverList++;
      }
      await keyboard.type(burst);
      if (pauses[index]) await clock.runFor(pauses[index]);
    }
    const typed = (await tab.storedDrafts()).find(({ name }) => name === file);
    assert.equal(typed.source, source, `${file}, with STEEP_SEED=${SEED}`);
  }
  assert.ok(entersOverList > 0, "Enter was never pressed with completions on offer");
});

scenario(
  "Enter takes only a completion chosen with the arrows; Tab takes the first",
  async (tab) => {
    const { keyboard } = tab.page;
    await tab.open("");
    await tab.editor.focus();
    for (const [text, keys] of [
      ["total += n", ["Enter"]],
      ["[1].rev", ["Tab", "Enter"]],
      ["[1].rev", ["ArrowDown", "Enter"]],
    ]) {
      await keyboard.type(text);
      await expect(tab.completions.first()).toBeVisible();
      await expect(tab.page.locator(".cm-tooltip-autocomplete-disabled")).toBeHidden();
      for (const key of keys) await keyboard.press(key);
    }
    await tab.expectText("total += n\n[1].reverse\n[1].reverse");
  },
);

scenario("indentation is offered, and gives way to the user's own", async (tab) => {
  const exact = 'if true {\n    print([\n 1\n   ])\n\n    print("""a\nb\n  c""")\n}';
  for (const [keys, text] of [
    ["if true {\nif true {\nprint(1)\n}\n}", "if true {\n  if true {\n    print(1)\n  }\n}"],
    [exact, exact],
  ]) {
    await tab.open("");
    await tab.editor.pressSequentially(keys);
    await tab.expectText(text);
  }
});

scenario("Find selects all matches, which can then be typed over", async (tab) => {
  await tab.open("var ab = 1\nprint(ab + ab)");
  // It is downloaded as the editor takes the focus.
  await expect(async () => {
    await tab.editor.press("ControlOrMeta+f");
    await expect(tab.button("close")).toBeVisible({ timeout: 500 });
  }).toPass();
  await tab.page.keyboard.type("ab");
  const close = await tab.button("close").boundingBox();
  const word = await tab.page.getByText("by word").boundingBox();
  assert.ok(word.x + word.width <= close.x);
  await tab.button("all").click();
  await tab.editor.focus();
  await tab.page.keyboard.type("z");
  await tab.expectText("var z = 1\nprint(z + z)");
});
