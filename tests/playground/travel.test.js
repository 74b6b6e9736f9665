// Time travel: frames and objects, stepping, the tree of calls, and values as of a moment.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { expect, isolatedScenario, scenario } from "./harness.js";

const example = (file) =>
  readFileSync(new URL(`../../playground/examples/${file}`, import.meta.url), "utf8");

const FACTORIAL = `function fact(n) {
  if n < 2 { return 1 }
  var rest = fact(n - 1)
  return n * rest
}
var answer = fact(4)
print(answer)`;

const LOOP = "var xs = []\nvar sum = 0\nfor i in 1..=4 {\n  xs.add(i)\n  sum += i\n  print(sum)\n}";

const framesOf = (tab) => tab.memory.locator("caption");
const soFar = (tab) => tab.output.locator("> pre");

async function press(tab, ...keys) {
  for (const key of keys) await tab.page.getByRole("listbox", { name: "Steps" }).press(key);
  await tab.settled();
}

scenario("a script with no lists steps into, over and out, both ways", async (tab) => {
  await tab.open(FACTORIAL);
  await press(tab, "ArrowDown");
  for (const [key, heading, depth] of [
    ["ArrowRight", "print(answer)", 1],
    ["ArrowUp", "fact returns 24", 2],
    ["ArrowLeft", "return n * rest", 2],
    ["ArrowLeft", "var rest = fact(n - 1)", 2],
    ["ArrowDown", "if n < 2 { return 1 }", 3],
    ["Shift+ArrowRight", "return n * rest", 2],
    ["Shift+ArrowLeft", "var answer = fact(4)", 1],
  ]) {
    await press(tab, key);
    await expect(tab.heading).toHaveText(heading);
    await expect(framesOf(tab)).toHaveCount(depth);
  }
  await tab.button("Step over").click();
  await expect(tab.button("answer: 24")).toBeVisible();
  await tab.button("Step back over").click();
  await expect(tab.button("answer: 24")).toBeHidden();
});

for (const [language, extension] of [
  ["tea", "tea"],
  ["ghost", "gs"],
]) {
  scenario(`a merge sort in ${language} has frames, and a tree of its calls`, async (tab) => {
    await tab.open(example(`14-merge-sort.${extension}`), { language });
    await tab.showTab("Calls");
    const calls = tab.page.getByRole("treeitem");
    await expect(calls).toHaveCount(19);
    await expect(calls.nth(1)).toHaveText("mergeSort([38, 27, 43])→ [27, 38, 43]");
    await calls.getByText("merge", { exact: true }).first().click();
    await expect(tab.page.getByRole("treeitem", { selected: true })).toContainText(
      "merge([27], [43])",
    );
    await tab.showTab("Steps");
    await expect(framesOf(tab)).toContainText([
      "merge",
      "mergeSort",
      "mergeSort",
      "mergeSort",
      "Top level",
    ]);
    await expect(tab.memory.locator(".current th")).toHaveText([/^left/, /^right/]);
  });

  scenario(`a binary search in ${language} has its pointers under their cells`, async (tab) => {
    await tab.open(example(`15-binary-search.${extension}`), { language });
    await tab.page.getByRole("listbox").getByText("[]", { exact: true }).nth(1).click();
    for (const [name, position] of Object.entries({ low: 6, middle: 8, high: 11 })) {
      const middleOf = async (locator) => {
        const { x, width } = await locator.boundingBox();
        return x + width / 2;
      };
      const pointer = tab.step.locator(`.pointer-row [data-position="${position}"] .pointer`);
      await expect(pointer).toHaveText(name);
      const cell = tab.step.locator(".cell").nth(position);
      assert.ok(Math.abs((await middleOf(pointer)) - (await middleOf(cell))) < 2, name);
      await expect(tab.memory.locator(`[data-position="${position}"] .pointer`)).toHaveText(name);
    }
  });
}

