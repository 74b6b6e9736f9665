// Makes dist/command/ from this folder and build-wasm/command.wasm.
// `node scripts/build.js command` runs it.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["web/command/main.ts", "web/command/worker.ts"],
  outdir: "dist/command",
  outExtension: { ".js": ".cjs" },
  // Node starts sooner without its loader of ES modules, and it starts twice.
  format: "cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
copyFileSync("build-wasm/command.wasm", "dist/command/command.wasm");
