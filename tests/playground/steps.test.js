// What the inspector draws for one step.

import assert from "node:assert/strict";
import { expect, scenario } from "./harness.js";

const ghost = { language: "ghost" };
const rowsOf = (tab, name) => tab.step.getByRole("table", { name }).locator("tbody tr");
const cellsOf = (tab, name) => rowsOf(tab, name).locator("td");

scenario("a change in place marks what was added, removed, changed and moved", async (tab) => {
  await tab.open(
    "var xs = [3, 1, 2]\nxs.sort()\nxs.insert(9, 1)\nxs.delete(2)\nxs[0] = 5\nxs.reverse()",
  );
  await expect(tab.heading).toHaveText("xs.sort()");
  await expect(tab.step).toContainText("Changed in place");
  await tab.expectCells("After", ["1<1 moved", "2<2 moved", "3<0 moved"]);
  await expect(tab.step.locator(".links path")).toHaveCount(3);

  await tab.choose("insert");
  await tab.expectCells("After", ["1<0", "9 added", "2<1 moved", "3<2 moved"]);
  await tab.choose("delete");
  await tab.expectCells("Before", ["1", "9", "2 removed", "3"]);
  await tab.choose("[]=");
  await expect(tab.heading).toHaveText("xs[0] = 5");
  await tab.expectCells("After", ["5 changed", "9<1", "3<2"]);
  await tab.choose("reverse");
  await tab.expectCells("After", ["3<2 moved", "9<1", "5<0 moved"]);
});

scenario("a new list shows where each element came from", async (tab) => {
  const source = `xs = [4, 1, 4]
    xs.filter(function (n) { return n > 2 })
    xs.unique()
    xs.chunk(2).flatten()
    xs.map(function (n) { return n * n })
    xs.indexOf(1)`;
  await tab.open(source, ghost);
  await expect(tab.step).toContainText("Made a new list");
  await tab.expectCells("From", ["4", "1 left out", "4"]);
  await tab.expectCells("New list", ["4<0", "4<2"]);
  await tab.choose("unique");
  await tab.expectCells("From", ["4", "1", "4 left out"]);
  await tab.choose("chunk");
  await tab.expectCells("New list", ["[4, 1]<1", "[4]<2"]);
  await expect(tab.step.locator(".links path")).toHaveCount(3);
  await tab.choose("flatten");
  await tab.expectCells("New list", ["4<0", "1<0", "4<1"]);
  await tab.choose("map");
  await tab.expectCells("New list", ["16<0 changed", "1<1", "16<2 changed"]);
  await tab.choose("indexOf");
  await expect(tab.step).toContainText("Only read");
  await tab.expectCells("List", ["4", "1 found", "4"]);
});

scenario("a search marks equal elements, and not strings that look like them", async (tab) => {
  await tab.open('["1", 1, ""].contains(1)', ghost);
  await tab.expectCells("List", ['"1"', "1 found", '""']);
  await tab.open("2 in [1, 2]");
  await expect(tab.heading).toHaveText("2 in [1, 2]");
  await tab.expectCells("List", ["1", "2 found"]);
});

scenario("nothing is marked as found by a step that found nothing", async (tab) => {
  await tab.open("[0 / 0].contains(0 / 0)");
  await tab.expectCells("List", ["nan"]);
  await tab.open("[null][-1]", ghost);
  await tab.expectCells("List", ["null"]);
  await tab.open("[nil][-1]");
  await tab.expectCells("List", ["nil found"]);
});

scenario("a slice is headed as it is written", async (tab) => {
  const slices = ["xs[1:3]", "xs[1:]", "xs[-1::-1]", "xs[0:3:2]"];
  await tab.open(`var xs = [1, 2, 3]\n${slices.join("\n")}`);
  for (const slice of slices) {
    await expect(tab.heading).toHaveText(slice);
    await tab.page.getByRole("listbox").press("ArrowDown");
  }
});

