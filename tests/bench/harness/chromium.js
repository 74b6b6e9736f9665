// The embedded interpreters in Chromium. Each run gets a new context, and so a new process.
import { builtinModules } from "node:module";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { build } from "esbuild";
import { launchChromium } from "../../../scripts/chromium.js";
import { root } from "../../../scripts/commands.js";
import { ENGINES } from "./embedded.js";

// The browser goes on starting and ending processes for a while, which would share the cores.
const SETTLING_MS = 1000;

const fromPackage = (path) => ({ path: join(root, "node_modules", path) });

async function bundle() {
  const { outputFiles } = await build({
    entryPoints: [join(root, "tests/bench/harness/embedded.js")],
    bundle: true,
    format: "esm",
    write: false,
    // The peers name Node's modules in branches that a browser never takes.
    external: [...builtinModules, "node:*"],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

export async function chromiumPlatform({ warm }) {
  const files = {
    "/": { contentType: "text/html", body: "<!doctype html><title>Benchmark</title>" },
    "/embedded.js": { contentType: "text/javascript", body: await bundle() },
    "/glue.wasm": fromPackage("wasmoon/dist/glue.wasm"),
    "/emscripten-module.wasm": fromPackage(
      "@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm",
    ),
  };
  const browser = await launchChromium();

  async function run({ name }, source) {
    const page = await browser.newPage();
    try {
      // Every request is answered from here, so the page needs no server.
      await page.route("**", (route) =>
        route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 404 }),
      );
      await page.goto("http://localhost/");
      await setTimeout(SETTLING_MS);
      return await page.evaluate(
        async (request) => (await import("/embedded.js")).timeProgram(...request),
        [name, source, warm],
      );
    } finally {
      await page.close();
    }
  }

  const title = `wasm in Chromium ${browser.version()}`;
  return { title, rounds: 1, engines: ENGINES, run, close: () => browser.close() };
}
