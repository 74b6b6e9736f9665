// The packed package, in an empty project, with no settings.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { launchChromium } from "../../scripts/chromium.js";
import { root } from "../../scripts/commands.js";
import { ANSWER, Project, USE } from "./project.js";

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const project = new Project();
const { folder } = project;
const installed = join(folder, "node_modules/steep-lang");

const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

function writeSources(prefix, specifier) {
  const use = `import { run } from "${specifier}"; ${USE}`;
  project.write(`${prefix}worker.js`, `${use} answer.then((text) => postMessage(text));`);
  project.write(
    `${prefix}main.js`,
    `${use}
    const worker = new Worker(new URL("./${prefix}worker.js", import.meta.url), { type: "module" });
    const fromWorker = new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); });
    window.answers = Promise.all([answer, fromWorker]);`,
  );
}

/** Each builds a site from main.js and worker.js, and gives the path of its page. */
const BUNDLERS = {
  "no bundler"() {
    writeSources("plain-", "./node_modules/steep-lang/dist/index.js");
    project.write("plain.html", pageOf("plain-main.js"));
    return "plain.html";
  },
  async esbuild() {
    const entryPoints = ["main.js", "worker.js"];
    const options = { absWorkingDir: folder, entryPoints, bundle: true, format: "esm" };
    assert.deepEqual((await esbuild.build({ ...options, outdir: "esbuild" })).warnings, []);
    project.write("esbuild/index.html", pageOf("main.js"));
    return "esbuild/index.html";
  },
  async Vite() {
    project.write("index.html", pageOf("./main.js"));
    await vite.build({ root: folder, base: "./", logLevel: "error", build: { outDir: "vite" } });
    return "vite/index.html";
  },
  async webpack() {
    const output = { path: join(folder, "webpack"), publicPath: "/webpack/" };
    const stats = await promisify(webpack)({
      context: folder,
      entry: "./main.js",
      mode: "none",
      output,
    });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    project.write("webpack/index.html", pageOf("main.js"));
    return "webpack/index.html";
  },
};

const server = createServer(async (request, response) => {
  const body = await readFile(join(folder, request.url)).catch(() => undefined);
  const type = TYPES[extname(request.url)] ?? "text/plain";
  response.writeHead(body ? 200 : 404, {
    "content-type": type,
    "content-security-policy": `${POLICY}; img-src data:`,
  });
  response.end(body);
});

describe("the packed package", () => {
  let browser;
  before(async () => {
    const [{ filename }] = JSON.parse(
      project.run("npm", "pack", root, "--json", "--ignore-scripts"),
    );
    project.install("--offline", `./${filename}`);
    writeSources("", "steep-lang");
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    server.close();
    project.remove();
  });

  it("brings nothing else with it", () => {
    assert.deepEqual(readdirSync(join(folder, "node_modules")), [
      ".bin",
      ".package-lock.json",
      "steep-lang",
    ]);
    assert.doesNotMatch(
      readFileSync(join(installed, "dist/slim.js"), "utf8"),
      /^import |\brequire\(|\bimport\(|"node:/m,
    );
  });

  it("has a build for Node, and one that needs nothing of it", () => {
    const usesBuffer = (name) => /\bBuffer\./.test(readFileSync(join(installed, name), "utf8"));
    assert.match(import.meta.resolve("steep-lang"), /index\.node\.js$/);
    assert.deepEqual(["dist/index.js", "dist/index.cjs"].filter(usesBuffer), []);
  });

  it("runs under Node, as ESM and as CommonJS", () => {
    assert.deepEqual(project.answers(), [ANSWER, ANSWER]);
  });

  it("has types that a strict project accepts, for browsers or for Node alone", () => {
    const source = `import { createSteep, SteepError, type ListEvent } from "steep-lang";
      export async function first(events: ListEvent[]): Promise<number> {
        using steep = await createSteep({ language: "tea" });
        // @ts-expect-error
        await createSteep({ language: "lua" });
        await createSteep({ language: "tea", wasm: new Uint8Array() });
        const errors: SteepError[] = steep.check("");
        return steep.eval<number>("1") + errors.length + events[0].span.line;
      }`;
    for (const name of ["typed.ts", "typed.cts"]) project.write(name, source);
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const options = ["--noEmit", "--strict", "--module", "node16", "--target", "es2022"];
    const nodeTypes = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
    for (const platform of [[], ["--lib", "es2022", ...nodeTypes]]) {
      const args = [...options, ...platform, "typed.ts", "typed.cts"];
      assert.equal(project.run(process.execPath, tsc, ...args), "");
    }
  });

  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    it(`runs in a page and a worker under a strict policy, with ${name}`, async () => {
      const page = await browser.newPage();
      const complaints = [];
      page.on("console", (message) => complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      await page.goto(`http://127.0.0.1:${server.address().port}/${await bundle()}`);
      assert.deepEqual(
        [await page.evaluate(() => window.answers), complaints],
        [[ANSWER, ANSWER], []],
      );
    });
  }

  it("has an engine of at most 220 kB, gzipped", () => {
    const { length } = gzipSync(readFileSync(join(installed, "dist/steep.wasm")));
    assert.ok(length <= 220_000, `${length} bytes`);
  });
});
