// Marks and names are the engine's facts, and not guesses from what values look like.

import assert from "node:assert/strict";
import { expect, scenario } from "./harness.js";

const ghost = { language: "ghost" };
const LONG = "x".repeat(90);

/** The marks of a drawn row or table, with "" for none. */
async function expectMarks(tab, caption, expected) {
  const rows = tab.step.locator(`[aria-label="${caption}"] :is(.cell, tbody tr)`);
  const read = () => rows.evaluateAll((all) => all.map(({ dataset }) => dataset.mark ?? ""));
  await expect.poll(read).toEqual(expected);
}

scenario("a search marks what is equal, and not what prints alike", async (tab) => {
  const PET = "class Pet { new(name) { self.name = name } }";
  for (const [source, marks] of [
    [
      `${PET}\nvar rex = Pet.new("a")\n[Pet.new("a"), rex, Pet.new("a")].count(rex)`,
      ["", "found", ""],
    ],
    ["var f = () => 1;\n[() => 1, f].count(f)", ["", "found"]],
    ["[0.1 + 0.2, 0.3].count(0.3)", ["", "found"]],
    ["[0, -0, 1].count(0)", ["found", "found", ""]],
    ["[{a: 1, b: 2}, {b: 2, a: 1}, {a: 2}].count({a: 1, b: 2})", ["found", "found", ""]],
    [`["${LONG}a", "${LONG}b"].count("${LONG}b")`, ["", "found"]],
    ["[1, nil].find((x) => false)", ["", ""]],
    ["[1, 2, 1].contains(1)", ["found", "", ""]],
  ]) {
    await tab.open(source.replace('"a")\n[', '"a");\n['));
    await expectMarks(tab, "List", marks);
  }
});

scenario("a new value is marked as changed, however it prints", async (tab) => {
  await tab.open(
    "class P { new(n) { self.n = n } }\nvar ps = [P.new(1)]\nps.map((p) => P.new(p.n * 10))",
  );
  await expectMarks(tab, "New list", ["changed"]);
  await tab.open(`["${LONG}", "${LONG}b"].map((s) => s.len > 90 ? s : s + "a")`);
  await expectMarks(tab, "New list", ["changed", ""]);
});

scenario("a step is headed as it is written, with its own result", async (tab) => {
  await tab.open("var xs = [1, 2]\nprint(5 not in xs)\nxs[0..=1]");
  await expect(tab.heading).toHaveText("5 not in xs");
  await expect(tab.step).toContainText("Gives true");
  await tab.expectResult(2, "true");
  await tab.button("Next step").click();
  await expect(tab.heading).toHaveText("xs[0..=1]");
});

scenario("an alias is explained by the names of its moment", async (tab) => {
  await tab.open("function f() {\n  var a = [1]\n  var b = a\n  b.add(4)\n}\nf()");
  await expect(tab.heading).toHaveText("b.add(4)");
  await expect(tab.notes).toHaveText(["a and b are the same list."]);
  await expect(tab.memory.getByRole("list", { name: "list held by a and b" })).toBeVisible();
  await expect(tab.memory.locator(".arrows path")).toHaveCount(2);

  await tab.open("var a = [1]\nvar b = a\nb.add(4)\nvar c = a.copy()\nb = a.copy()\nb.add(5)");
  await expect(tab.heading).toHaveText("b.add(4)");
  await expect(tab.notes).toHaveText(["a and b are the same list."]);
  for (const number of [3, 5]) {
    await tab.scrubTo(number);
    await expect(tab.notes).toHaveCount(0);
  }

  await tab.open("function grow(items) { items.add(2) }\nvar xs = [1]\ngrow(xs)");
  await expect(tab.notes).toHaveText(["items and xs are the same list (xs is at the top level)."]);
});

scenario("what a callback changes is drawn", async (tab) => {
  await tab.open("ps = [{n: 1}, {n: 0}]\nps.each(function (p) { p.n = p.n * 10 })", ghost);
  await expect(tab.step).toContainText("Changed its items");
  await expectMarks(tab, "After", ["changed", ""]);
  await expect(tab.step.getByRole("table", { name: "After" }).locator("tbody td")).toHaveText([
    "10",
    "0",
  ]);

  await tab.open("var queue = [1, 2]\nqueue.map((n) => queue.add(n * 10).len)");
  await tab.expectCells("After", ["1<0", "2<1", "10 added", "20 added"]);
  await tab.expectCells("New list", ["3<0 changed", "4<1 changed"]);
});

