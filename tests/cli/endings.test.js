// What a script has written arrives, however the command ends and whatever its streams are like.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, createReadStream, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { it } from "node:test";
import { setTimeout as wait } from "node:timers/promises";
import { command, execute, folder, write } from "./support.js";

const KEEP = "import io; var log = io.open('log', 'w'); log.write('kept')";
const log = () => readFileSync(join(folder, "log"), "utf8");

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGPIPE"]) {
  it(`writes out open files before it ends by ${signal}`, async () => {
    const code = `${KEEP}; while { pcall(print, 'more') }`;
    const child = spawn(command, ["-e", code], { cwd: folder });
    const report = text(child.stderr);
    await once(child.stdout, "data");
    if (signal === "SIGPIPE") child.stdout.destroy();
    else child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    assert.deepEqual([log(), await report], ["kept", ""]);
  });
}

it("waits for the slow reader of a pipe that does not block", async () => {
  const path = join(folder, "pipe");
  execute("mkfifo", [path]);
  const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  const output = createReadStream(null, { fd: openSync(path, "r") });
  // Node would make a child's standard streams block, so the shell moves the pipe into place.
  const line = `exec "$0" -e 'for i in 0..50000 { print(i) }' >&3`;
  const child = spawn("sh", ["-c", line, command], {
    stdio: ["ignore", "ignore", "inherit", writer],
  });
  const exit = once(child, "exit");
  for (const file of [reader, writer]) closeSync(file);
  await wait(200);
  assert.equal((await text(output)).split("\n").length, 50001);
  assert.deepEqual(await exit, [0, null]);
});

it("gives the system's own reason for a rare failure", {
  skip: process.platform !== "linux",
}, () => {
  execute("cp", ["/bin/sh", "running"]);
  write("busy.gs", 'import "ghost:file"\nfile.append("running", "")');
  assert.match(
    execute("./running", ["-c", '"$0" busy.gs; true', command]).stderr,
    /Text file busy/,
  );
});
