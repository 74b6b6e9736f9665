// Moving through a run: the timeline, the variables and the bytecode.

import assert from "node:assert/strict";
import { expect, scenario } from "./harness.js";

const PROGRAM = "var xs = [2, 1]\nvar ys = [5]\nxs.sort().reverse()\nys.add(6)\nprint(xs[0])";
const highlighted = async (tab) =>
  (await tab.page.locator(".step-span").allTextContents()).join("");

scenario("the timeline steps, scrubs and plays, and highlights each step's code", async (tab) => {
  await tab.open(PROGRAM);
  await expect(tab.position).toHaveText("3 of 6");
  await tab.button("Next step").click();
  await expect(tab.heading).toHaveText("xs.sort().reverse()");
  await tab.button("Previous step").click();
  await expect.poll(() => highlighted(tab)).toBe("xs.sort()");

  await tab.page.getByRole("slider", { name: "Step" }).fill("5");
  await expect.poll(() => highlighted(tab)).toBe("ys.add(6)");
  await tab.page.getByRole("listbox").press("Home");
  await expect(tab.position).toHaveText("1 of 6");

  await tab.page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
  await tab.button("Play").click();
  await expect(tab.position).toHaveText("6 of 6");
  await expect(tab.button("Play")).toBeVisible();
});

scenario("the cursor chooses the steps on its line", async (tab) => {
  await tab.open(PROGRAM);
  await tab.editor.getByText("add").click();
  await expect(tab.heading).toHaveText("ys.add(6)");
  await tab.editor.getByText("reverse").click();
  await expect(tab.heading).toHaveText("xs.sort().reverse()");
  await expect(tab.page.locator(".at-cursor .op")).toHaveText(["sort", "reverse"]);
});

scenario("the timeline narrows to one list, and can leave out reads", async (tab) => {
  await tab.open(PROGRAM);
  await tab.page.getByRole("combobox", { name: "Narrow to one list" }).selectOption("xs");
  await expect(tab.steps.locator(".op")).toHaveText(["literal", "sort", "reverse", "[]"]);
  await tab.page.getByRole("checkbox", { name: "Reads" }).uncheck();
  await expect(tab.steps.locator(".op")).toHaveText(["literal", "sort", "reverse"]);
});

scenario("a run-time error keeps the timeline and opens on the failing step", async (tab) => {
  await tab.open("var xs = [1, 2]\nxs.add(3)\nxs.map((n) => xs.delete(9))");
  await expect(tab.heading).toHaveText("xs.delete(9)");
  await expect(tab.step).toContainText("Index out of bounds");
  await expect(tab.steps.locator(".op")).toHaveText(["literal", "add", "error"]);
  await tab.button("Line 3").click();
  await expect(tab.editor).toBeFocused();
});

scenario("an error that the script caught is not taken for the one that ended it", async (tab) => {
  await tab.open('var xs = [2, 1].sort()\npcall(() => xs[9])\nerror("another")');
  await expect(tab.heading).toHaveText('error("another")');
  await tab.open('function fail(x) { error("no") }\nvar xs = [2, 1].sort()\nxs.map(fail)');
  await expect(tab.heading).toHaveText('error("no")');
  await expect(tab.memory.locator("caption")).toHaveText(["fail line 1", "Top level line 3"]);
  await expect(tab.button("x: 1")).toBeVisible();
});

scenario("a million operations are all there, and few rows are drawn", async (tab) => {
  await tab.open("var xs = [0]\nfor i in 1..=1000000 { xs[0] = i }\nprint(xs[0])");
  await expect(tab.output).toHaveText("1000000");
  await tab.page.getByRole("listbox").press("End");
  await expect(tab.heading).toHaveText("xs[0]");
  await expect(tab.position).toHaveText("1,000,002 of 1,000,002");
  await expect(tab.steps.last()).toContainText("1000000");
  await expect(tab.steps.last()).toBeInViewport();
  assert.ok((await tab.steps.count()) < 50);
});

scenario("variables open as trees, page through long lists and show aliases", async (tab) => {
  await tab.open("var big = [...0..1000000]\nvar box = {inner: [big, 7]}\nvar n = 3");
  await tab.showTab("Variables");
  const names = tab.inspector.locator(".name");
  await expect(names).toHaveText(["big", "box", "n"]);
  await names.getByText("box").click();
  await names.getByText("inner").click();
  await expect(tab.inspector).toContainText("same list as big");

  await names.getByText("big").click();
  await tab.button("Later in big").click();
  await expect(names.nth(1)).toHaveText("100");
  const start = tab.page.getByRole("spinbutton", { name: "First index shown of big" });
  await start.fill("999998");
  await start.press("Enter");
  await expect(names).toHaveText(["big", "999998", "999999", "box", "inner", "0", "1", "n"]);
});

scenario("the bytecode stands beside its source lines", async (tab) => {
  await tab.open("function twice(n) {\n  return n * 2\n}\nprint(twice(4))");
  await tab.showTab("Bytecode");
  await expect(tab.inspector.getByRole("heading")).toHaveText(["Top level", "twice"]);
  await tab.editor.getByText("return").click();
  await expect(tab.inspector.locator(".instruction.current").first()).toContainText(
    /return n \* 2.*MUL/,
  );
});

scenario("the bytecode says which functions were optimised, and why not", async (tab) => {
  const functions = "function hot(n) { return n % 7 }\nfunction cold() {}\nvar sum = 0\n";
  const verdicts = tab.inspector.locator(".verdict");
  await tab.open(`${functions}for i in 0..600000 { sum += hot(i) }`);
  await tab.showTab("Bytecode");
  await expect(verdicts).toHaveText([/^Optimised/, /^Optimised/, /not run often enough/]);
  await tab.open(functions);
  await tab.showTab("Bytecode");
  await expect(verdicts.first()).toHaveText(/too short/);
});
