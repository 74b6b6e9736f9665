// The same work through Steep's C API and Lua's, both linked statically, and the time to start.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "../../../scripts/commands.js";
import { nativePlatform } from "../harness/native.js";

const OPERATIONS = 2_000_000;
const WORKLOADS = [
  "build a list",
  "read a list",
  "build a list of strings",
  "write and read a field",
  "call a script",
  "call a script, protected",
  "call C from a script",
];
const FIRST_PRINT = { tea: "print(1)", gs: "console.log(1)", lua: "print(1)" };

function luaFlags() {
  const ask = (option) =>
    spawnSync("pkg-config", [option, "lua5.4"], { encoding: "utf8" }).stdout?.trim();
  if (ask("--modversion")) return [ask("--cflags"), join(ask("--variable=libdir"), "liblua5.4.a")];
  console.log("\nlua5.4 is left out of the C API: pkg-config does not know it.");
}

function apiComparison(folder, steep) {
  const steepFlags = [`-I${join(root, "core/include")}`, join(dirname(steep), "libsteep.a")];
  const engines = [
    { name: "tea", role: "steep", source: "steep.c", flags: steepFlags },
    { name: "lua5.4", role: "peer", source: "lua.c", flags: luaFlags() },
  ].filter(({ flags }) => flags);
  for (const { name, source, flags } of engines) {
    const path = join(root, "tests/bench/hosts", source);
    execFileSync(process.env.CC ?? "cc", ["-O2", path, ...flags, "-lm", "-o", join(folder, name)]);
  }
  const rows = WORKLOADS.map((name) => ({
    name,
    measure(engine) {
      const output = execFileSync(join(folder, engine.name), [name, `${OPERATIONS}`]);
      const [ms, answer] = `${output}`.split(" ");
      return { ms: ms / OPERATIONS, answer };
    },
  }));
  return { title: "The C API, per item or call", unit: "ns", rounds: 5, engines, rows };
}

function startComparison({ engines, run }) {
  function measure(engine) {
    const { output, ...cost } = run(engine, FIRST_PRINT[engine.extension]);
    return { answer: output, ...cost };
  }
  return {
    title: "Start-up",
    unit: "µs",
    rounds: 50,
    engines,
    rows: [{ name: "first print", measure }],
  };
}

export default function* (options) {
  if (!options.platforms.includes("native")) return;
  const folder = mkdtempSync(join(tmpdir(), "steep-bench-"));
  const platform = nativePlatform(options);
  try {
    yield apiComparison(folder, options.steep);
    yield startComparison(platform);
  } finally {
    platform.close();
    rmSync(folder, { recursive: true });
  }
}
