// The REPL and error reports, on a real pseudo-terminal.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { root } from "../../scripts/commands.js";
import { command, folder, isNative, PATIENCE_MS, printed, steep, write } from "./support.js";

const relay = join(folder, "terminal");
execFileSync(process.env.CC ?? "cc", [join(root, "tests/cli/terminal.c"), "-o", relay]);

const [CTRL_C, CTRL_D, UP] = ["\x03", "\x04", "\x1b[A"];
const cache = isNative ? readFileSync(join(command, "../CMakeCache.txt"), "utf8") : "";
/** How the readline of Node wipes a row and moves along it. */
const CURSOR_MOVE = new RegExp(`${"\x1b"}\\[\\d*[GJ]`, "g");
const needsLibedit = { skip: cache.includes("STEEP_LIBEDIT_HEADERS-NOTFOUND") && "no libedit" };

function openTerminal(test, args = [], variables = {}, program = command) {
  const { PATH, ASAN_OPTIONS, UBSAN_OPTIONS, STEEP_STRESS, STEEP_ISOLATE } = process.env;
  const inherited = { PATH, ASAN_OPTIONS, UBSAN_OPTIONS, STEEP_STRESS, STEEP_ISOLATE };
  const env = { ...inherited, HOME: folder, TERM: "xterm", NO_COLOR: "1", ...variables };
  const child = spawn(relay, [program, ...args], { cwd: folder, env });
  const closed = once(child, "close");
  // A process that a signal ends writes no coverage, and is not checked for leaks.
  test.after(async () => {
    const impatience = setTimeout(() => child.kill(), PATIENCE_MS);
    child.stdin.on("error", () => {}).write(CTRL_D);
    await closed;
    clearTimeout(impatience);
  });
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen = (screen + text).replaceAll("\r", "").replace(CURSOR_MOVE, "");
  });
  return {
    /** Types, waits for `text` to appear, and gives all that appeared up to its end. */
    async type(keys, text) {
      if (keys) child.stdin.write(keys);
      const signal = AbortSignal.timeout(PATIENCE_MS);
      while (!screen.includes(text)) {
        await once(child.stdout, "data", { signal }).catch(() =>
          assert.fail(`waited for ${JSON.stringify(text)} in ${JSON.stringify(screen)}`),
        );
      }
      const seen = screen.slice(0, screen.indexOf(text) + text.length);
      screen = screen.slice(seen.length);
      return seen;
    },
    async finish(keys) {
      if (keys) child.stdin.write(keys);
      const [status] = await closed;
      return { status, screen };
    },
  };
}

async function openRepl(test, args = [], variables = {}) {
  const terminal = openTerminal(test, args, variables);
  const prompt = args.includes("ghost") ? "ghost> " : "tea> ";
  await terminal.type("", prompt);
  /** Gives what appears between the typed line and the next prompt. */
  async function enter(line, next = prompt) {
    await terminal.type(`${line}\r`, "\n");
    return (await terminal.type("", next)).slice(0, -next.length);
  }
  return { ...terminal, enter };
}

