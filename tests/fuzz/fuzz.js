// Usage: node tests/fuzz/fuzz.js [--minutes N] [TARGET...]
//
// Runs the libFuzzer targets of build-fuzz/, all at once: for so many minutes, or else briefly and
// from a fixed seed. A long run goes on from the inputs that earlier ones found. An input that fails
// is saved beside its log, and `build-fuzz/tests/fuzz/fuzz_TARGET FILE` runs it again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root } from "../../scripts/commands.js";
import { seeds } from "./seeds.js";

const { values, positionals } = parseArgs({
  options: { minutes: { type: "string" } },
  allowPositionals: true,
});
const build = join(root, "build-fuzz");

const quoted = (word) => `"${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}"\n`;

function prepare(target) {
  const folder = join(build, values.minutes ? "long" : "brief", target);
  if (!values.minutes) rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "corpus"), { recursive: true });
  const { samples, words } = seeds[target]();
  for (const [index, sample] of samples.entries()) {
    writeFileSync(join(folder, "corpus", `sample-${index}`), sample);
  }
  writeFileSync(join(folder, "words"), words.map(quoted).join(""));
  return folder;
}

async function fuzz(target) {
  const cwd = prepare(target);
  const length = values.minutes
    ? [`-max_total_time=${Math.ceil(values.minutes * 60)}`]
    : ["-seed=1", "-runs=3000"];
  const options = ["-dict=words", "-max_len=2048", "-timeout=120", "-print_final_stats=1"];
  const child = spawn(join(build, `tests/fuzz/fuzz_${target}`), [...options, ...length, "corpus"], {
    cwd,
    stdio: ["ignore", "ignore", openSync(join(cwd, "log"), "w")],
  });
  const [status] = await once(child, "exit");
  const log = readFileSync(join(cwd, "log"), "utf8");
  if (status === 0) {
    console.log(`${target}: ${log.match(/executed_units: (\d+)/)[1]} inputs, no fault`);
  } else {
    console.log(`${target} failed in ${cwd}:\n${log.slice(log.lastIndexOf("exec/s"))}`);
    process.exitCode = 1;
  }
}

await Promise.all((positionals.length ? positionals : Object.keys(seeds)).map(fuzz));
