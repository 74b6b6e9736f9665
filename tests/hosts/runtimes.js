// Runs smoke.js in Bun, Deno and workerd, which it installs into build-runtimes/ from their makers'
// npm packages. Build the package first.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { log, root, run } from "../../scripts/commands.js";

const VERSIONS = { bun: "1.5.0", deno: "2.9.6", workerd: "1.20261217.1" };

const folder = join(root, "build-runtimes");
const inFolder = { cwd: folder, timeout: 300_000 };

const FILES = {
  "package.json": JSON.stringify({
    private: true,
    type: "module",
    dependencies: VERSIONS,
    // Each script only puts its program in place.
    allowScripts: { bun: true, deno: true, workerd: true },
  }),
  // Bun and Deno both take the `node` export condition.
  "main.js": `import * as steep from "./index.node.js";
    import { smoke } from "./smoke.js";
    await smoke(steep);`,
  "worker.js": `import * as steep from "./slim.js";
    import { smoke } from "./smoke.js";
    import wasm from "./steep.wasm";
    export default { test: () => smoke(steep, wasm) };`,
  "workerd.capnp": `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "smoke", worker = (
      compatibilityDate = "2025-09-01",
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        (name = "smoke.js", esModule = embed "smoke.js"),
        (name = "slim.js", esModule = embed "slim.js"),
        (name = "steep.wasm", wasm = embed "steep.wasm"),
      ],
    ))]);`,
};

mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
for (const name of ["index.node.js", "slim.js", "steep.wasm"]) {
  copyFileSync(join(root, "dist", name), join(folder, name));
}
copyFileSync(join(root, "tests/hosts/smoke.js"), join(folder, "smoke.js"));
run("npm", ["install", "--no-audit", "--no-fund", "--no-package-lock"], inFolder);

for (const [name, ...args] of [
  ["bun", "main.js"],
  ["deno", "run", "--no-config", "main.js"],
  ["workerd", "test", "workerd.capnp"],
]) {
  log(`The package in ${name}`);
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  run(join(folder, "node_modules/.bin", name), args, { ...inFolder, env });
}
