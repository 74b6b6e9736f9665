// The embedded interpreters in browsers. Each run gets a new process, which has compiled nothing.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { builtinModules } from "node:module";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { build } from "esbuild";
import { launchChromium } from "../../../scripts/chromium.js";
import { root } from "../../../scripts/commands.js";
import { launchFirefox } from "../../../scripts/firefox.js";
import { launchWebKit } from "../../../scripts/webkit.js";
import { ENGINES } from "./embedded.js";

// The browser goes on starting and ending processes for a while, which would share the cores.
const SETTLING_MS = 1000;

// Browsers give their finest clock only to a page that is isolated from other origins.
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const wasmFile = (path) => ({
  type: "application/wasm",
  body: readFileSync(join(root, "node_modules", path)),
});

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

async function serve() {
  const files = {
    "/": { type: "text/html", body: "<!doctype html><title>Benchmark</title>" },
    "/embedded.js": { type: "text/javascript", body: await bundle() },
    "/glue.wasm": wasmFile("wasmoon/dist/glue.wasm"),
    "/emscripten-module.wasm": wasmFile(
      "@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm",
    ),
  };
  const server = createServer(({ url }, response) => {
    const file = files[url];
    if (file) response.writeHead(200, { "Content-Type": file.type, ...ISOLATION }).end(file.body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.unref();
}

// Each browser has a `name`, an `open` that gives a page in a new process, and a `close`.

async function chromium() {
  const browser = await launchChromium();
  return {
    name: `Chromium ${browser.version()}`,
    open: () => browser.newPage(),
    close: () => browser.close(),
  };
}

async function firefox() {
  const browser = await launchFirefox();
  async function open() {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    return {
      goto: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      close: () => context.close(),
    };
  }
  const version = (await browser.version()).split("/").at(-1);
  return { name: `Firefox ${version}`, open, close: () => browser.close() };
}

function webkit() {
  async function open() {
    const { send, close } = await launchWebKit();
    await send("timeouts", { script: 600_000 });
    return {
      goto: (url) => send("url", { url }),
      evaluate: (expression) => send("execute/sync", { script: `return ${expression}`, args: [] }),
      close,
    };
  }
  return { name: "WebKit", open, close() {} };
}

const platformOf =
  (launch) =>
  async ({ warm }) => {
    const server = await serve();
    const browser = await launch();

    async function run({ name }, source) {
      const page = await browser.open();
      try {
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        await setTimeout(SETTLING_MS);
        const request = JSON.stringify([name, source, Boolean(warm)]);
        return await page.evaluate(
          `import("/embedded.js").then(({ timeProgram }) => timeProgram(...${request}))`,
        );
      } finally {
        await page.close();
      }
    }

    async function close() {
      await browser.close();
      server.close();
    }
    return { title: `wasm in ${browser.name}`, rounds: 1, engines: ENGINES, run, close };
  };

export const BROWSER_PLATFORMS = {
  chromium: platformOf(chromium),
  firefox: platformOf(firefox),
  webkit: platformOf(webkit),
};
