import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { command, execute, folder, printed, shell, steep, write } from "./support.js";

const ARGUMENTS = "import sys; print(sys.argv)";

describe("choosing what to run", () => {
  it("passes on all that follows the script", () => {
    const script = write("-args.tea", ARGUMENTS);
    assert.deepEqual(steep(["--", script, "-v", ""]), printed('["-args.tea", "-v", ""]\n'));
    assert.deepEqual(steep(["-e", ARGUMENTS, "a"]), printed('["-e", "a"]\n'));
    assert.deepEqual(steep([`--eval=${ARGUMENTS}`, "--", "-x"]), printed('["-e", "-x"]\n'));
    assert.deepEqual(steep(["-", "a"], { input: ARGUMENTS }), printed('["-", "a"]\n'));
    assert.deepEqual(steep([], { input: ARGUMENTS }), printed('["-"]\n'));
  });

  it("picks the language by extension, unless told", () => {
    const ghost = "console.log([1, 2] * 2)";
    for (const name of ["a.gs", "b.GHOST", "c.tea.Gs"]) {
      assert.deepEqual(steep([write(name, ghost)]), printed("[2, 4]\n"));
    }
    assert.deepEqual(steep(["-l", "ghost", write("d.tea", ghost)]), printed("[2, 4]\n"));
    assert.deepEqual(steep(["--language=Ghost"], { input: ghost }), printed("[2, 4]\n"));
    assert.deepEqual(steep(["-l", "tea", write("f.gs", "print(nil)")]), printed("nil\n"));
    assert.deepEqual(steep([write("e.gs/script", "print(nil)")]), printed("nil\n"));
  });

  it("runs a script by its first line", () => {
    const link = join(folder, "steep"); // A first line cannot name a path that has a space.
    symlinkSync(command, link);
    write("tool", `#!${link}\n${ARGUMENTS}`, { mode: 0o755 });
    assert.deepEqual(execute("./tool", ["x"]), printed('["./tool", "x"]\n'));
    write("haunt", `#!${link} --language=ghost\nconsole.log(null)`, { mode: 0o755 });
    assert.deepEqual(execute("./haunt", []), printed("null\n"));
  });

  it("leaves standard input to a script that came from elsewhere", () => {
    const outcome = steep(["-e", "print(input('? '), input(), input())"], { input: "a\nb" });
    assert.deepEqual(outcome, printed("? a\tb\tnil\n"));
  });

  it("prints its help and its version", () => {
    assert.match(steep(["--help"]).stdout, /^Usage: steep .*--max-memory/s);
    assert.deepEqual(steep(["-i", "-h"]), steep(["--help"]));
    assert.match(steep(["-v"]).stdout, /^steep \d+\.\d+\.\d+\n$/);
  });

  it("refuses a bad command line with the reason", () => {
    const mistakes = [
      [["--fast"], "unknown option '--fast'"],
      [["-e"], "-e needs some code"],
      [["-e", "1", "-e", "2"], "--eval can be given only once"],
      [["--check=yes"], "--check takes no value"],
      [["-l", "lua"], "--language needs tea or ghost, not 'lua'"],
      [["--timeout", "0"], "--timeout needs a time such as 5, 250ms or 2m, not '0'"],
      [["--max-memory=5x"], "--max-memory needs a size such as 512K, 64M or 2G, not '5x'"],
      [["-i", "-c"], "--interactive runs code, so it cannot go with --check or --disassemble"],
    ];
    for (const [args, reason] of mistakes) {
      const stderr = `steep: ${reason}\nTry 'steep --help'.\n`;
      assert.deepEqual(steep(args), { status: 64, stdout: "", stderr });
    }
  });
});

describe("compiling without running", () => {
  it("checks every file in its own language", () => {
    const good = [write("good.tea", "print(1)"), write("good.gs", "console.log(1)")];
    assert.deepEqual(steep(["--check", ...good]), printed(""));
    const bad = steep(["-c", write("bad.tea", "print(x)"), ...good, write("bad.gs", "x = (")]);
    assert.equal(bad.status, 65);
    assert.match(bad.stderr, /^File bad.tea, \[line 1\]: .*\nsyntax error: .*\n --> bad.gs:1/);
  });

  it("reports every error, and warnings, which alone are no failure", () => {
    const errors = steep(["-c", write("two.tea", "var = 1\nprint(1)\nprint(x)")]);
    assert.equal(errors.status, 65);
    assert.deepEqual(errors.stderr.match(/line \d/g), ["line 1", "line 3"]);
    const warned = steep(["-c", write("typo.gs", "xs = [1]\nconsole.log(xz)\nxs.sort()")]);
    assert.equal(warned.status, 0);
    assert.deepEqual(warned.stderr.match(/^warning: .*\n.*/gm), [
      "warning: `xz` is not defined\n --> typo.gs:2:13",
      "warning: the result of `sort` is not used\n --> typo.gs:3:4",
    ]);
  });

  it("lists the bytecode of each function", () => {
    const { status, stdout } = steep(["-d", "-e", "print('ran')\nfunction f(a) { return a * a }"]);
    assert.equal(status, 0);
    assert.match(stdout, /\n\nfunction f, line 2\n +\d+ +2 +MULTIPLY /);
    assert.doesNotMatch(stdout, /^ran$/m);
  });
});