scenario("shared records, and a list that holds itself, are pointed out", async (tab) => {
  await tab.open("var a = [{age: 1}, {age: 2}]\nvar b = a.copy()\nb[0].age = 99");
  await expect(tab.notes).toContainText(["The records inside are shared with the old list"]);
  await tab.button("Next step").click();
  await expect(tab.notes).toContainText(["This record is held in 2 places, by a and b"]);
  await tab.open("[nil, nil].fill({n: 0})");
  await expect(tab.notes).toContainText(["A is the same record in 2 places"]);
  await tab.open("var a = [1]\na.add(a)");
  await expect(tab.notes).toHaveText(["This list holds itself."]);
});

scenario("pieces and leaves are linked to where they came from", async (tab) => {
  await tab.open("(1..100).chunk(10)", ghost);
  await tab.choose("chunk");
  await expect(tab.step.locator(".links path")).toHaveCount(100);
  await tab.open("[[1, 2], []].flatten()", ghost);
  await tab.expectCells("New list", ["1<0", "2<0"]);
  await tab.open("[1, 2].fill(0)", ghost);
  await tab.expectCells("From", ["1", "2"]);
});

scenario("a long list has a window on what happened, which can be moved", async (tab) => {
  const marked = (mark) => tab.step.locator(`.cell[data-mark="${mark}"] .cell-text`);
  await tab.open("var n = [...0..1000000]\nn[700000] = -1\nn.index(-1)\nn[500:505]\nn + [-2]");
  await tab.choose("index");
  await expect(marked("found")).toHaveText(["-1"]);
  await expect(marked("found")).toBeInViewport();
  await tab.button("Later in the list").click();
  await expect(tab.step).toContainText("showing 700,050 to 700,149");
  await tab.choose("[]");
  await tab.expectCells(
    "New list",
    [500, 501, 502, 503, 504].map((n) => `${n}<${n}`),
  );
  await tab.choose("+");
  await expect(marked("added")).toHaveText(["-2"]);

  await tab.open("n = 0..999999\nn.fill(0, 500, 503)\nn[700000] = 700002\nn.sort()", ghost);
  await tab.choose("fill");
  await expect(marked("changed")).toHaveText(["0", "0", "0"]);
  await tab.choose("sort");
  await expect(marked("moved")).toHaveText(["700001", "700002"]);
});

scenario("long grids and tables have values, and wide ones fit", async (tab) => {
  await tab.open("(1..200).chunk(2) + [1, 2]", ghost);
  await tab.choose("+");
  const result = tab.step.getByRole("table", { name: "Result" }).locator("td");
  await expect(result).toHaveText(["2", "4", "4", "6", "6", "8", "8", "10", "⋮"]);

  const fields = 'name: "Lapsang Souchong", origin: "Fujian, China", grams: n, price: 12.5';
  const table = `var teas = [...0..120].map((n) => ({${fields}}))`;
  for (const step of ["reverse()", "filter((t) => t.grams % 2 == 0)"]) {
    await tab.open(`${table}\nteas.${step}`);
    await tab.page.getByRole("listbox").press("End");
    const headings = tab.step.locator(".rows").last().getByRole("columnheader");
    await expect(headings).toContainText(["name", "origin", "grams", "price"]);
    const overflow = ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth;
    assert.equal(await tab.step.locator(".drawing").evaluate(overflow), 0);
  }
});

scenario("groups, pairs and the best few are drawn", async (tab) => {
  await tab.open(`from "steep:lists" import groupBy, zip, top, max
    var xs = [3, 8, 5]
    groupBy(xs, (n) => n % 2)
    zip(xs, ["a", "b"])
    top(xs, 2)
    max(xs)`);
  await tab.expectCells("Groups", ["[3, 5]<2", "[8]<1"]);
  await expect(tab.step.locator('.links [data-group="0"]')).toHaveCount(2);
  await tab.choose("zip");
  await tab.expectCells("From", ["3", "8", "5 left out"]);
  await tab.expectCells("With", ['"a"', '"b"']);
  await expect(tab.step.locator(".links path")).toHaveCount(4);
  await tab.choose("top");
  await tab.expectCells("From", ["3 left out", "8", "5"]);
  await tab.choose("max");
  await tab.expectCells("List", ["3", "8 found", "5"]);
});
