// Output reads as in a terminal, and nothing stale looks current.

import assert from "node:assert/strict";
import { expect, scenario } from "./harness.js";

const GREY = ["filter", "grayscale(1)"];

const expectPrinted = (tab, text) =>
  expect(tab.output.locator("pre")).toHaveJSProperty("textContent", text);

scenario("returns, erasures and moves of the cursor act as in a terminal", async (tab) => {
  await tab.open("");
  for (const [printed, shown] of [
    [String.raw`10%\r99%`, "99%"],
    [String.raw`loading\rok`, "okading"],
    [String.raw`loading\r\e[Kok`, "ok"],
    [String.raw`a\r\nb\bc\a`, "a\nc"],
    [String.raw`one\ntwo\e[A\e[1GX\e[B\e[2K\rY`, "Xne\nY"],
    [String.raw`\e]0;title\a\e[?25l🍵b\rx`, "xb"],
    [String.raw`\e[3;2Hx`, "\n\n x"],
  ]) {
    await tab.replaceText(`print("${printed}")`);
    await expectPrinted(tab, shown);
  }
  await tab.open('console.log("old")\nconsole.clear()\nconsole.log("new")', { language: "ghost" });
  await expectPrinted(tab, "new");
});

scenario("colours are drawn, and what they colour stays text", async (tab) => {
  await tab.open(String.raw`print("\e[1;31m<b>red\e[0m plain \e[38;2;1;2;3mtrue")`);
  await expectPrinted(tab, "<b>red plain true");
  const [red, exact] = await tab.output.locator("pre [style]").all();
  await expect(red).toHaveCSS("color", "rgb(171, 51, 38)");
  await expect(red).toHaveCSS("font-weight", "700");
  await expect(exact).toHaveCSS("color", "rgb(1, 2, 3)");
});

scenario("1,000 lines are all shown, and more are abridged", async (tab) => {
  const lines = Array.from({ length: 1000 }, (_, index) => `${index}\t${"x".repeat(60)}`);
  await tab.open('for i in 0..1000 { print(i, "x".repeat(60)) }');
  await expectPrinted(tab, lines.join("\n"));
  await tab.replaceText("for i in 0..1001 { print(i) }");
  await expect(tab.output).toContainText(/499… 5 characters not shown …501/);
});

scenario("answers follow their prompts, and the page says where to give them", async (tab) => {
  await tab.open('var cups = input("Cups? ")\nprint("Pouring " + cups)');
  await expect(tab.problem).toContainText("Give it more under Input");
  await tab.input.pressSequentially("2");
  await expectPrinted(tab, "Cups? 2\nPouring 2");
  await expect(tab.output).toBeInViewport();
  await expect(tab.page.getByText("No input left")).toBeHidden();
});

scenario("every error can be read, and has a line", async (tab) => {
  await tab.open('\nerror("")');
  await expect(tab.problem).toHaveText("Line 2 An error with no message");
  await tab.open('\neval("1 +")');
  await expect(tab.problem).toContainText("Line 2 Expected expression");
  await tab.open(String.raw`error("one\ntwo")`);
  assert.match(await tab.problem.innerText(), /one\ntwo/);
});

scenario("a run that ends after its text was replaced is grey, and hides no error", async (tab) => {
  await tab.open("");
  await tab.turnLiveOff();
  await tab.replaceText('print("old")\n\n\nwhile true { }');
  await tab.button("Run").click();
  await expect(tab.output).toHaveText("old");
  await tab.replaceText("var = 1");
  await expect(tab.problem).toContainText("Line 1");
  await expect(tab.output).toHaveCSS(...GREY);
  await tab.settled();
  await expect(tab.problem).toContainText("Line 1");
  await expect(tab.output).toHaveCSS(...GREY);
});

scenario("Stop just after an edit leaves the old output grey", async (tab) => {
  await tab.open("");
  await tab.replaceText('print("old")\nwhile true { }');
  await expect(tab.output).toHaveText("old");
  // Pressed from inside the page, so that no load on the machine can let a new run start first.
  await tab.editor.evaluate((editor) => {
    const stop = () => setTimeout(() => document.querySelector("button.stop").click(), 20);
    editor.addEventListener("input", stop);
  });
  await tab.page.keyboard.type(" ");
  await tab.settled();
  await expect(tab.output).toHaveCSS(...GREY);
});

scenario("a result moves with its line, and looks stale until the text is run", async (tab) => {
  const marked = tab.page.locator("[data-result]");
  const strike = () =>
    marked.evaluate((line) => getComputedStyle(line, "::after").textDecorationColor);
  const NONE = "rgba(0, 0, 0, 0)";
  await tab.open("[2, 1].sort()");
  await tab.turnLiveOff();
  await tab.editor.press("ControlOrMeta+Home");
  await tab.page.keyboard.press("Enter");
  await expect(marked).toHaveText("[2, 1].sort()");
  await expect.poll(strike).not.toBe(NONE);
  await tab.button("Run").click();
  await expect.poll(strike).toBe(NONE);
  await tab.replaceText("1");
  await expect(marked).toHaveCount(0);
});
