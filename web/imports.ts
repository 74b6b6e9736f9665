// What steep.wasm calls: the host table of core/vm/host.h, and the bridge's own few.
//
// An exception must never pass through wasm, whose state it would leave half changed. So an import
// that fails leaves a reply and calls `answer`, which raises it as the engine's own kind of error.
import { steadyNow } from "./clock.ts";
import { Errno, type OpenFile } from "./files.ts";
import { type Access, Clock, type Need } from "./generated/engine.ts";
import type { Machine } from "./machine.ts";
import { optimizerImports } from "./optimized.ts";
import { encoder } from "./wire.ts";
import { STDERR, STDIN, STDOUT } from "./world.ts";
import { zoneState } from "./zones.ts";

const ABBREVIATION_SIZE = 16;

export function bridgeImports(machine: Machine): WebAssembly.ModuleImports {
  const files = () => machine.session.world.files;
  const opened = (file: number) => machine.session.world.openFiles.get(file);
  const bytesAt = (address: number, length: number) =>
    machine.views.bytes.subarray(address >>> 0, (address >>> 0) + (length >>> 0));

  function textAt(address: number): string {
    const { views } = machine;
    const start = address >>> 0;
    return views.text(start, views.bytes.indexOf(0, start) - start);
  }

  /** Does `work`. A list of texts goes to the TextReceiver, and anything else is the result. */
  function serve(work: () => string[] | number, receive = 0, receiver = 0): number {
    const { session } = machine;
    try {
      const result = work();
      if (typeof result === "number") return result;
      session.post(session.success(result));
    } catch (error) {
      session.post(session.failure(error));
    }
    machine.exports.answer(session.vm, receive, receiver);
    return Errno.None;
  }

  return {
    ...optimizerImports(machine),
    pull: (address: number, most: number) => machine.session.pull(address >>> 0, most >>> 0),
    adopt: (place: number) => machine.session.adopt(place),
    forget: (number: number) => machine.session?.handles.hosted.forget(number),
    call: (
      number: number,
      member: number,
      args: number,
      count: number,
      result: number,
      canPause: number,
    ) => machine.session.calls.serve(number, member, args, count, result, canPause !== 0),
    member: (name: number, length: number, access: Access) =>
      machine.session.calls.addMember(machine.views.text(name >>> 0, length), access),
    ready(_vm: number, need: Need, name: number, amount: number, canPause: number) {
      const { needs, run, mayWait } = machine.session;
      return serve(() =>
        needs.meet(need, textAt(name), amount, canPause && mayWait ? run : undefined),
      );
    },
    trace: (event: number) => serve(() => machine.session.sendEvent(event)),
    sleep: (milliseconds: number) => machine.session.sleep(milliseconds),
    now: (clock: number, steps: number) =>
      clock === Clock.Calendar ? Date.now() : steadyNow(steps),
    stop() {}, // Only a recording stops, and it has a Tap.
    hasStack: () => machine.hasStack(),

    zone(_vm: number, zone: number, seconds: number, offset: number, summer: number, name: number) {
      const state = zoneState(zone ? textAt(zone) : undefined, seconds);
      if (!state) return false;
      machine.views.halves[offset >>> 2] = state.offset;
      machine.views.bytes[summer >>> 0] = +state.isSummer;
      encoder.encodeInto(
        state.abbreviation,
        bytesAt(name, ABBREVIATION_SIZE).fill(0).subarray(0, -1),
      );
      return true;
    },

    moduleSource(_vm: number, name: number, receive: number, receiver: number) {
      const find = () => machine.session.needs.takeSource(textAt(name)) ?? Errno.Missing;
      return serve(find, receive, receiver) === Errno.None;
    },
    environment: (_vm: number, receive: number, receiver: number) =>
      serve(() => machine.session.settings.environment, receive, receiver),
    arguments: (_vm: number, receive: number, receiver: number) =>
      serve(() => [machine.session.file, ...machine.session.settings.args], receive, receiver),

    open: (_vm: number, path: number, mode: number, result: number) =>
      serve(() => {
        const file = files().open(textAt(path), textAt(mode));
        if (typeof file === "number") return file;
        machine.views.halves[result >>> 2] = machine.session.world.addOpenFile(file);
        return Errno.None;
      }),
    close(_vm: number, number: number) {
      if (number <= STDERR) return Errno.BadFile;
      if (!machine.session) return Errno.None; // The files have been collected with it.
      files().close(opened(number) as OpenFile);
      machine.session.world.openFiles.delete(number);
      return Errno.None;
    },
    read(_vm: number, number: number, address: number, length: number, oneLine: number) {
      const { views } = machine;
      const file = opened(number);
      const bytes = file
        ? files().read(file, views.halves[length >>> 2] >>> 0, !!oneLine)
        : Errno.BadFile;
      if (typeof bytes === "number") return bytes;
      views.bytes.set(bytes, address >>> 0);
      views.halves[length >>> 2] = bytes.length;
      const { onInput } = machine.session.settings;
      if (number !== STDIN || !onInput) return Errno.None;
      return serve(() => {
        machine.session.locked("onInput", () => onInput(bytes));
        return Errno.None;
      });
    },
    isTerminal: () => machine.session.settings.isTerminal,
    write: (_vm: number, number: number, address: number, length: number) =>
      serve(() => {
        const bytes = bytesAt(address, length);
        const file = opened(number);
        if (file) return files().write(file, bytes);
        return machine.session.print(number === STDOUT ? "stdout" : "stderr", bytes);
      }),
    seek(_vm: number, number: number, whence: number, offset: number) {
      const { words } = machine.views;
      const file = number !== STDIN && opened(number);
      if (!file) return Errno.NotSeekable;
      const error = files().seek(file, whence, words[offset >>> 3]);
      words[offset >>> 3] = file.position;
      return error;
    },

    status(_vm: number, path: number, result: number) {
      const status = files().status(textAt(path));
      if (typeof status === "number") return status;
      machine.views.words[result >>> 3] = status.size;
      machine.views.bytes[(result >>> 0) + 8] = +status.isFolder;
      return Errno.None;
    },
    listFolder: (_vm: number, path: number, receive: number, receiver: number) =>
      serve(() => files().listFolder(textAt(path)), receive, receiver),
    realPath: (_vm: number, path: number, receive: number, receiver: number) =>
      // Every eval asks about its file's name.
      machine.session.settings.files
        ? serve(() => files().realPath(textAt(path)), receive, receiver)
        : Errno.Missing,
    makeFolder: (_vm: number, path: number) => serve(() => files().makeFolder(textAt(path))),
    remove: (_vm: number, path: number) => serve(() => files().remove(textAt(path))),
    rename: (_vm: number, from: number, to: number) =>
      serve(() => files().rename(textAt(from), textAt(to))),
    copy: (_vm: number, from: number, to: number) =>
      serve(() => files().copy(textAt(from), textAt(to))),
  };
}
