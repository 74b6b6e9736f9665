// The main flows in each browser engine: node --test tests/playground/browsers.js
//
// Not named *.test.js, because `npm test` needs only Chromium; .ci/run installs the others. Each has
// another driver, so the flows use only what all three do: real keys, real clicks and a script.

import { after, before, describe, it } from "node:test";
import { expect as impatient } from "playwright/test";
import { serveSite } from "../../playground/server.js";
import { launchChromium } from "../../scripts/chromium.js";
import { launchFirefox } from "../../scripts/firefox.js";
import { launchWebKit } from "../../scripts/webkit.js";

const expect = impatient.configure({ timeout: 60_000 });
const SIZE = { width: 1280, height: 800 };

/** Playwright and Puppeteer agree on this much. */
async function drivePage(browser, resize) {
  const page = await browser.newPage();
  await page[resize](SIZE);
  return {
    visit: (url) => page.goto(url),
    click: (selector) => page.click(selector),
    type: (text) => page.keyboard.type(text),
    evaluate: (code, argument) => page.evaluate(code, argument),
    close: () => browser.close(),
  };
}

async function driveWebKit() {
  const ENTER = "\ue007";
  const { send, close } = await launchWebKit();
  await send("window/rect", SIZE);
  const press = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  return {
    visit: (url) => send("url", { url }),
    async click(value) {
      const [element] = Object.values(await send("element", { using: "css selector", value }));
      await send(`element/${element}/click`);
    },
    type(text) {
      const actions = [...text.replaceAll("\n", ENTER)].flatMap(press);
      return send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    evaluate: (code, argument) =>
      send("execute/sync", { script: `return (${code})(...arguments)`, args: [argument] }),
    close,
  };
}

const DRIVERS = {
  Chromium: async () => drivePage(await launchChromium(), "setViewportSize"),
  Firefox: async () => drivePage(await launchFirefox(), "setViewport"),
  WebKit: driveWebKit,
};

const TO_OPEN_LIST = "var xs = [3, 1, 2]\nvar n = 4\nif true {\n  xs.add(n)\n  n += n";
const REST = "\n}\nxs.sort()\nprint(xs, n)";

const { url, server } = await serveSite();
after(() => server.close());

for (const [name, launch] of Object.entries(DRIVERS)) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser?.close());

    const read = (selector) =>
      browser.evaluate(
        (wanted) =>
          Array.from(document.querySelectorAll(wanted), (found) =>
            found.matches("input") ? found.value : found.textContent,
          ).join("\n"),
        selector,
      );
    const eventually = (selector) => expect.poll(() => read(selector));

    async function load(address) {
      await browser.visit("about:blank");
      await browser.visit(address);
      await eventually(".run-time").toContain("Ran in");
    }

    async function startNewScript() {
      await browser.click(".toolbar > button:has(.icon-library)");
      await eventually("dialog").toContain("New script");
      await browser.click('[aria-label="Drafts"] .card');
      await eventually(".cm-placeholder").toContain("Write a script");
      await browser.click(".cm-content");
    }

    it("types a program key by key, and runs it", async () => {
      await load(url);
      await startNewScript();
      await browser.type(TO_OPEN_LIST);
      await eventually(".cm-completionLabel").toContain("new");
      await browser.type(REST);
      await eventually(".cm-line").toBe(TO_OPEN_LIST + REST);
      await eventually(".output").toBe("[1, 2, 3, 4]\t8");
    });

    it("has saved it for the next visit", async () => {
      await load(url);
      await eventually(".cm-line").toBe(TO_OPEN_LIST + REST);
      await eventually(".script-status").toBe("Saved");
    });

    it("inspects its steps and variables", async () => {
      await eventually(".step h2").toBe("xs.add(n)");
      await browser.click('[aria-label="Next step"]');
      await eventually(".step h2").toBe("xs.sort()");
      await browser.click('.inspector [role="tab"]:nth-child(2)');
      await eventually(".variables .name").toBe("xs\nn");
    });

    it("shares it, with the chosen step", async () => {
      await browser.click(".toolbar > button:has(.icon-share)");
      await eventually(".share input").toContain("#v1.");
      await load(await read(".share input"));
      await eventually(".script-status").toBe("From a link");
      await eventually(".step h2").toBe("xs.sort()");
    });

    it("stops an endless loop, on its line", async () => {
      await startNewScript();
      await browser.type('print("on")\nwhile true { }');
      await eventually(".output, .run-time").toBe("Running…\non");
      await browser.click("button.stop");
      await eventually(".console .problem").toMatch(/^Line 2 Stopped\s*$/);
    });
  });
}
