// Builds the static site into build-site/, from the package in dist/.
// Every file but the page and its icon is named after its contents, so that a cache can never pair
// one release's page with another's worker.

import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const site = join(here, "../build-site");

/**
 * Bundles one entry point and gives the name of the file that it became.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 * @param {import("esbuild").Format} format
 */
async function bundle(entry, constants = {}, format = "esm") {
  const { metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    entryNames: "[name]-[hash]",
    outdir: site,
    bundle: true,
    minify: true,
    format,
    target: "es2022",
    loader: { ".wasm": "copy" },
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    metafile: true,
  });
  return basename(Object.keys(metafile.outputs)[0]);
}

async function readExamples() {
  const folder = join(here, "examples");
  const files = (await readdir(folder)).filter((file) => !file.startsWith(".")).sort();
  return Promise.all(
    files.map(async (file) => ({ file, text: await readFile(join(folder, file), "utf8") })),
  );
}

await rm(site, { recursive: true, force: true });
const wasm = await bundle("steep-lang/steep.wasm");
const worker = await bundle("./run/worker.ts", { WASM_FILE: wasm });
const main = await bundle("./main.tsx", {
  WORKER_FILE: worker,
  EXAMPLE_FILES: await readExamples(),
});
const theme = await bundle("./theme.ts", {}, "iife");
const styles = await bundle("./styles/site.css");

const page = await readFile(join(here, "index.html"), "utf8");
await writeFile(
  join(site, "index.html"),
  page.replace("main.js", main).replace("theme.js", theme).replace("site.css", styles),
);
await copyFile(join(here, "icon.svg"), join(site, "icon.svg"));
