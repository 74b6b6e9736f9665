// The imports for files: WASI's for those that are open, and wasm/command/files.c's for paths.
import * as fs from "node:fs";
import { blocking } from "./channel.ts";
import { Descriptor } from "./descriptors.ts";
import { attempt, codeOf } from "./errno.ts";
import { fromSystem, toSystem } from "./paths.ts";
import type { Program } from "./program.ts";
import { SIGNALS, systemError } from "./protocol.ts";

/** The flags of `open`, as Emscripten's libc numbers them. */
const FLAGS = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024 };
/** WASI's kinds of file. The C library takes any character device for a terminal. */
const [UNKNOWN_KIND, CHARACTER_DEVICE] = [0, 2];
/** Node refuses to move 2 GB at once. */
const LARGEST_TRANSFER = 1 << 30;

const descriptors = new Map<number, Descriptor>();

function opened(number: number): Descriptor {
  const descriptor = descriptors.get(number) ?? new Descriptor(number);
  descriptors.set(number, descriptor);
  return descriptor;
}

export function descriptorImports(program: Program) {
  /** WASI's calls give a positive errno value. */
  const wasi = (call: () => void) => -attempt(call);

  /** Serves the first of the vectors that is not empty. The C library asks again for the rest. */
  function transfer(
    vectors: number,
    count: number,
    result: number,
    move: (bytes: Buffer) => number,
  ) {
    const words = program.bytes(vectors, count * 8);
    let at = 0;
    while (at < words.length - 8 && words.readUInt32LE(at + 4) === 0) at += 8;
    const length = Math.min(words.readUInt32LE(at + 4), LARGEST_TRANSFER);
    return wasi(() => {
      try {
        program.setWord(result, length && move(program.bytes(words.readUInt32LE(at), length)));
      } catch (error) {
        // When a pipe's reader has gone, Windows says EOF.
        if (["EPIPE", "EOF"].includes(`${codeOf(error)}`)) program.exports.raise(SIGNALS.SIGPIPE);
        program.deliverSignal();
        throw error;
      }
    });
  }

  return {
    fd_read: (number: number, vectors: number, count: number, result: number) =>
      transfer(vectors, count, result, (bytes) =>
        opened(number).read(bytes, program.alarmAt - performance.now()),
      ),
    fd_write: (number: number, vectors: number, count: number, result: number) =>
      transfer(vectors, count, result, (bytes) => opened(number).write(bytes)),
    fd_seek: (number: number, offset: bigint, whence: number, result: number) =>
      wasi(() => {
        program.bytes(result).writeBigInt64LE(BigInt(opened(number).seek(Number(offset), whence)));
      }),
    fd_fdstat_get: (number: number, result: number) =>
      wasi(() => {
        program.bytes(result)[0] = opened(number).isTerminal ? CHARACTER_DEVICE : UNKNOWN_KIND;
      }),
    fd_close: (number: number) =>
      wasi(() => {
        descriptors.delete(number);
        if (number > 2) fs.closeSync(number); // Node needs the standard three until it exits.
      }),
  };
}

export function pathImports(program: Program) {
  const pathAt = (address: number) => toSystem(program.text(address));
  return {
    open: (path: number, flags: number, mode: number) =>
      attempt(() => {
        const systemFlags = Object.entries(FLAGS)
          .filter(([, bit]) => flags & bit)
          .reduce((all, [name]) => all | fs.constants[name as keyof typeof FLAGS], 0);
        const number = blocking(() => fs.openSync(pathAt(path), systemFlags, mode));
        descriptors.set(number, new Descriptor(number, (flags & FLAGS.O_APPEND) !== 0));
        return number;
      }),
    status: (path: number, number: number, result: number) =>
      attempt(() => {
        const { mode, size, dev, ino } = path
          ? fs.statSync(pathAt(path), { bigint: true })
          : fs.fstatSync(number, { bigint: true });
        program.bytes(result).set(new Uint8Array(BigInt64Array.of(mode, size, dev, ino).buffer));
      }),
    truncate: (number: number, size: number) => attempt(() => fs.ftruncateSync(number, size)),
    makeFolder: (path: number, mode: number) => attempt(() => fs.mkdirSync(pathAt(path), mode)),
    remove: (path: number) =>
      attempt(() => {
        const name = pathAt(path);
        if (fs.lstatSync(name).isDirectory()) fs.rmdirSync(name);
        else fs.unlinkSync(name);
      }),
    rename: (from: number, to: number) => attempt(() => fs.renameSync(pathAt(from), pathAt(to))),
    realPath: (path: number, result: number, room: number) =>
      attempt(() => {
        const real = Buffer.from(`${fromSystem(fs.realpathSync.native(pathAt(path)))}\0`);
        if (real.length > room) throw systemError("ENAMETOOLONG");
        program.bytes(result).set(real);
      }),
    listFolder: (path: number, result: number) =>
      attempt(() => {
        const names = fs.readdirSync(pathAt(path)).map((name) => `${name}\0`);
        program.setWord(result, program.newText(names.join("")));
      }),
  };
}
