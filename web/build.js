// Makes dist/ from this folder and build-wasm/steep.wasm. `node scripts/build.js package` runs it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { generate } from "../scripts/generate.js";
import { grammarFiles } from "../scripts/grammars.js";

const WASM = "build-wasm/steep.wasm";
const DECLARATIONS = "build-wasm/types";
/** The files that the public types come from. */
const PUBLIC = [
  "index",
  "slim",
  "reference",
  "codemirror",
  "debug",
  "debug-slim",
  "debug-types",
  "public",
  "services-types",
  "types",
  "error",
  "ref",
];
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

for (const { format, code, types } of FORMATS) {
  await build({
    entryPoints: [
      "web/index.ts",
      "web/slim.ts",
      "web/reference.ts",
      "web/codemirror.ts",
      "web/debug.ts",
      "web/debug-slim.ts",
    ],
    outdir: "dist",
    outExtension: { ".js": code },
    format,
    bundle: true,
    external: ["@codemirror/*"],
    // For CommonJS, this lists the exports in the form that Node's `import` can see.
    platform: format === "cjs" ? "node" : "neutral",
    target: "es2022",
    minifySyntax: true,
    define: { STEEP_WASM_BASE64: JSON.stringify(readFileSync(WASM, "base64")) },
    logLevel: "warning",
  });
  for (const name of PUBLIC) {
    const text = readFileSync(`${DECLARATIONS}/${name}.d.ts`, "utf8");
    writeFileSync(`dist/${name}${types}`, text.replaceAll('.ts"', `${code}"`));
  }
}
