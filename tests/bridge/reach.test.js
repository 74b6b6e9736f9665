// No chain of members leads from an exposed object to what the host did not list.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { launchChromium } from "../../scripts/chromium.js";
import { inOtherRealm } from "./platform.js";
import { LANGUAGES } from "./support.js";
import { walk } from "./walk.js";

class Vault {
  secret = "hidden";
  open() {
    return "hidden";
  }
}

class Base {
  _secret = "hidden";
  get world() {
    return globalThis;
  }
  get maker() {
    return Function;
  }
  me() {
    return this;
  }
  ancestor() {
    return Object.getPrototypeOf(this);
  }
}

class Leaky extends Base {
  vault = new Vault();
  type = Vault;
  method = Object.assign(() => 1, { secret: "hidden" });
  data = { vault: this.vault, list: [this, new Vault()], world: () => globalThis };
  makers = [(async () => {}).constructor];
  // biome-ignore lint/security/noGlobalEval: it is the bait.
  run = eval;
  root = Object.prototype;
  foreign = inOtherRealm("({ secret: 1 })");
  foreignMaker = inOtherRealm("Function");
  foreignWorld = inOtherRealm("globalThis");
  narrow = { shown: 1, secret: "hidden" };
}

const source = (url) => readFileSync(new URL(url), "utf8");

describe("a walk from exposed objects", () => {
  for (const language of LANGUAGES) {
    it(`finds only what was listed, in ${language}`, async () => {
      for (const seed of [1, 2]) {
        const leaky = new Leaky();
        const expose = [
          { type: Base, write: true },
          { object: leaky.narrow, only: ["shown", "constructor"] },
        ];
        const isOpaque = (value) => value instanceof Vault;
        const { reached, faults } = await walk(createSteep, {
          language,
          roots: { leaky },
          expose,
          isOpaque,
          seed,
        });
        assert.deepEqual(faults, []);
        for (const path of [
          "leaky.me()",
          "leaky.data.list[1]",
          "leaky.narrow.shown",
          "leaky.foreign.secret",
        ])
          assert.ok(reached.includes(path), path);
      }
    });
  }

  it("finds only a canvas context's own members, in Chromium", async (test) => {
    const browser = await launchChromium();
    test.after(() => browser.close());
    const page = await browser.newPage();
    const modules = [
      import.meta.resolve("../../dist/index.js"),
      import.meta.resolve("./walk.js"),
    ].map(source);
    const results = await page.evaluate(async (texts) => {
      const load = (text) =>
        import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
      const [steep, walker] = await Promise.all(texts.map(load));
      const expose = [{ type: CanvasRenderingContext2D, write: true }];
      const isOpaque = (value) => value instanceof Node || value instanceof DOMMatrix;
      const results = [];
      for (const language of ["tea", "ghost"]) {
        const ctx = document.createElement("canvas").getContext("2d");
        const found = await walker.walk(steep.createSteep, {
          language,
          roots: { ctx },
          expose,
          isOpaque,
          seed: 3,
        });
        await steep.run('ctx.fillStyle = "#ff8000"\nctx.fillRect(0, 0, 4, 4)', {
          language,
          globals: { ctx },
          expose,
        });
        results.push({ ...found, pixel: [...ctx.getImageData(1, 1, 1, 1).data] });
      }
      return results;
    }, modules);
    for (const { reached, faults, pixel } of results) {
      assert.deepEqual([faults, pixel], [[], [255, 128, 0, 255]]);
      for (const path of ["ctx.canvas", "ctx.lineWidth", "ctx.getTransform()"])
        assert.ok(reached.includes(path), path);
    }
  });
});
