// Drives the built site in Chromium. It is served from a sub-folder, and every test also fails on
// a console error or on a request that leaves that folder.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { expect as impatient } from "playwright/test";
import { serveSite } from "../../playground/server.js";
import { launchChromium } from "../../scripts/chromium.js";

/** Only a failure ever waits this long. */
const PATIENCE_MS = 60_000;

export const expect = impatient.configure({ timeout: PATIENCE_MS });

const { url, server } = await serveSite({ folder: "/some/folder/" });
const browser = await launchChromium();

export const SITE_URL = url;

/** A share link's fragment, written by other code than the page's own. */
export function fragmentOf(fields) {
  const json = JSON.stringify({ name: "Test", language: "tea", stdin: "", ...fields });
  return `#v1.${deflateSync(json).toString("base64url")}`;
}

/** One browser tab with the playground in it. */
class Tab {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Script", exact: true });
    this.output = page.getByRole("region", { name: "Printed text" });
    this.problem = page.locator(".console .problem");
    this.notice = page.getByRole("alert");
    this.name = page.getByRole("textbox", { name: "Name of the script" });
    this.input = page.getByRole("textbox", { name: "Standard input" });
    this.drafts = page.getByRole("region", { name: "Drafts" });
    this.completions = page.locator(".cm-completionLabel");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.step = page.getByRole("article");
    this.heading = this.step.getByRole("heading");
    this.steps = page.getByRole("listbox", { name: "Steps" }).getByRole("option");
    this.memory = page.getByRole("region", { name: "Frames and objects" });
    this.notes = this.step.locator(".note");
    this.position = page.locator(".position");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async settled() {
    await expect(this.inspector).toHaveAttribute("aria-busy", "false");
  }

  async visit(fragment = "") {
    await this.page.goto(SITE_URL + fragment);
    await this.settled();
  }

  /** Opens `source` by a link, and waits for its run. */
  async open(source, fields = {}) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.visit(fragmentOf({ source, ...fields }));
  }

  async replaceText(source) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  /** The editor's text, for a script short enough to be drawn whole. */
  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async expectText(expected) {
    await expect.poll(() => this.text()).toBe(expected);
  }

  storedDrafts() {
    return this.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("steep:draft:"))
        .map(([, json]) => JSON.parse(json)),
    );
  }

  async expectStored(sources) {
    const read = async () => (await this.storedDrafts()).map(({ source }) => source).sort();
    await expect.poll(read).toEqual(sources);
  }

  async turnLiveOff() {
    await this.page.getByRole("checkbox", { name: "Live" }).uncheck();
  }

  /** Opens the Share dialog, and gives its link. */
  async share() {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  async showTab(name) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Opens an example or a draft, from the section of the library called `section`. */
  async pick(section, name) {
    await this.button("Examples and drafts").click();
    await this.page.getByRole("region", { name: section }).getByText(name, { exact: true }).click();
    await this.settled();
  }

  /** Chooses the last listed step of the operation `op`. */
  async choose(op) {
    await this.steps
      .filter({ has: this.page.getByText(op, { exact: true }) })
      .last()
      .click();
    await this.settled();
  }

  /** Chooses a step by its number in the timeline. */
  async scrubTo(number) {
    await this.page.getByRole("slider", { name: "Step" }).fill(String(number));
    await this.settled();
  }

  async showStatements() {
    await this.page.getByRole("radio", { name: "Statements" }).check();
    await this.settled();
  }

  /** What stands beside a line of the script. */
  async expectResult(line, text) {
    const read = () =>
      this.page
        .locator(".cm-line")
        .nth(line - 1)
        .getAttribute("data-result");
    await expect.poll(read).toBe(text);
  }

  /** The cells of a drawn row, each as `text`, then `<origin` and ` mark` if it has them. */
  async expectCells(caption, expected) {
    const cells = this.step.getByRole("list", { name: caption }).getByRole("listitem");
    const read = () =>
      cells.evaluateAll((all) =>
        all.map((cell) => {
          const { from, mark } = cell.dataset;
          const text = cell.querySelector(".cell-text").textContent;
          return text + (from ? `<${from}` : "") + (mark ? ` ${mark}` : "");
        }),
      );
    await expect.poll(read).toEqual(expected);
  }
}

/** A browser profile with one tab open, and a record of the faults seen in it. */
async function openProfile(options) {
  const viewport = { width: 1280, height: 900 };
  const context = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (thrown) => faults.push(thrown.error().stack));
  context.on("request", (request) => {
    if (!request.url().startsWith(SITE_URL)) faults.push(`requested ${request.url()}`);
  });
  const openTab = async (page) => new Tab(page ?? (await context.newPage()));
  return { context, faults, openTab, tab: await openTab() };
}

async function play(body, { tab, openTab, faults }) {
  await body(tab, openTab, faults);
  assert.deepEqual(faults, []);
}

/** A new profile costs more than most scenarios do, so they take turns in one. */
let shared;

/** Runs `body(tab)` in a blank tab with empty storage. */
export function scenario(name, body) {
  test(name, async (t) => {
    shared ??= await openProfile();
    const { tab, faults } = shared;
    t.after(async () => {
      await tab.page.evaluate(() => localStorage.clear());
      await tab.page.goto("about:blank");
      faults.length = 0;
    });
    await play(body, shared);
  });
}

/** Runs `body(tab, openTab, faults)` in a profile of its own, which it may change as it likes. */
export function isolatedScenario(name, options, body) {
  test(name, async (t) => {
    const profile = await openProfile(options);
    t.after(() => profile.context.close());
    await play(body, profile);
  });
}

after(async () => {
  await browser.close();
  server.close();
});
