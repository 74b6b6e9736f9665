// Native interpreters, each timed as a whole process: start-up, compiling and running.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, root } from "../../../scripts/commands.js";

const PEERS = [
  { name: "lua5.4", role: "peer", extension: "lua", command: ["lua5.4"] },
  {
    name: "luajit-joff",
    role: "peer",
    extension: "lua",
    command: ["luajit", "-joff"],
    toBeat: true,
  },
  { name: "luajit", role: "limit", extension: "lua", command: ["luajit"] },
];

function isInstalled({ name, command: [program] }) {
  const found = findProgram(program);
  if (!found) console.log(`\n${name} is left out: ${program} is not on PATH.`);
  return found;
}

export function nativePlatform({ steep, cpu }) {
  const folder = mkdtempSync(join(tmpdir(), "steep-bench-"));
  const measure = join(folder, "measure");
  execFileSync(process.env.CC ?? "cc", [
    join(root, "tests/bench/harness/measure.c"),
    "-o",
    measure,
  ]);

  function run({ command, extension }, source) {
    const file = join(folder, `program.${extension}`);
    writeFileSync(file, source);
    const { status, stdout, stderr } = spawnSync(measure, [...command, file], {
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Error(stderr);
    const { wallMs, cpuMs, bytes } = JSON.parse(stderr.slice(stderr.lastIndexOf("{")));
    return { output: stdout, ms: cpu ? cpuMs : wallMs, bytes };
  }

  return {
    title: "native",
    rounds: 3,
    engines: [
      { name: "tea", role: "steep", extension: "tea", command: [steep] },
      { name: "ghost", role: "steep", extension: "gs", command: [steep] },
      ...PEERS.filter(isInstalled),
    ],
    run,
    close: () => rmSync(folder, { recursive: true }),
  };
}
