// Usage: node tests/hosts/browser.js firefox|chromium [TEST...]
//
// Runs the bridge's tests in a browser, each file in a page of its own. Build the package first.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import { launchChromium } from "../../scripts/chromium.js";
import { root, stop } from "../../scripts/commands.js";
import { launchFirefox } from "../../scripts/firefox.js";

const BRIDGE = join(root, "tests/bridge");
const STAND_INS = {
  "node:test": "runner.js",
  "node:assert/strict": "assert.js",
  "./platform.js": "platform.js",
};

/** A file that imports any other of Node's modules is about Node, npm or the real disk. */
function isPortable(name) {
  const source = readFileSync(join(BRIDGE, name), "utf8");
  return [...source.matchAll(/from "(node:.*)"/g)].every(([, module]) => module in STAND_INS);
}

async function bundle(name) {
  const standIn = ({ path }) =>
    path in STAND_INS ? { path: join(root, "tests/hosts", STAND_INS[path]) } : undefined;
  const { outputFiles } = await build({
    stdin: { contents: `import "./${name}"; export * from "node:test";`, resolveDir: BRIDGE },
    plugins: [{ name: "stand-ins", setup: (hooks) => hooks.onResolve({ filter: /./ }, standIn) }],
    bundle: true,
    ignoreAnnotations: true, // package.json says that no file has side effects.
    format: "esm",
    write: false,
  });
  return outputFiles[0].contents;
}

const [browserName, ...chosen] = process.argv.slice(2);
const launch = { firefox: launchFirefox, chromium: launchChromium }[browserName];
if (!launch) stop("name a browser: firefox or chromium");
const names = readdirSync(BRIDGE).filter((name) => name.endsWith(".test.js") && isPortable(name));

const served = new Map([
  ["/", ["text/html", "<!doctype html><title>Tests</title><body>"]],
  ["/steep.wasm", ["application/wasm", readFileSync(join(root, "dist/steep.wasm"))]],
]);
const server = createServer((request, response) => {
  const [type, body] = served.get(request.url) ?? ["text/plain"];
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await launch();
try {
  for (const name of chosen.length > 0 ? chosen : names) {
    served.set(`/${name}`, ["text/javascript", await bundle(name)]);
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const results = await page.evaluate(`import("/${name}").then((file) => file.runTests())`);
    await page.close();
    const failures = results.filter(({ error }) => error);
    console.log(`${browserName}, ${name}: ${results.length} tests, ${failures.length} failed`);
    for (const failure of failures) console.log(`  ${failure.name}\n${failure.error}\n`);
    if (failures.length > 0 || results.length === 0) process.exitCode = 1;
  }
} finally {
  await browser.close();
  server.close();
}
