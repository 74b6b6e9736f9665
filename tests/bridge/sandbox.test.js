// Every library function that touches the outside, with nothing granted and with a grant.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { failure, ghost, LANGUAGES, rejection, tea } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "steep-sandbox-"));
for (const name of ["real.tea", "real.gs"]) writeFileSync(join(folder, name), "1");
after(() => rmSync(folder, { recursive: true }));
process.env.STEEP_TEST_VARIABLE = "real";

const TEA_MODULES = "import io, os, sys, time\n";
const GHOST_MODULES = 'import "ghost:file"; import "ghost:os"; import "ghost:date";\n';
const globals = { folder, real: join(folder, "real.tea"), fresh: join(folder, "fresh") };

describe("with nothing granted", () => {
  it("Tea reaches no file, variable, argument or input", async () => {
    const steep = await tea({ globals });
    steep.eval(TEA_MODULES);
    for (const source of [
      "io.open(real)",
      'io.open(fresh, "w")',
      'io.open("a", "w")',
      "os.mkdir(fresh)",
    ]) {
      failure("runtime", () => steep.eval(source));
    }
    failure("runtime", () => steep.eval("loadfile(real)"));
    failure("import", () => steep.eval(`import ${JSON.stringify(join(folder, "real"))}`));
    const seen = `[os.remove(real), os.rename(real, fresh), os.getenv("STEEP_TEST_VARIABLE"), os.env,
      sys.argv, input(), io.stdin.read()]`;
    assert.deepEqual(steep.eval(seen), [false, false, null, {}, ["<eval>"], null, ""]);
    steep.eval('os.setenv("STEEP_TEST_VARIABLE", "changed")');
    assert.equal(process.env.STEEP_TEST_VARIABLE, "real");
    assert.deepEqual(readdirSync(folder), ["real.gs", "real.tea"]);
  });

  it("Ghost reaches none either", async () => {
    const steep = await ghost({ globals });
    steep.eval(GHOST_MODULES);
    const calls = [
      "read(real)",
      "size(real)",
      "isDirectory(folder)",
      "list(folder)",
      "delete(real)",
      'write(fresh, "")',
      'append(real, "")',
      "mkdir(fresh)",
      "copy(real, fresh)",
      "move(real, fresh)",
    ];
    for (const call of calls) {
      assert.equal(failure("runtime", () => steep.eval(`file.${call}`)).category, "system", call);
    }
    failure("import", () => steep.eval(`import ${JSON.stringify(join(folder, "real"))}`));
    assert.deepEqual(steep.eval("[file.exists(real), os.args()]"), [false, ["<eval>"]]);
    assert.deepEqual(readdirSync(folder), ["real.gs", "real.tea"]);
  });

  it("no JavaScript global is visible", async () => {
    for (const language of LANGUAGES) {
      const steep = await createSteep({ language });
      for (const name of ["globalThis", "process", "fetch", "constructor", "__proto__"]) {
        assert.equal(steep.get(name), undefined);
        failure("import", () => steep.eval(`import "${name}"`));
      }
    }
  });

  it("the clock and time zones work", async () => {
    const seconds = (await tea()).eval("import time; time.time()");
    assert.ok(Math.abs(seconds - Date.now() / 1000) < 60);
    const steep = await ghost();
    steep.eval(GHOST_MODULES);
    const offset = (month, zone) =>
      steep.eval(`date.zoneOffset(date.ofInZone(2024, ${month}, 1, "${zone}"))`);
    assert.deepEqual(
      [offset(1, "America/St_Johns"), offset(7, "Europe/Paris"), offset(1, "Europe/London")],
      [-12600, 7200, 0],
    );
    assert.equal(failure("runtime", () => offset(1, "Mars/Olympus")).category, "value");
  });
});

