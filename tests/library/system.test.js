// What needs a real folder, zone, environment or exit status.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { command } from "../builds.js";
import { checkGhost, checkTea, inFolder, linesOf, runFiles, samples } from "./steep.js";

const tea = (source, options) => runFiles({ "main.tea": source }, options);
const ghost = (source, options) => runFiles({ "main.gs": source }, options);
const withEnvironment = (variables) => ({ env: { ...process.env, ...variables } });

test("the calendar agrees with JavaScript's from the year 0 to 9999", () => {
  const rows = samples(fc.noBias(fc.integer({ min: -62167219200, max: 253402300799 })), 5000);
  const iso = (row) => new Date(row * 1000).toISOString().replace(".000", "");
  checkGhost(
    rows,
    "d = date.fromUnix(row); console.log(d, date.weekday(d), date.toUnix(date.parseISO(d.toString())))",
    (row) => `${iso(row)} ${new Date(row * 1000).getUTCDay()} ${row}`,
  );
});

test("Tea's local time follows the zone in both directions", () => {
  const timeZone = "America/New_York";
  const clock = new Intl.DateTimeFormat("sv", {
    timeZone,
    dateStyle: "short",
    timeStyle: "medium",
  });
  const changes = [1710054000, 1730613600].flatMap((change) =>
    [-3601, -1800, -1, 0, 1800, 3600].map((step) => change + step),
  );
  checkTea(
    [...changes, ...samples(fc.noBias(fc.integer({ min: 0, max: 1.7e9 })), 300)],
    'var t = tonumber(row) print(time.format("%F %T", t), time.time(time.format("*t", t)))',
    (row) => `${clock.format(row * 1000)}\t${row}`,
    withEnvironment({ TZ: timeZone }),
  );
});

test("Tea writes, seeks, reads, renames and removes files", () => {
  const result = tea(`import io, os
    os.mkdir("shelf")
    print(pcall(os.mkdir, "shelf"))
    var file = io.open("shelf/a", "w+b")
    file.setvbuf("line")
    file.write("one\\r\\n", 2, "\\n\\nlast")
    file.flush()
    print(file.seek(), file.seek("set", 1), file.read(2), file.read(0).len, file.seek("end", -4), file.read(), file.readline())
    print(pcall(file.seek, "set", -1), pcall(file.seek, "top"), pcall(file.read, -1))
    file.close()
    print(file, pcall(file.read), pcall(io.open, "shelf/a", "wx"))
    print(os.rename("shelf/a", "b"), os.rename("shelf/a", "b"))
    for line in io.open("b") { print(line.len) }
    print(pcall(io.open("b").write, "x"), os.remove("b"), os.remove("b"), os.remove("shelf"))`);
  assert.deepEqual(linesOf(result), [
    '[false, "Cannot create directory"]',
    "12\t1\tne\t0\t8\tlast\tnil",
    `[false, "Invalid argument"]\t[false, "Invalid option 'top'"]\t[false, "Bad argument 2, Number out of range"]`,
    `<file (closed)>\t[false, "Attempt to use a closed file"]\t[false, "Unable to open file 'shelf/a'"]`,
    "true\tfalse",
    ...["3", "1", "0", "4"],
    '[false, "Bad file descriptor"]\ttrue\tfalse\ttrue',
  ]);
});

/** Runs a script after a shell command that limits the process. */
function runLimited(limit, name, source) {
  const args = ["-c", `${limit} && exec "$0" "$1"`, command, name];
  return inFolder({ [name]: source }, (cwd) => ({
    // The limit would cut short the counts that a coverage build writes, so they go elsewhere.
    ...spawnSync("sh", args, { cwd, encoding: "utf8", ...withEnvironment({ GCOV_PREFIX: cwd }) }),
    script: readFileSync(join(cwd, name), "utf8"),
  }));
}

test("forgotten files are closed before they run out", () => {
  const source = `import io
    for i in 0..500 { io.open("log", "a").write("x") }
    gc()
    print(io.open("log").read().len >= 499)`;
  assert.deepEqual(linesOf(runLimited("ulimit -n 32", "main.tea", source)), ["true"]);
});

