// Usage: node scripts/force-optimizer.js
//
// Runs the cases and the generated programs on build-wasm-testing/, with everything optimised at the
// first chance: as it is, with guards failing, under collector stress and with passes off.
import { pathToFileURL } from "node:url";
import { log, root, run } from "./commands.js";

const SETTINGS = [
  {},
  { STEEP_EXITS: "23" },
  { STEEP_STRESS: "97" },
  { STEEP_PASSES_OFF: String(0b01010101) },
  { STEEP_PASSES_OFF: String(0b10101010) },
];

process.chdir(root);
const NODE_OPTIONS = `--import=${pathToFileURL("tests/testing-wasm.js")}`;
for (const setting of SETTINGS) {
  log(`In wasm, optimised at once, with ${JSON.stringify(setting)}`);
  const env = { ...process.env, ...setting, NODE_OPTIONS, STEEP_EAGER: "1" };
  run(process.execPath, ["tests/cases/run.js", "--wasm", "tests/cases"], { env });
  run(process.execPath, ["tests/differential/forced.js"], { env, stdio: "inherit" });
}