describe("the REPL", { timeout: 2 * PATIENCE_MS }, () => {
  it("echoes values, and keeps names that may be declared again", async (test) => {
    const repl = await openRepl(test);
    assert.equal(await repl.enter("var x = 1"), "");
    assert.equal(await repl.enter("var x = [x, 'thé']"), "");
    assert.equal(await repl.enter("x"), '[1, "thé"]\n');
    assert.equal(await repl.enter("x[1]"), '"thé"\n');
    assert.equal(await repl.enter("{a: 1}"), "{a: 1}\n");
    assert.equal(await repl.enter("{ print(2) }"), "2\n");
    assert.equal(await repl.enter(""), "");
    assert.equal((await repl.finish("import sys; sys.exit(4)\r")).status, 4);
  });

  it("waits for the rest of an entry, in either language", async (test) => {
    const tea = await openRepl(test);
    await tea.enter("function twice(n) {", "...> ");
    await tea.enter("return n *", "...> ");
    await tea.enter("2 }");
    assert.equal(await tea.enter("twice(21)"), "42\n");
    const ghost = await openRepl(test, ["-l", "ghost"]);
    await ghost.enter("xs = [1,", ".....> ");
    await ghost.enter("2]");
    assert.equal(await ghost.enter("xs * 2"), "[2, 4]\n");
  });

  it("lives through errors and limits", async (test) => {
    const repl = await openRepl(test, ["--timeout", "1"]);
    await repl.enter("var kept = 7");
    assert.match(await repl.enter("kept +* 1"), /Expected expression.*\| {7}\^\n/s);
    assert.match(await repl.enter("eval('1 +')"), /Expected expression/);
    assert.match(await repl.enter("while {}"), /time limit/);
    assert.equal(await repl.enter("kept"), "7\n");
  });

  it("stops running code on Ctrl-C, and keeps the state", async (test) => {
    const repl = await openRepl(test);
    await repl.enter("import time; var n = 0");
    for (const endless of ["while {}", "time.sleep(1000)", "input()"]) {
      await repl.type(`n += 1; print('go' + 'ing'); ${endless}\r`, "going\n");
      assert.match(await repl.type(CTRL_C, "tea> "), /cancel/i);
    }
    assert.equal(await repl.enter("n"), "3\n");
  });

  it("leaves the terminal as it found it", needsLibedit, async (test) => {
    const line = 'before=$(stty -g); "$0"; test "$before" = "$(stty -g)"';
    const terminal = openTerminal(test, ["-c", line, command], {}, "sh");
    await terminal.type("", "tea> ");
    assert.equal((await terminal.finish(CTRL_D)).status, 0);
  });

  it("starts after a script, with its variables", async (test) => {
    const repl = await openRepl(test, ["-i", write("setup.tea", "var ready = 5\nerror('oops')")]);
    assert.equal(await repl.enter("ready"), "5\n");
  });

  it("drops an unfinished entry on Ctrl-C, and leaves on Ctrl-D", needsLibedit, async (test) => {
    const repl = await openRepl(test);
    await repl.enter("[1,", "...> ");
    await repl.type("2 + ", "2 + ");
    await repl.type(CTRL_C, "tea> ");
    // A signal would overtake the keys that came with it, and have the terminal discard them.
    await repl.type(`4${CTRL_C}`, "4\ntea> ");
    assert.equal(await repl.enter("3"), "3\n");
    assert.equal((await repl.finish(CTRL_D)).status, 0);
  });

  it("takes a paste at the cursor, and one of several lines", needsLibedit, async (test) => {
    const repl = await openRepl(test);
    assert.equal(await repl.enter(`'thé'${"\x1b[D".repeat(4)}vert, `), '"vert, thé"\n');
    await repl.type("function twice(n) {\r\treturn n * 2\r}\rtwice(21)\r", "42\n");
  });

  it("completes names and members", needsLibedit, async (test) => {
    const repl = await openRepl(test);
    await repl.enter("import math; var kettle = {litres: [2, 1]}");
    assert.equal(await repl.enter("ket\t.lit\t.rev\t()"), "[1, 2]\n");
    assert.equal(await repl.enter("\ttostr\t(math.sq\t(4)) + 'a'.upp\t()"), '"2A"\n');
    assert.equal(await repl.enter("List.n\t()"), "[]\n");
    assert.match(await repl.type("math.is\t", "tea> "), /\nisinfinity {2}isnan\n/);
    assert.equal(await repl.enter("n\t(0)").then((text) => text.split("\n").at(-2)), "false");
  });

  it("completes nothing where nothing fits", needsLibedit, async (test) => {
    const repl = await openRepl(test);
    await repl.enter("var m = {[1]: 0, ['a b']: 1, a_the: 2, ['é']: 4, n: 3}; class Plain {}");
    await repl.enter("error('stop'); var m_unset = 1");
    assert.equal(await repl.enter("m.a\t + m.a_th\t + m.a_the\t"), "6\n");
    assert.equal(await repl.enter("[...m.ke\t].len +\t1"), "6\n");
    for (const line of [
      "m.zz",
      "m_uns",
      "m.n.x.y",
      "nobody.le",
      "[].a.le",
      ".le",
      "m..le",
      "Plain.ne",
      "List.zz",
    ]) {
      assert.equal(await repl.type(`${line}\t`, "\x07"), `${line}\x07`);
      await repl.type(CTRL_C, "tea> ");
    }
    const listing = await repl.type("'a'.\t", "tea> ");
    assert.match(listing, /\bupper\b/);
    await repl.type(CTRL_C, "\n");
    await repl.type("", "tea> ");
  });

  it("prompts on standard error while its output goes to a file", async (test) => {
    const terminal = openTerminal(test, ["-c", '"$0" >echoed', command], {}, "sh");
    await terminal.type("", "tea> ");
    await terminal.type("{a:\n", "...> ");
    await terminal.type("1}\n", "tea> ");
    assert.equal((await terminal.finish(CTRL_D)).status, 0);
    assert.match(readFileSync(join(folder, "echoed"), "utf8"), /leaves\.\n\{a: 1\}\n$/);
  });

  it("keeps no history without a place for it", needsLibedit, async (test) => {
    for (const variables of [{ HOME: undefined }, { STEEP_HISTORY: "/dev/null" }]) {
      const first = await openRepl(test, [], variables);
      await first.enter("6 * 7");
      await first.finish(CTRL_D);
      assert.equal(await (await openRepl(test, [], variables)).enter(UP), "");
    }
  });

  it("remembers lines from one session to the next", needsLibedit, async (test) => {
    const variables = { STEEP_HISTORY: join(folder, "history") };
    const first = await openRepl(test, [], variables);
    await first.enter("6 * 7");
    await first.finish(CTRL_D);
    assert.equal(await (await openRepl(test, [], variables)).enter(UP), "42\n");
  });

  it("never saves history over another kind of file", needsLibedit, async (test) => {
    const path = join(folder, write("notes", "precious\n"));
    await (await openRepl(test, [], { STEEP_HISTORY: path })).enter("1");
    assert.equal(readFileSync(path, "utf8"), "precious\n");
  });

  it("reads plain lines from a pipe, with no prompts", () => {
    assert.deepEqual(steep(["-i"], { input: "var x = [1,\r\n2]\r\nx.len" }), printed("2\n"));
    assert.equal(steep(["-i"], { input: "(1 +" }).status, 65);
  });
});

