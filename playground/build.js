// Builds the static site into build-site/, from the package in dist/.
// Every script and style sheet is named after its contents, so that a cache can never pair
// one release's page with another's worker.

import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, parse } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { reference } from "steep-lang/reference";
import { minify } from "terser";

const here = fileURLToPath(new URL(".", import.meta.url));
const site = join(here, "../build-site");

/**
 * Terser's choice of short names gzips about 2% smaller than esbuild's. It only renames here.
 * @param {string} path
 */
async function shortenNames(path) {
  const { code = "" } = await minify(await readFile(path, "utf8"), {
    module: true,
    compress: false,
  });
  await writeFile(path, code);
}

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
    splitting: format === "esm",
    target: "es2022",
    // Each entry has a copy of the bridge, and this one has all that the site needs of the other.
    alias: { "steep-lang/slim": "steep-lang/debug/slim" },
    loader: { ".wasm": "copy" },
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    metafile: true,
  });
  // Any others are the parts that it imports, at once or on demand.
  const files = Object.keys(metafile.outputs).map((path) => basename(path));
  const modules = format === "esm" ? files.filter((file) => file.endsWith(".js")) : [];
  for (const file of modules) await shortenNames(join(site, file));
  return files.find((file) => file.startsWith(`${parse(entry).name}-`)) ?? files[0];
}

async function readExamples() {
  const folder = join(here, "examples");
  const files = (await readdir(folder)).filter((file) => !file.startsWith(".")).sort();
  return Promise.all(
    files.map(async (file) => ({ file, text: await readFile(join(folder, file), "utf8") })),
  );
}

/**
 * The only part of the reference that the steps need. The whole would add 20 kB to the first load.
 * @param {"tea" | "ghost"} language
 */
function listMembers(language) {
  return reference[language]
    .filter(({ owner }) => owner === "List" || owner === "steep:lists")
    .map(({ owner, name, doc, counterpart }) => ({ owner, name, doc, counterpart }));
}

/**
 * Gives a page the names that its scripts and styles have in the site.
 * @param {string} file
 * @param {Record<string, string>} names
 */
async function readPage(file, names) {
  const page = await readFile(join(here, file), "utf8");
  return Object.entries(names).reduce((text, [name, built]) => text.replace(name, built), page);
}

/** @param {string} template */
async function buildManual(template) {
  // The writer is TypeScript, which Node 20 cannot run as it is.
  const outfile = join(here, "../build-wasm/write-manual.js");
  const entryPoints = [join(here, "manual/write.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node" });
  const { writeManual } = await import(pathToFileURL(outfile).href);
  await writeManual(join(here, ".."), join(site, "manual"), template);
}

await rm(site, { recursive: true, force: true });
const wasm = await bundle("steep-lang/steep.wasm");
const worker = await bundle("./run/worker.ts", { WASM_FILE: wasm });
const main = await bundle("./main.tsx", {
  WORKER_FILE: worker,
  EXAMPLE_FILES: await readExamples(),
  LIST_MEMBERS: { tea: listMembers("tea"), ghost: listMembers("ghost") },
});
const theme = await bundle("./theme.ts", {}, "iife");
const styles = await bundle("./styles/site.css");

await writeFile(
  join(site, "index.html"),
  await readPage("index.html", { "main.js": main, "theme.js": theme, "site.css": styles }),
);
await buildManual(
  await readPage("manual/page.html", {
    "manual.js": await bundle("./manual/manual.tsx"),
    "theme.js": theme,
    "manual.css": await bundle("./styles/manual.css"),
  }),
);
await copyFile(join(here, "icon.svg"), join(site, "icon.svg"));