describe("ending", () => {
  it("reports an error after the output that came before it", () => {
    write("fail.tea", "print('first')\nfunction f() { error('no') }\nf()");
    const report =
      "no\nFile fail.tea [line 2] in function f\nFile fail.tea [line 3] in function <script>\n";
    assert.deepEqual(shell('"$0" fail.tea 2>&1'), { ...printed(`first\n${report}`), status: 70 });
  });

  it("keeps the two streams in order", () => {
    write("both.tea", "import io\nprint(1)\nio.stderr.write('2\\n')\nprint(3)");
    assert.deepEqual(shell('"$0" both.tea 2>&1'), printed("1\n2\n3\n"));
  });

  it("exits as the script asks", () => {
    const outcome = steep(["-e", "import sys; print('bye'); pcall(sys.exit, 3); print('no')"]);
    assert.deepEqual(outcome, { ...printed("bye\n"), status: 3 });
  });

  it("starts no REPL after a script that exits", () => {
    const outcome = steep(["-i", "-e", "import sys; sys.exit(3)"], { input: "print(1)" });
    assert.deepEqual(outcome, { ...printed(""), status: 3 });
  });

  it("says why standard input cannot be read", () => {
    assert.match(shell('"$0" - <.').stderr, /^Cannot open <stdin>: Is a directory/);
  });

  it("keeps to the time limit while a thrown value becomes text", () => {
    const code = "class E { new() {} function tostring() { while {} } } error(E.new())";
    const { status, stderr } = steep(["--timeout", "100ms", "-e", code]);
    assert.equal(status, 70);
    assert.match(stderr, /^<E instance>\n/);
  });

  it("stops at the time limit, whatever the script is doing", () => {
    for (const code of ["pcall(() => { while {} })", "import time; time.sleep(1000)"]) {
      const { status, stderr } = steep(["--timeout", "30ms", "-e", code]);
      assert.equal(status, 70);
      assert.match(stderr, /time limit/);
    }
    const waiting = shell('mkfifo quiet && "$0" --timeout 0.03 -e "input()" <>quiet');
    assert.match(waiting.stderr, /time limit/);
  });

  it("stops at the memory limit", () => {
    const grow = "var xs = []; for i in 0..1e6 { xs.add(i) }";
    assert.match(steep(["--max-memory", "2M", "-e", grow]).stderr, /memory limit/);
    assert.deepEqual(steep(["--max-memory", "64mb", "-e", grow]), printed(""));
  });

  it("ends quietly when its reader has gone", () => {
    const line = `trap '' PIPE; "$0" -e 'while { print("y") }' | head -n 1`;
    assert.deepEqual(shell(line), printed("y\n"));
  });

  it("fails when output cannot be written", { skip: !existsSync("/dev/full") }, () => {
    for (const args of [
      "--version",
      "-e 'print(1)'",
      "-e 'import sys; print(1); sys.exit(0)'",
      "-e 'while { print(1) }'",
      "-i -e 'print(1)' </dev/null",
      `-i <${write("entries", "print(1)\nimport sys; sys.exit(0)\n")}`,
      "-l ghost -e 'console.log(1)'",
      `-e 'import io; var f = io.open("/dev/full", "w"); f.write("never closed")'`,
    ]) {
      const { status, stderr } = shell(`"$0" ${args} >/dev/full`);
      assert.notEqual(status, 0, args);
      assert.match(stderr, /No space left on device/i, args);
    }
  });

  it("fails when a collected file could not be written", { skip: !existsSync("/dev/full") }, () => {
    const code = `import io, sys
      function forget() { io.open("/dev/full", "w").write("x") } forget() gc() print("on")`;
    const stderr = "Could not write a file that was never closed\n";
    for (const [ending, status] of [
      ["", 70],
      ["sys.exit(0)", 70],
      ["sys.exit(3)", 3],
    ])
      assert.deepEqual(steep(["-e", `${code} ${ending}`]), { status, stdout: "on\n", stderr });
  });
});