describe("an error on a terminal", { timeout: 2 * PATIENCE_MS }, () => {
  const typo = write("typo.tea", "var total = 1\n\tprint('é', totl)");

  it("has the source line and a hint", async (test) => {
    const { status, screen } = await openTerminal(test, [typo]).finish();
    assert.equal(status, 65);
    assert.deepEqual(screen.split("\n").slice(1, 4), [
      "  |",
      "2 | \tprint('é', totl)",
      `  | \t${" ".repeat(11)}^^^^`,
    ]);
    assert.match(screen, /^File typo.tea, \[line 2\]: .*\n {2}= help: .*'total'/s);
    assert.equal(steep([typo]).stderr, `${screen.split("\n")[0]}\n`);
  });

  it("is plain on a dumb terminal, and needs no place in the source", async (test) => {
    const variables = { NO_COLOR: undefined, TERM: "dumb" };
    const { screen } = await openTerminal(test, ["absent.tea"], variables).finish();
    assert.match(screen, /^Cannot open absent.tea: [\w ]+\n {2}= help: looked in \S+\n$/);
  });

  it("is in colour unless NO_COLOR is set", async (test) => {
    for (const script of [typo, write("typo.gs", "total = 1\ntotl")]) {
      const { screen } = await openTerminal(test, [script], { NO_COLOR: "" }).finish();
      assert.ok(screen.startsWith("\x1b[1;31m") && screen.includes("\x1b[1;31m^^^^\x1b[0m"));
      assert.ok(screen.includes("\x1b[36m= help:"));
    }
  });
});