scenario("one list in two places is pointed out", async (tab) => {
  await tab.open(
    "var xs = [0, 0, 0]\nxs.fill([])\nvar ys = [[1], [2]].copy()\nvar zs = ys\nzs.clear()",
  );
  await expect(tab.step).toContainText("is the same list in 3 places");
  await expect(tab.step.locator(".cell .tag")).toHaveCount(3);
  await tab.choose("copy");
  await expect(tab.step).toContainText(
    "The lists inside are shared with the old list, not copied. AB",
  );
  await tab.choose("clear");
  await expect(tab.step).toContainText("ys and zs are the same list");

  await tab.open("[{tags: [1]}].copy()");
  await expect(rowsOf(tab, "New list").locator(".tag")).toHaveCount(1);
  const heightOf = async (locator) => Math.round((await locator.boundingBox()).height);
  assert.equal(await heightOf(rowsOf(tab, "New list")), await heightOf(tab.step.locator(".links")));
});

scenario("a step gives its callback's calls, its doc and its counterpart", async (tab) => {
  await tab.open("[1, 2, 4].reduce((a, b) => a + b)\n[1].add(2)");
  await expect(tab.step.getByRole("columnheader")).toHaveText(["call", "a", "b", "result"]);
  await expect(cellsOf(tab, "2 calls")).toHaveText(["1", "2", "3", "3", "4", "7"]);
  await expect(tab.step).toContainText("Gives 7");
  await tab.choose("add");
  await expect(tab.step.locator(".doc")).toHaveText(/^\w.+\. In Ghost: push/);
});

scenario("broadcasting lines up the shapes and shows what stretched", async (tab) => {
  await tab.open("a = [[1, 2], [3, 4]] + [10, 20]\nb = 10 - [1, 2]\nc = [1, 2] * [1, 2, 3]", ghost);
  await expect(cellsOf(tab, "Shapes")).toHaveText(["2", "does not fit", "3", "does not fit"]);
  await tab.choose("+");
  await expect(cellsOf(tab, "Shapes")).toHaveText([
    "2",
    "2",
    "",
    "none → 2",
    "2",
    "stretched",
    "2",
    "2",
    "",
  ]);
  await expect(rowsOf(tab, "Right").locator(".repeat")).toHaveText(["10", "20"]);
  await expect(cellsOf(tab, "Result")).toHaveText(["11", "22", "13", "24"]);
  await tab.choose("-");
  await expect(tab.heading).toHaveText("10 - [1, 2]");
  await expect(cellsOf(tab, "Left")).toHaveText(["10", "10"]);
});

scenario("matrices are grids, records are tables, and numbers can be bars", async (tab) => {
  await tab.open(
    '[[1, 2], [3, 4]].reverse()\n[{n: "a", v: 2}, {n: "b", v: 1}].filter((r) => r.v < 2)\n[2, -2, 1].sort()',
  );
  await expect(cellsOf(tab, "After")).toHaveText(["3", "4", "1", "2"]);
  await tab.choose("filter");
  await expect(tab.step.getByRole("table", { name: "From" }).getByRole("columnheader")).toHaveText([
    "n",
    "v",
  ]);
  await expect(cellsOf(tab, "New list")).toHaveText(['"b"', "1"]);

  await tab.choose("sort");
  await tab.page.getByRole("radio", { name: "Bars" }).check();
  const bars = tab.step.getByRole("list", { name: "After" }).locator(".bar");
  const extents = () =>
    bars.evaluateAll((all) => all.map(({ style }) => `${style.bottom} ${style.height}`));
  await expect.poll(extents).toEqual(["0% 50%", "50% 25%", "50% 50%"]);
});

scenario("elements move only for those who want motion", async (tab) => {
  await tab.open("[2, 1].sort()");
  const moved = tab.step.locator("[data-from]").first();
  await expect(moved).toHaveCSS("animation-name", "none");
  await tab.page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(moved).toHaveCSS("animation-name", "arrive");
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
});

scenario("a million-element list is shown through a window at the change", async (tab) => {
  await tab.open("xs = 0..999999\nxs.removeAt(700000)\nxs.reverse()", ghost);
  await tab.choose("reverse");
  await expect(tab.step.locator(".far-origin").first()).toHaveText("from 999998");
  await tab.choose("removeAt");
  await expect(tab.step).toContainText(/1,000,000 items, showing [\d,]+ to 700,/);
  await expect(tab.step.locator('.cell[data-mark="removed"] code')).toHaveText(["700000"]);
  await expect(tab.step.locator('.cell[data-mark="removed"]')).toBeInViewport();
});
