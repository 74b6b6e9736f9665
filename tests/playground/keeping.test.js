// Drafts, links and files.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, fragmentOf, isolatedScenario, SITE_URL, scenario } from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const chooseFile = (tab, name, buffer) =>
  tab.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });

scenario("a draft survives a reload, an example and a link, until it is deleted", async (tab) => {
  await tab.visit();
  await tab.replaceText('print("mine")');
  await tab.name.fill("My draft");
  await tab.page.reload();
  await expect(tab.output).toHaveText("mine");
  assert.equal((await tab.storedDrafts())[0].version, 1);

  await tab.pick("Ghost examples", "Broadcasting");
  await tab.visit(fragmentOf({ source: 'print("theirs")' }));
  await expect(tab.output).toHaveText("theirs");
  await tab.replaceText('print("edited")');
  await expect(tab.page).toHaveURL(SITE_URL);
  await tab.page.reload();
  await expect(tab.output).toHaveText("edited");
  await tab.pick("Drafts", "My draft");
  await expect(tab.output).toHaveText("mine");

  await tab.button("Examples and drafts").click();
  await tab.button("Delete My draft").click();
  await tab.expectStored(['print("edited")']);
});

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
    await other.button("Show the whole run").click();
    await expect(other.output).toHaveText("é [é, 緑茶, 🍵]");
    await expect(other.heading).toHaveText("xs.reverse()");
  },
);

isolatedScenario("the whole run can be asked for before it has ended", {}, async (tab, openTab) => {
  await tab.open("print([1, 2].reverse())");
  await tab.choose("reverse");
  const link = await tab.share();

  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await tab.page.context().route("**/steep-*.wasm", async (route) => {
    await released;
    await route.continue();
  });
  const other = await openTab();
  await other.page.goto(link, { waitUntil: "commit" });
  await other.button("Show the whole run").click();
  release();
  await other.settled();
  await expect(other.output).toHaveText("[2, 1]");
});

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

scenario("files open as people save them", async (tab) => {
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

async function download(tab) {
  const downloading = tab.page.waitForEvent("download");
  await tab.button("Download").click();
  const file = await downloading;
  return [file.suggestedFilename(), await readFile(await file.path(), "utf8")];
}

scenario("a file comes back with its name, line ends and byte order mark", async (tab) => {
  await tab.visit();
  for (const [name, text] of [
    ["a.tea.tea", "print(1)\rprint(2)"],
    ["Mixed up.TEA", "1\n2\r\n3\r4\n"],
    ["win.ghost", "\ufeffx = 1\r\ny = 2\r\n"],
  ]) {
    await chooseFile(tab, name, Buffer.from(text));
    await expect(tab.name).toHaveValue(name.replace(/\.\w+$/, ""));
    await tab.page.reload();
    assert.deepEqual(await download(tab), [name, text]);
  }
  await tab.editor.press("ControlOrMeta+End");
  await tab.page.keyboard.type("z = 3\n");
  await tab.name.fill("lose");
  assert.deepEqual(await download(tab), ["lose.ghost", "\ufeffx = 1\r\ny = 2\r\nz = 3\r\n"]);

  await tab.open("1", { name: "a.tea" });
  assert.deepEqual(await download(tab), ["a.tea", "1"]);
});

const VERSION_1 = JSON.parse(await readFile(new URL("version-1.json", import.meta.url), "utf8"));

scenario("a draft, preferences and a link of version 1 open whole", async (tab) => {
  const { script, storage, link } = VERSION_1;
  async function expectWhole() {
    await tab.expectText(script.source);
    await expect(tab.name).toHaveValue(script.name);
    await expect(tab.input).toHaveValue(script.stdin);
    await expect(tab.page.getByRole("radio", { name: "Ghost" })).toBeChecked();
  }
  await tab.visit(link);
  await expectWhole();
  await expect(tab.heading).toHaveText("xs.reverse()");

  await tab.page.evaluate((records) => void Object.assign(localStorage, records), storage);
  await tab.page.goto("about:blank");
  await tab.visit();
  await expectWhole();
  await expect(tab.page.getByRole("checkbox", { name: "Live" })).not.toBeChecked();
  await expect(tab.page.locator("html")).toHaveCSS("color-scheme", "dark");
  assert.deepEqual(await tab.page.evaluate(() => ({ ...localStorage })), storage);

  await tab.replaceText("1");
  await tab.expectStored(["1"]);
});

scenario("a link opens with the punctuation of a sentence after it", async (tab) => {
  await tab.visit("#v1.");
  await expect(tab.notice).toContainText("cut off");
  await tab.pick("Tea examples", "Searching");
  await expect(tab.notice).toBeHidden();
  for (const [index, mark] of [".", ",", ")", ").", ">"].entries()) {
    await tab.visit(fragmentOf({ source: `print(${index})` }) + mark);
    await expect(tab.output).toHaveText(`${index}`);
  }
});

scenario("a link names the chosen operation, even before the text has been run", async (tab) => {
  await tab.open("var xs = [2, 1]\nfor i in 0..3 { xs.add(i) }\nxs.sort()", { step: 2 });
  await expect(tab.heading).toHaveText("xs.add(i)");
  await expect(tab.step).toContainText("time 2 of 3");
  await tab.turnLiveOff();
  await tab.page.reload();
  const passedOn = await tab.share();
  await tab.button("Close").click();

  await tab.button("Run").click();
  await expect(tab.step).toContainText("time 2 of 3");
  await tab.replaceText("[7].add(8)\nvar xs = [2, 1]\nfor i in 0..3 { xs.add(i) }\nxs.reverse()");
  await tab.choose("add");
  const edited = await tab.share();

  for (const [link, pass] of [
    [passedOn, "time 2 of 3"],
    [edited, "time 3 of 3"],
  ]) {
    await tab.page.goto("about:blank");
    await tab.page.goto(link);
    await tab.button("Run").click();
    await expect(tab.heading).toHaveText("xs.add(i)");
    await expect(tab.step).toContainText(pass);
  }
});

scenario("a double click opens a dialog, and a click outside closes it", async (tab) => {
  await tab.visit();
  for (const name of ["Share", "Examples and drafts"]) {
    await tab.button(name).dblclick({ delay: 100 });
    await expect(tab.page.getByRole("dialog", { name })).toBeVisible();
    await tab.page.mouse.click(5, 500);
    await expect(tab.page.getByRole("dialog")).toBeHidden();
  }
});