scenario("the tree of calls reaches a late call, and answers to the keyboard", async (tab) => {
  await tab.open("function twice(n) { return n * 2 }\nfor i in 0..500 { twice(i) }\ntwice(nil)");
  await tab.showTab("Calls");
  const tree = tab.page.getByRole("tree");
  await expect(tree.getByRole("treeitem", { selected: true })).toHaveText(
    "twice(nil)never returns",
  );
  for (const key of ["ArrowUp", "Enter"]) await tree.press(key);
  await expect(tree).toContainText("twice(61)");
  for (const key of ["Home", "ArrowDown", "Shift+Enter"]) await tree.press(key);
  await tab.showTab("Steps");
  await expect(tab.heading).toHaveText("twice returns 2");
});

scenario("boxes keep their places when variables swap them", async (tab) => {
  await tab.open("var a = [1]\nvar b = [2, 3]\nvar held = a\na = b\nb = held\nprint(a)");
  await tab.showStatements();
  const places = () =>
    tab.memory
      .locator(".box")
      .evaluateAll((all) => all.map((box) => [box.textContent, box.offsetLeft, box.offsetTop]));
  await tab.scrubTo(6);
  const before = await places();
  assert.equal(before.length, 2);
  await tab.scrubTo(8);
  await expect(tab.button("a: [2, 3]")).toBeVisible();
  assert.deepEqual(await places(), before);
});

scenario("a large box is summarised around its pointers, and opens", async (tab) => {
  await tab.open("var xs = [...0..5000]\nvar at = 3000\nxs[at].foo()");
  const cells = tab.memory.locator(".part .value");
  await expect(cells).toHaveText(["0", "1", "2", "3", "4", "5", "3000", "4999"]);
  await tab.memory.getByRole("button", { name: "Open" }).click();
  await tab.button("Later in xs").click();
  await expect(cells.first()).toHaveText("100");
});

scenario("values and output are those of the moment, with true counts", async (tab) => {
  await tab.open("var xs = [0]\nfor i in 1..=5000 { xs[0] += 1 }");
  await tab.expectResult(2, "i = 5000  ·  [5000] (5,000 times)");

  await tab.open(LOOP);
  await tab.expectResult(5, "sum = 10 (4 times)");
  await tab.button("The time after").click();
  await tab.button("The time after").click();
  await tab.expectResult(4, "[1, 2, 3] (3 times)");
  await tab.expectResult(5, "sum = 3 (2 times)");
  await expect(soFar(tab)).toHaveText("1 3");
  await expect(tab.output.locator(".printed-later pre")).toHaveText("6 10");
  await press(tab, "[", "[");
  await tab.expectResult(5, null);

  await tab.output.getByText("10").click();
  await expect(tab.heading).toHaveText("print(sum)");
  await expect(tab.step).toContainText("time 4 of 4");
  await tab.output.press("Shift+Enter");
  await expect(tab.step).toContainText("time 3 of 4");
  await tab.output.press("Enter");
  await expect(tab.step).toContainText("time 4 of 4");
  await tab.button("Show the whole run").click();
  await expect(soFar(tab)).toHaveText("1 3 6 10");
});

scenario("a screen that was written over is shown as it was", async (tab) => {
  await tab.open(
    'for (n in [1, 2, 3]) {\n  console.clear()\n  console.log("frame", [n].first())\n}',
    { language: "ghost" },
  );
  await expect(soFar(tab)).toHaveText("frame 3");
  await tab.showStatements();
  await press(tab, "ArrowDown");
  await expect(soFar(tab)).toHaveText("frame 1");
});

scenario("a value leads to where it came from, and back", async (tab) => {
  await tab.open(
    "var xs = [1, 2]\nvar by = {[7]: 0}\nxs[1] = 5\nby[7] = 8\nvar n = 3\nxs.add(n)\nxs.foo()",
  );
  for (const [asked, heading] of [
    ["xs[1]: 5", "xs[1] = 5"],
    ["xs[0]: 1", "[1, 2]"],
    ["by[7]: 8", "by[7] = 8"],
    ["n: 3", "var n = 3"],
  ]) {
    await tab.memory.getByRole("button", { name: asked }).click();
    await expect(tab.heading).toHaveText(heading);
    await tab.button("Go back").click();
    await expect(tab.heading).toHaveText("xs.foo()");
  }
  await tab.memory.focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await tab.page.keyboard.press(key);
  await expect(tab.heading).toHaveText("var by = {[7]: 0}");
});

