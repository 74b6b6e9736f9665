// The embedded interpreters in Node. Each run gets a new process, so V8 has compiled nothing yet.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ENGINES } from "./embedded.js";

const host = fileURLToPath(new URL("node-host.js", import.meta.url));

export function nodePlatform({ cpu, warm }) {
  function run({ name }, source) {
    const input = JSON.stringify({ name, source, cpu, warm });
    const { status, stdout, stderr } = spawnSync(process.execPath, [host], {
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Error(stderr.slice(-1000));
    return JSON.parse(stdout);
  }
  return { title: "wasm in Node", rounds: 1, engines: ENGINES, run };
}