describe("a grant", () => {
  it("supplies variables, arguments and input", async () => {
    const grant = { env: { CUP: "a=b" }, args: ["-x", "é"], stdin: "one\ntwo\nrest" };
    const source = `${TEA_MODULES}[os.env, sys.argv, input(), io.stdin.readline(), io.stdin.read()]`;
    const { value } = await run(source, { language: "tea", file: "main.tea", grant });
    assert.deepEqual(value, [{ CUP: "a=b" }, ["main.tea", "-x", "é"], "one", "two", "rest"]);
  });

  it("gives files the manners of C's", async () => {
    const bytes = new Uint8Array([97, 98, 99]);
    const steep = await tea({ grant: { files: { "data/a": bytes } } });
    const value = steep.eval(`${TEA_MODULES}
      var f = io.open("./data/../data/a", "r+")
      f.seek("set", 1) f.write("X") f.seek("end", 1) f.write("!") f.close()
      f = io.open("/data/a", "a") f.seek("set") f.write("?") f.close()
      var fails = (action) => not pcall(action)[0];
      [io.open("data/a").read(), fails(() => io.open("data/a").write("x")),
       fails(() => io.open("data/b", "w").read()), fails(() => io.open("data/a/b", "w")),
       fails(() => io.open("data")), fails(() => io.open("data/a").seek("set", -1)),
       os.remove("data"), os.rename("data", "data/in"), os.rename("data", "moved"),
       os.remove("moved/a"), os.remove("/")]`);
    assert.deepEqual(value, [
      "aXc\0!?",
      true,
      true,
      true,
      true,
      true,
      false,
      false,
      true,
      true,
      false,
    ]);
    assert.deepEqual([...bytes], [97, 98, 99]);
    steep.reset();
    assert.equal(steep.eval('import io; io.open("data/a").read()'), "abc");
  });

  it("forms a writable tree that is not the disk", async () => {
    const steep = await ghost({ globals, grant: { files: { "app/a.txt": "é" } } });
    const value = steep.eval(
      `${GHOST_MODULES}
      file.mkdir("x/y"); file.copy("a.txt", "x/b"); file.append("x/b", "!"); file.move("x/b", "x/c");
      file.mkdir(folder); file.write(fresh, "in memory");
      [file.list("x"), file.read("x/c"), file.size("/app/a.txt"), file.isDirectory("x/y"), file.exists(real)]`,
      { file: "app/main.gs" },
    );
    assert.deepEqual(value, [["c", "y"], "é!\n", 2, true, false]);
    assert.ok(!existsSync(globals.fresh));
  });

  it("counts what scripts write against the memory limit, until it is removed", async () => {
    const steep = await tea({ grant: { files: {} }, limits: { memoryBytes: 4 << 20 } });
    steep.eval(`${TEA_MODULES}var text = "x".repeat(10000)`);
    steep.eval(
      'for i in 0..2000 { var f = io.open("a", "w") f.write(text) f.close() os.remove("a") }',
    );
    failure("memory", () =>
      steep.eval('var f = io.open("a", "w") f.seek("set", 1e12) f.write("x")'),
    );
    failure("memory", () =>
      steep.eval('f = io.open("b", "w") os.remove("b") while { f.write(text) }'),
    );
    steep.reset();
    failure("memory", () => steep.eval("import os; for i in 0..1e9 { os.mkdir(tostring(i)) }"));
  });
});

describe("imports", () => {
  const exporting = {
    tea: (text) => `export var text = ${text}`,
    ghost: (text) => `text = ${text}`,
  };
  for (const language of LANGUAGES) {
    const exported = exporting[language];
    const extension = language === "tea" ? "tea" : "gs";

    it(`in ${language} try \`modules\`, then files beside the script, and run each once`, async () => {
      let runs = 0;
      const steep = await createSteep({
        language,
        globals: { count: () => ++runs },
        modules: { both: exported("count()") },
        grant: {
          files: {
            [`app/both.${extension}`]: exported(0),
            [`app/lib/é.${extension}`]: `\ufeff${exported('"file"')}\r\n`,
          },
        },
      });
      const source = 'import "both" as a; import "lib/é" as b; [a.text, b.text]';
      for (let i = 0; i < 2; i++)
        assert.deepEqual(steep.eval(source, { file: "app/main" }), [1, "file"]);
    });

    it(`in ${language} may come from a function`, async () => {
      const modules = (name) =>
        ({ one: exported(1), broken: "\n(" })[name] ??
        (name === "bad" ? JSON.parse("") : undefined);
      const importing = (name) => run(`import "${name}" as m; m.text`, { language, modules });
      assert.equal((await importing("one")).value, 1);
      await rejection("import", importing("two"));
      assert.ok((await rejection("host", importing("bad"))).cause instanceof SyntaxError);
      const { file, line } = await rejection("syntax", importing("broken"));
      assert.deepEqual([file, line], ["broken", 2]);
    });
  }

  it("prefer a built-in module", async () => {
    const options = { language: "tea", modules: { math: "export var pi = 3" } };
    assert.equal((await run("import math; math.pi", options)).value, Math.PI);
  });
});
