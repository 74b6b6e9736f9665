// Writes web/generated/, which is what TypeScript must know of the C code. web/build.js runs it.
//
// Enums are read from their headers. The tables are printed by members.c, which is compiled with
// Emscripten and run by Node, so that building the package needs no other compiler.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, stop } from "./commands.js";
import { emscriptenEnvironment } from "./emscripten.js";
import { parseTables } from "./reference.js";

const FOLDER = "web/generated";
const PRINTER = "build-wasm/members.cjs";

/** By header: the enums and constants to copy. */
const WANTED = {
  "core/inspect/recorder.h": ["Stop", "Usage", "MAX_MOMENTS"],
  "core/inspect/watch.h": ["WatchKind"],
  "core/vm/host.h": ["Clock", "Need"],
  "core/vm/run/error_state.h": ["ErrorKind"],
  "core/vm/timeline.h": ["MomentKind", "CHAPTER_LENGTH"],
  "core/library/system/waiting.h": ["A_LINE"],
  "core/vm/language.h": ["Access"],
  "wasm/bridge.h": ["Readiness"],
  "wasm/hosted.h": ["Answer"],
  "wasm/commands.h": ["Command", "MOST_CALL_NUMBERS"],
  "wasm/recording.h": ["Gauge", "Look"],
  "wasm/wire.h": ["WireTag", "SHORTEST_TEXT", "DEEPEST_BODY"],
};

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * A value may be a number, a shift of one, or the name of an earlier member.
 * @param {string} body
 */
function membersOf(body) {
  /** @type {Map<string, number>} */
  const values = new Map();
  let next = 0;
  for (const [, name, given] of body.matchAll(/(\w+)\s*(?:=([^,]+))?/g)) {
    const [base, shift = "0"] = given?.split("<<").map((part) => part.trim()) ?? [`${next}`];
    values.set(name, (values.get(base) ?? Number(base)) * 2 ** Number(shift));
    next = Number(values.get(name)) + 1;
  }
  return values;
}

/**
 * In an enum, GAUGE_HEAP_END becomes HeapEnd.
 * @param {string} path
 * @param {string} name
 */
function declaration(path, name) {
  const code = read(path).replace(/\/\*.*?\*\//gs, "");
  for (const [, body, type] of code.matchAll(/enum \{([^}]*)\}\s*(\w*)/g)) {
    const values = membersOf(body);
    if (type !== name && !values.has(name)) continue;
    if ([...values.values()].some(Number.isNaN)) stop(`cannot work out ${name} in ${path}`);
    if (type !== name) return `export const ${name} = ${values.get(name)};`;
    const lines = [...values].map(([member, value]) => {
      const words = member.toLowerCase().split("_").slice(1);
      return `  ${words.map((word) => word[0].toUpperCase() + word.slice(1)).join("")} = ${value},`;
    });
    return `export enum ${name} {\n${lines.join("\n")}\n}`;
  }
  return stop(`${path} has no ${name}`);
}

/** Only the files with tables are compiled, and only when one has changed. No row's body is run. */
function printTables() {
  const files = readdirSync("core", { recursive: true }).map((name) => join("core", `${name}`));
  const hasTables =
    /^(static )?const (Method|Library|Language|Spelling) |^#define (OPCODES|\w+_TOKENS)\(/m;
  const inputs = [
    "scripts/members.c",
    "core/compiler/disassemble.c",
    "core/list/counterparts.c",
    "core/vm/object/native.c",
    ...files
      .filter(
        (path) =>
          /\.[ch]$/.test(path) &&
          !/^core.(api|cli|vm.run)/.test(path) &&
          hasTables.test(read(path)),
      )
      .sort(),
  ];
  const digest = createHash("sha256").update(inputs.map(read).join()).digest("hex");
  const stamp = `${PRINTER}.stamp`;
  if (!existsSync(stamp) || read(stamp) !== digest) {
    const sources = inputs.filter((path) => path.endsWith(".c"));
    const options = [
      "-w",
      "-Icore",
      '-DSTEEP_VERSION=""',
      "-DSTEEP_COLD",
      "-sSUPPORT_LONGJMP=wasm",
      "-sENVIRONMENT=node",
    ];
    const partial = [
      "-sERROR_ON_UNDEFINED_SYMBOLS=0",
      "-sWARN_ON_UNDEFINED_SYMBOLS=0",
      "-Wl,--unresolved-symbols=ignore-all",
    ];
    run("emcc", [...options, ...partial, ...sources, "-o", PRINTER], {
      env: emscriptenEnvironment(),
    });
    writeFileSync(stamp, digest);
  }
  return execFileSync(process.execPath, [PRINTER], { encoding: "utf8" });
}

export function generate() {
  const declarations = Object.entries(WANTED).flatMap(([path, names]) => [
    `// From ${path}.`,
    ...names.map((name) => declaration(path, name)),
  ]);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "engine.ts"), `${declarations.join("\n")}\n`);
  const tables = parseTables(printTables());
  for (const [name, table] of Object.entries(tables)) {
    writeFileSync(join(FOLDER, `${name}.json`), `${JSON.stringify(table)}\n`);
  }
  // As text, they cost next to nothing to a program that never asks. web/services.ts names the items.
  const rows = Object.entries(tables.members).map(([language, members]) => [
    language,
    members.map((/** @type {object} */ member) => Object.values(member)),
  ]);
  const text = JSON.stringify(JSON.stringify(Object.fromEntries(rows)));
  writeFileSync(join(FOLDER, "members-text.ts"), `export const MEMBERS_JSON: string = ${text};\n`);
}