test("a write that fails only when the file is closed is reported", () => {
  const noRoom = "trap '' XFSZ && ulimit -f 0";
  const inTea = 'import io var file = io.open("out", "w") file.write("x") file.close()';
  assert.match(runLimited(noRoom, "main.tea", inTea).stderr, /^File too large/);
  const inGhost = 'import "ghost:file"; file.write("out", "x")';
  assert.match(runLimited(noRoom, "main.gs", inGhost).stderr, /^system error: .*File too large/);
});

test("a file that has no room to grow keeps its contents", () => {
  const source = 'import "ghost:file"; file.write("main.gs", "x".repeat(100000))';
  const { stderr, script } = runLimited("trap '' XFSZ && ulimit -f 1", "main.gs", source);
  assert.match(stderr, /^system error: .*File too large/);
  assert.equal(script, source);
});

test("a copy that has no room leaves its target as it was", () => {
  const source = `import "ghost:file"; file.copy(${JSON.stringify(command)}, "main.gs")`;
  const { stderr, script } = runLimited("trap '' XFSZ && ulimit -f 1", "main.gs", source);
  assert.match(stderr, /^system error: .*File too large/);
  assert.equal(script, source);
});

test("a write that fails when a forgotten file is collected is reported", () => {
  const source = 'import io function forget() { io.open("out", "w").write("x") } forget() gc()';
  assert.match(
    runLimited("trap '' XFSZ && ulimit -f 0", "main.tea", source).stderr,
    /never closed/,
  );
});

test("Ghost's files are relative to the main script", () => {
  const script = `import "ghost:file"
    file.mkdir("a//b/"); file.mkdir("a/b")
    file.write("a/z", "old"); file.write("a/z", "older"); file.write("a/z", "é"); file.append("a/z", "!")
    file.copy("a/z", "a/Y"); file.move("a/Y", "a/c")
    console.log(file.list("a"), file.size("a/c"), file.isDirectory("a/b"), file.isDirectory("a/c"))
    file.delete("a/b")
    console.log(file.exists("a/b"), file.exists("main.gs"), file.read("a/c"))`;
  const result = inFolder({ "main.gs": script }, (folder) =>
    spawnSync(command, [join(folder, "main.gs")], { encoding: "utf8" }),
  );
  assert.deepEqual(linesOf(result), ["[b, c, z] 4 true false", "false true é!", ""]);
});

test("each failure of Ghost's files is a system error with its reason", () => {
  for (const [call, reason] of [
    ['read("none")', "No such file"],
    ['read(".")', "Is a directory"],
    ['size("none")', "No such file"],
    ['list("main.gs")', "Not a directory"],
    ['mkdir("main.gs/a")', "Not a directory"],
    ['write("none/a", "")', "No such file"],
    ['copy("none", "a")', "No such file"],
  ])
    assert.match(
      ghost(`import "ghost:file"; file.${call}`).stderr,
      new RegExp(`^system error: .*${reason}`),
    );
});

test("scripts see their arguments and environment", () => {
  const options = { args: ["a b"], ...withEnvironment({ LEAF: "green=yes" }) };
  assert.deepEqual(
    linesOf(tea('import os, sys\nprint(sys.argv, os.env["LEAF"], os.getenv("LEAF"))', options)),
    ['["main.tea", "a b"]\tgreen=yes\tgreen=yes'],
  );
  assert.deepEqual(linesOf(ghost('import "ghost:os"; console.log(os.args(), os.name)', options)), [
    `[main.gs, a b] ${process.platform}`,
  ]);
});

test("exit gives its status", () => {
  for (const [argument, status] of [
    ["", 0],
    ["true", 0],
    ["false", 1],
    ["7.9", 7],
    ["0 / 0", 1],
  ])
    assert.equal(
      tea(`import sys\npcall(function() { sys.exit(${argument}) })\nerror("on")`).status,
      status,
    );
  const { status, stdout } = ghost('import "ghost:os"; os.exit(3, "bye"); console.log("on")');
  assert.deepEqual([status, stdout], [3, "bye\n"]);
});

test("the time limit ends a sleep", () => {
  const result = spawnSync(
    command,
    ["--timeout", "0.05", "-e", "import time\npcall(time.sleep, 1e9)"],
    { encoding: "utf8" },
  );
  assert.match(result.stderr, /time limit/);
});

test("the generator starts differently in each run", () => {
  const pick = () => linesOf(tea("import random\nprint(random.random())"));
  assert.notDeepEqual(pick(), pick());
});
