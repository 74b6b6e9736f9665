import { expect, scenario } from "./harness.js";

scenario(
  "a typed list program runs by itself, with results at the ends of its lines",
  async (tab) => {
    await tab.visit();
    await tab.replaceText("var xs = [3, 1, 2]\n");
    await tab.page.keyboard.type("xs.sort()\nprint(xs)");
    await expect(tab.output).toHaveText("[1, 2, 3]");
    await expect(tab.page.locator(".cm-line").nth(1)).toHaveAttribute("data-result", "[1, 2, 3]");
    await expect(tab.page.locator(".run-time")).toHaveText(/^Ran in [\d.]+ ms$/);
  },
);

scenario("a line's result counts only repeats, and never contradicts `not in`", async (tab) => {
  await tab.open("var xs = [1]\nxs + [2]\nfor i in 0..3 { xs + [i] }\n1 not in xs");
  const results = tab.page.locator("[data-result]");
  await expect
    .poll(() => results.evaluateAll((lines) => lines.map(({ dataset }) => dataset.result)))
    .toEqual(["[1, 2]", "i = 2  ·  [1, 2] (3 times)", "false"]);
});

scenario("each language is highlighted by its own rules", async (tab) => {
  const source = `var a = "x \${1} y" /* /* */ if */\n# note\nnil null`;
  const tokens = (kind) => tab.page.locator(`.code-${kind}`);
  await tab.open(source);
  await expect(tokens("keyword")).toHaveText(["var"]);
  await expect(tokens("number")).toHaveText(["1", "nil"]);

  await tab.page.getByRole("radio", { name: "Ghost" }).check();
  await expect(tokens("keyword")).toHaveText(["if"]);
  await expect(tokens("number")).toHaveText(["null"]);
  await expect(tokens("comment").last()).toHaveText("# note");
});

scenario("blocks are indented and brackets matched", async (tab) => {
  await tab.open("");
  await tab.editor.pressSequentially("if true {\nprint([\n1])");
  const lines = () => tab.page.locator(".cm-line").allTextContents();
  await expect
    .poll(async () => (await lines()).slice(0, 3))
    .toEqual(["if true {", "  print([", "    1])"]);
  await tab.replaceText('f(")", [1])');
  await expect(tab.page.locator(".cm-matchingBracket")).toHaveText(["(", ")"]);
});

scenario("completion and hover come from the language's method tables", async (tab) => {
  const offered = tab.completions;
  const doc = tab.page.locator(".member-doc");
  await tab.open("xs = [1]\n", { language: "ghost" });
  await tab.editor.press("ControlOrMeta+End");
  await tab.page.keyboard.type("xs.fla");
  await expect(offered).toHaveText(["flatMap", "flatten"]);
  await tab.page.keyboard.press("ArrowDown");
  await expect(doc).toContainText("List.flatMap(");
  await offered.last().click();
  await expect(tab.editor).toContainText("xs.flatten");

  await tab.open("import math\n[1].reverse()\n");
  await tab.editor.getByText("reverse").hover();
  await expect(doc).toContainText("List.reverse(");
  await tab.editor.press("ControlOrMeta+End");
  await tab.page.keyboard.type("math.sqr");
  await expect(offered).toHaveText(["sqrt"]);
});

scenario("an error is underlined at its span, with its hint", async (tab) => {
  await tab.open('var xs = ["🍵"]; xs.revrse()');
  const underlined = tab.page.locator(".cm-lintRange-error");
  await expect(underlined.last()).toContainText("revrse");
  await expect(tab.problem).toContainText("reverse");
  await underlined.last().hover();
  await expect(tab.page.locator(".cm-diagnostic")).toContainText("reverse");
});

scenario("the last good result stays, dimmed, while the code does not compile", async (tab) => {
  await tab.open("print([2, 1].sort())");
  await tab.replaceText("print([2, 1].sort())\nvar = 3");
  await expect(tab.problem).toContainText("Line 2");
  await expect(tab.output).toHaveText("[1, 2]");
  await expect(tab.output).toHaveCSS("filter", "grayscale(1)");
  await expect(tab.inspector).toContainText("From an earlier run");
  await tab.expectCells("After", ["1<1 moved", "2<0 moved"]);

  await tab.replaceText("print(3)");
  await expect(tab.output).toHaveText("3");
  await expect(tab.inspector).not.toContainText("From an earlier run");
});
