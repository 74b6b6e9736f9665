// Makes dist/ from this folder and build-wasm/steep.wasm. `node scripts/build.js package` runs it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { generate } from "../scripts/generate.js";
import { grammarFiles } from "../scripts/grammars.js";

const WASM = "build-wasm/steep.wasm";
const DECLARATIONS = "build-wasm/types";
const ENTRIES = ["index", "slim", "reference", "codemirror", "debug", "debug-slim"];
/** The files that the public types come from. */
const PUBLIC = [...ENTRIES, "debug-types", "public", "services-types", "types", "error", "ref"];
/** @type {{ format: "esm" | "cjs", code: string, types: string }[]} */
const FORMATS = [
  { format: "esm", code: ".js", types: ".d.ts" },
  { format: "cjs", code: ".cjs", types: ".d.cts" },
];

generate();
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "-p", "web", "--outDir", DECLARATIONS],
  {
    stdio: ["ignore", 2, 2],
  },
);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync(WASM, "dist/steep.wasm");
for (const [name, text] of grammarFiles()) writeFileSync(`dist/${name}`, text);

/**
 * @param {string[]} names
 * @param {"esm" | "cjs"} format
 * @param {string} ending
 * @param {boolean} isForNode
 */
const bundle = (names, format, ending, isForNode) =>
  build({
    entryPoints: names.map((name) => `web/${name}.ts`),
    outdir: "dist",
    outExtension: { ".js": ending },
    format,
    bundle: true,
    external: ["@codemirror/*"],
    // For CommonJS, this lists the exports in the form that Node's `import` can see.
    platform: format === "cjs" ? "node" : "neutral",
    target: "es2022",
    minifySyntax: true,
    define: {
      STEEP_WASM_BASE64: JSON.stringify(readFileSync(WASM, "base64")),
      STEEP_IS_FOR_NODE: `${isForNode}`,
    },
    logLevel: "warning",
  });

for (const { format, code, types } of FORMATS) {
  await bundle(ENTRIES, format, code, false);
  await bundle(["index"], format, `.node${code}`, true);
  for (const name of PUBLIC) {
    const text = readFileSync(`${DECLARATIONS}/${name}.d.ts`, "utf8");
    writeFileSync(`dist/${name}${types}`, text.replaceAll('.ts"', `${code}"`));
  }
}
