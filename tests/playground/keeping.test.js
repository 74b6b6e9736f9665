// Drafts, links and files.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, fragmentOf, isolatedScenario, SITE_URL, scenario } from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const storedDrafts = (tab) =>
  tab.page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("steep:draft:"))
      .map(([, json]) => JSON.parse(json)),
  );
const storedSources = async (tab) => (await storedDrafts(tab)).map(({ source }) => source).sort();

const chooseFile = (tab, name, buffer) =>
  tab.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });

scenario("a draft survives a reload, an example and a link, until it is deleted", async (tab) => {
  await tab.visit();
  await tab.replaceText('print("mine")');
  await tab.page.getByRole("textbox", { name: "Name of the script" }).fill("My draft");
  await tab.page.reload();
  await expect(tab.output).toHaveText("mine");
  assert.equal((await storedDrafts(tab))[0].version, 1);

  await tab.pick("Ghost examples", "Broadcasting");
  await tab.visit(fragmentOf({ source: 'print("theirs")' }));
  await expect(tab.output).toHaveText("theirs");
  await tab.replaceText('print("edited")');
  await expect(tab.page).toHaveURL(SITE_URL);
  await tab.page.reload();
  await expect(tab.output).toHaveText("edited");
  await tab.pick("Drafts", "My draft");
  await expect(tab.output).toHaveText("mine");

  tab.page.once("dialog", (question) => question.accept());
  await tab.button("Examples and drafts").click();
  await tab.button("Delete My draft").click();
  await expect.poll(() => storedSources(tab)).toEqual(['print("edited")']);
});

isolatedScenario("two tabs on one draft both keep their text", {}, async (first, openTab) => {
  await first.visit();
  await first.replaceText("print(1)");
  const second = await openTab();
  await second.visit();
  await expect(second.output).toHaveText("1");
  await second.replaceText("print(2)");
  await expect.poll(() => storedSources(second)).toEqual(["print(1)", "print(2)"]);

  await first.page.reload();
  await expect(first.output).toHaveText("1");
  await first.replaceText("print(3)");
  await second.page.reload();
  await expect(second.output).toHaveText("2");
  await expect.poll(() => storedSources(second)).toEqual(["print(2)", "print(3)"]);
});

const BROKEN_STORAGE = {
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  },
  full: () => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  isolatedScenario(
    `with ${state} storage the page says so, and keeps drafts while it lasts`,
    {},
    async (tab) => {
      await tab.page.addInitScript(breakStorage);
      await tab.visit();
      await tab.replaceText("print(5)");
      await expect(tab.notice).toContainText("storage is full or blocked");
      await tab.pick("Tea examples", "Searching");
      await tab.pick("Drafts", "A quick tour");
      await expect(tab.output).toHaveText("5");
    },
  );
}

isolatedScenario(
  "records that are damaged or from another version are left alone",
  {},
  async (tab) => {
    const records = {
      "steep:draft:a": "{",
      "steep:draft:b": '{"version":2}',
      "steep:draft:c": '{"version":1}',
    };
    await tab.page.addInitScript((all) => Object.assign(localStorage, all), records);
    await tab.visit();
    await expect(tab.editor).toContainText("A quick tour");
    assert.deepEqual(await tab.page.evaluate(() => ({ ...localStorage })), records);
  },
);

isolatedScenario(
  "a shared link restores the code, language, input and step",
  CLIPBOARD,
  async (tab, openTab) => {
    const source = 'xs = ["🍵", "緑茶"]\nxs.push(console.read())\nconsole.log(xs.reverse())';
    await tab.open(source, { language: "ghost", stdin: "é" });
    await tab.choose("reverse");
    await tab.button("Share").click();
    await tab.button("Copy").click();
    await expect(tab.page.getByRole("dialog")).toContainText("Copied");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, /\/#v1\.[\w-]+$/);

    const other = await openTab();
    await other.page.goto(link);
    await expect(other.output).toHaveText("[é, 緑茶, 🍵]");
    await expect(other.heading).toHaveText("xs.reverse()");
  },
);

scenario("a link that cannot be opened says why", async (tab) => {
  const whole = fragmentOf({ source: "print(1)" });
  const noise = randomBytes(90_000).toString("base64");
  const links = [
    [whole.slice(0, -2), "cut off"],
    [whole.slice(0, 20), "cut off"],
    ["#v1", "cut off"],
    [fragmentOf({ source: 1 }), "damaged"],
    [whole.replace("v1", "v2"), "version 2"],
    [fragmentOf({ source: noise }), "too large"],
    [fragmentOf({ source: " ".repeat(20_000_000) }), "too large"],
  ];
  for (const [fragment, reason] of links) {
    await tab.visit(fragment);
    await expect(tab.notice).toContainText(reason);
    await expect(tab.editor).toContainText("A quick tour");
    await tab.button("Dismiss").click();
  }

  await chooseFile(tab, "noise.tea", Buffer.from(`// ${noise}`));
  await expect(tab.output).toHaveText("Nothing was printed.");
  await tab.button("Share").click();
  await expect(tab.notice).toContainText("too large to share");
});

scenario("files open as people save them, and download again", async (tab) => {
  await tab.visit();
  await chooseFile(tab, "notes.txt", Buffer.from("1"));
  await expect(tab.notice).toContainText("notes.txt was not opened");
  await chooseFile(
    tab,
    "Thé vert.GHOST",
    Buffer.from('\ufeffxs = ["é"]\r\nconsole.log(xs.reverse())'),
  );
  await expect(tab.output).toHaveText("[é]");
  await expect(tab.page.locator(".step-span").first()).toContainText("xs.");
  await expect(tab.notice).toBeHidden();

  const downloading = tab.page.waitForEvent("download");
  await tab.button("Download").click();
  const download = await downloading;
  assert.match(download.suggestedFilename(), /vert\.gs$/);
  assert.equal(
    await readFile(await download.path(), "utf8"),
    'xs = ["é"]\nconsole.log(xs.reverse())',
  );

  const refused = [
    ["wide.tea", Buffer.from("\ufeffprint(1)", "utf16le"), "UTF-16"],
    ["notes.txt", Buffer.from("print(1)"), ".tea, .gs, .ghost"],
    ["huge.tea", Buffer.alloc(1_000_001, " "), "over 1,000,000 bytes"],
  ];
  for (const [name, bytes, reason] of refused) {
    await chooseFile(tab, name, bytes);
    await expect(tab.notice).toContainText(reason);
  }
  await expect(tab.output).toHaveText("[é]");
});
