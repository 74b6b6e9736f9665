// The steep command under Node: the thread that runs its wasm. wasm/command/node.h explains that.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { optimizerImports } from "../optimized.ts";
import { zoneState } from "../zones.ts";
import { ask, sleep } from "./channel.ts";
import { descriptorImports, pathImports } from "./files.ts";
import { Program } from "./program.ts";
import type { Edited } from "./protocol.ts";

/** As in core/vm/host.h. */
const ABBREVIATION_SIZE = 16;

const program = new Program();

/** WASI's pair of calls for a list of texts: one for its sizes, and one to copy it. */
function listImports(name: string, texts: string[]) {
  const items = texts.map((text) => Buffer.from(`${text}\0`));
  return {
    [`${name}_sizes_get`](count: number, size: number) {
      program.setWord(count, items.length);
      program.setWord(size, Buffer.concat(items).length);
      return 0;
    },
    [`${name}_get`](pointers: number, bytes: number) {
      let address = bytes;
      for (const [index, item] of items.entries()) {
        program.setWord(pointers + 4 * index, address);
        address += item.copy(program.bytes(address));
      }
      return 0;
    },
  };
}

/** Milliseconds, by WASI's numbers: the calendar, a steady clock and the processor. */
const CLOCKS = [
  () => Date.now(),
  () => performance.now(),
  () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1e3,
];

/** Windows has another name for the home folder, in which the REPL keeps its history. */
const environment = { HOME: process.env.USERPROFILE, ...process.env };

const wasi = {
  ...descriptorImports(program),
  ...listImports("args", ["steep", ...process.argv.slice(2)]),
  ...listImports(
    "environ",
    Object.entries(environment).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${value}`,
    ),
  ),
  clock_time_get(clock: number, _precision: bigint, result: number) {
    program.bytes(result).writeBigInt64LE(BigInt(Math.round(CLOCKS[clock]() * 1e3)) * 1000n);
    return 0;
  },
  proc_exit: (status: number) => ask("exit", status),
};

function giveLine({ key, text }: Edited, result: number): number {
  program.deliverSignal();
  program.setWord(result, program.newText(text));
  return key;
}

const node = {
  ...pathImports(program),
  systemName: () => program.newText(process.platform.replace("win32", "windows")),
  processorName: () => program.newText(process.arch),
  poll: () => program.deliverSignal(),
  endBy: (signal: number) => ask("endBy", signal),
  setAlarm(milliseconds: number) {
    program.alarmAt = milliseconds ? performance.now() + milliseconds : Infinity;
  },
  sleep(milliseconds: number) {
    sleep(milliseconds);
    program.deliverSignal();
  },
  zone(zone: number, seconds: number, offset: number, isSummer: number, abbreviation: number) {
    const state = zoneState(zone ? program.text(zone) : undefined, seconds);
    if (!state) return false;
    program.setWord(offset, state.offset);
    program.bytes(isSummer)[0] = +state.isSummer;
    const name = program.bytes(abbreviation, ABBREVIATION_SIZE).fill(0);
    name.write(state.abbreviation, 0, ABBREVIATION_SIZE - 1);
    return true;
  },
  openHistory: (path: number, size: number) => ask("openHistory", program.text(path), size),
  beginLine: (prompt: number, result: number) =>
    giveLine(ask("beginLine", program.text(prompt)), result),
  resumeLine: (addition: number, showsAgain: number, result: number) =>
    giveLine(ask("resumeLine", program.text(addition), showsAgain !== 0), result),
};

const module = new WebAssembly.Module(readFileSync(join(__dirname, "command.wasm")));
const { exports } = new WebAssembly.Instance(module, {
  wasi_snapshot_preview1: wasi,
  node,
  steep: optimizerImports(program),
  Math: Math as unknown as WebAssembly.ModuleImports,
});
program.exports = exports as unknown as Program["exports"];
program.exports._start();
ask("exit", 0);