scenario("an edit keeps the place and the list that the steps are narrowed to", async (tab) => {
  await tab.open(`var other = [9]\n${LOOP}`);
  const narrowing = tab.page.getByRole("combobox", { name: "Narrow to one list" });
  await narrowing.selectOption("xs");
  await tab.settled();
  await tab.scrubTo(4);
  await tab.editor.getByText("other").click();
  await tab.editor.press("ControlOrMeta+Home");
  await tab.page.keyboard.insertText("var first = [1].add(2)\n");
  await tab.expectResult(1, "[1, 2]");
  await expect(tab.heading).toHaveText("xs.add(i)");
  await expect(tab.step).toContainText("time 3 of 4");
  await expect(narrowing).toHaveValue("xs");
  await expect(tab.steps.locator(".subject")).toHaveText(["", "xs", "xs", "xs", "xs"]);
});

scenario("a link holds the moment and the grain", async (tab) => {
  await tab.open(LOOP);
  await tab.showStatements();
  await tab.output.getByText("6").click();
  await expect(tab.step).toContainText("time 3 of 4");
  const position = await tab.position.textContent();
  const link = await tab.share();
  await tab.page.goto("about:blank");
  await tab.page.goto(link);
  await expect(tab.position).toHaveText(position);
  await expect(soFar(tab)).toHaveText("1 3");
});

scenario("an old link counts operations as they start", async (tab) => {
  await tab.open("var xs = [1, 2]\nxs.map((n) => [n].add(0))\nxs.reverse()", { step: 1 });
  await expect(tab.heading).toContainText("xs.map(");
});

scenario("a long run that prints something else when recorded says so", async (tab) => {
  await tab.open(
    "import random\nprint(random.random())\nvar n = 0\nfor i in 0..1200000 { n += 1 }",
  );
  await expect(tab.inspector).toContainText("this time it printed something else");
  await tab.expectResult(4, "i = 1199999  ·  n = 1200000 (1,200,000 times)");
});

scenario("opened variables stay open, follow their list, and show long strings", async (tab) => {
  const source = (length) => `var big = [...0..${length}]\nvar text = "a".repeat(100) + "end"`;
  await tab.open(source(1000000));
  await tab.showTab("Variables");
  const names = tab.inspector.locator(".name");
  await names.getByText("text").click();
  await expect(tab.inspector.locator(".content")).toHaveText(`${"a".repeat(100)}end`);
  await names.getByText("big").click();
  const start = tab.page.getByRole("spinbutton", { name: "First index shown of big" });
  await start.fill("500000");
  await start.press("Enter");
  await tab.showTab("Steps");
  await tab.showTab("Variables");
  await expect(names.nth(1)).toHaveText("500000");
  await tab.replaceText(source(3));
  await expect(names).toHaveText(["big", "0", "1", "2", "text"]);
});

scenario("code over several lines has its own instructions", async (tab) => {
  await tab.open('var teas = [\n  {name: "Oolong"},\n  {name: "Sencha"},\n]');
  await tab.showTab("Bytecode");
  await tab.editor.getByText("Sencha").click();
  const current = tab.inspector.locator(".instruction.current > [title]");
  await expect(current.filter({ hasText: "Sencha" })).toHaveCount(1);
  await expect(current.filter({ hasText: "Oolong" })).toHaveCount(0);
});

isolatedScenario(
  "on a phone a long alias leaves room for its value",
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  async (tab) => {
    await tab.open(
      "var theFirstAndRatherLongName = [1, 2]\nvar second = theFirstAndRatherLongName",
    );
    await tab.showTab("Variables");
    const value = tab.inspector.locator(".variable .value").last();
    assert.equal(await value.evaluate((code) => code.scrollWidth - code.clientWidth), 0);
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
);
