// Finding drafts, several tabs, and storage that fails.

import assert from "node:assert/strict";
import { expect, isolatedScenario, scenario } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 } };

function fillStorage() {
  for (let size = 1 << 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem(`filler ${size}`, "x".repeat(size));
    } catch {}
  }
}

function removeFiller() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("filler")) localStorage.removeItem(key);
  }
}

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
}

/** Runs `body(first, second)` with the draft "Shared" open in both. */
function twoTabs(name, body) {
  isolatedScenario(name, {}, async (first, openTab) => {
    await first.open("", { name: "Shared" });
    await first.replaceText("print(1)");
    const second = await openTab();
    await second.visit();
    await second.expectText("print(1)");
    await body(first, second);
  });
}

twoTabs("an idle tab follows the other, and makes no copy", async (first, second) => {
  await second.replaceText("print(2)");
  await expect(first.output).toHaveText("2");
  await first.editor.press("End");
  await first.page.keyboard.type(" // both");
  await second.expectText("print(2) // both");
  await second.expectStored(["print(2) // both"]);
});

twoTabs("an open list follows, and a deletion can be undone", async (first, second) => {
  await second.button("Examples and drafts").click();
  await first.name.fill("Renamed");
  await first.replaceText("print(3)");
  await expect(second.drafts).toContainText(/Renamed.*print\(3\)/);
  await second.button("Delete Renamed").click();
  await expect(first.notice).toContainText("deleted in another tab");
  await first.expectStored([]);

  await second.button("Undo deleting Renamed").click();
  await expect(first.notice).toBeHidden();
  await second.expectText("print(3)");
  await first.expectStored(["print(3)"]);
});

twoTabs("two real edits are both kept, and the copy is announced", async (first, second) => {
  await first.page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await first.replaceText("print(4)");
  await second.replaceText("print(5)");
  await expect(first.name).toHaveValue("Shared (copy)");
  await first.page.evaluate(() => {
    Storage.prototype.setItem = window.setItem;
  });
  await first.page.keyboard.type(" ");
  await expect(first.notice).toContainText("Both are kept");
  await first.expectStored(["print(4) ", "print(5)"]);
});

isolatedScenario(
  "while storage is full the page says so, until it has saved",
  PHONE,
  async (tab) => {
    await tab.visit();
    await tab.page.evaluate(fillStorage);
    await tab.replaceText("print([5])");
    await expect(tab.output).toHaveText("[5]");
    await tab.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(tab.notice).toBeInViewport();
    await expect(tab.notice).toContainText("Not saved");

    const asking = tab.page.waitForEvent("dialog");
    await tab.page.close({ runBeforeUnload: true });
    const question = await asking;
    assert.equal(question.type(), "beforeunload");
    await question.dismiss();

    await tab.page.evaluate(removeFiller);
    await tab.expectStored(["print([5])"]);
    await expect(tab.notice).toBeHidden();
  },
);

for (const [state, breakStorage] of Object.entries({ blocked: blockStorage, full: fillStorage })) {
  isolatedScenario(`with ${state} storage, drafts last as long as the tab`, {}, async (tab) => {
    await tab.page.addInitScript(breakStorage);
    await tab.visit();
    await tab.replaceText("print(5)");
    await tab.pick("Tea examples", "Searching");
    await expect(tab.notice).toContainText("storage is full or blocked");
    await tab.pick("Drafts", "A quick tour");
    await expect(tab.output).toHaveText("5");
  });
}

isolatedScenario("drafts come first, and can be told apart and searched", PHONE, async (tab) => {
  await tab.visit();
  for (const word of ["oolong", "sencha", "assam"]) {
    await tab.pick("Tea examples", "A quick tour");
    await tab.replaceText(`print("${word}")`);
  }
  await tab.button("Examples and drafts").click();
  const names = tab.drafts.locator("strong");
  await expect(names).toHaveText([
    "New script",
    "A quick tour 3",
    "A quick tour 2",
    "A quick tour",
  ]);
  await expect(names.last()).toBeInViewport();
  await expect(tab.drafts.getByRole("button", { name: "New script" })).toBeFocused();
  await expect(tab.drafts.locator("[aria-current=true]")).toContainText("assam");
  await tab.page.getByRole("searchbox").fill("SENCHA");
  await expect(names).toHaveText(["New script", "A quick tour 2"]);
});

scenario("a nameless draft is deleted and brought back by keyboard", async (tab) => {
  await tab.visit();
  await tab.name.fill("");
  await tab.button("Examples and drafts").click();
  await tab.button("Delete Untitled").press("Enter");
  await expect(tab.button("Undo deleting Untitled")).toBeFocused();
  await tab.expectStored([]);
  await tab.page.keyboard.press("Enter");
  await expect(tab.button("Delete Untitled")).toBeFocused();
  assert.equal((await tab.storedDrafts()).length, 1);
});

scenario("a new script is still blank after a reload", async (tab) => {
  await tab.visit();
  await tab.replaceText("print(1)");
  await tab.pick("Drafts", "New script");
  await tab.page.getByRole("radio", { name: "Ghost" }).check();
  await tab.page.reload();
  await expect(tab.editor).toContainText("Write a script");
  await expect(tab.page.getByRole("radio", { name: "Ghost" })).toBeChecked();
  await tab.expectStored(["print(1)"]);
});

scenario("an example with no twin comes back with its language", async (tab) => {
  await tab.visit();
  await tab.pick("Ghost examples", "Broadcasting");
  await tab.page.getByRole("radio", { name: "Tea" }).check();
  await tab.page.getByRole("radio", { name: "Ghost" }).check();
  await expect(tab.name).toHaveValue("Broadcasting");
});
