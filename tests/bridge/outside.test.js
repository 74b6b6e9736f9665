// What comes from outside on demand, and what goes back out: modules, input, files and errors.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run, SteepError } from "steep-lang";
import { delay, failure, LANGUAGES, rejection, tea } from "./support.js";

const WORDS = {
  tea: {
    export: "export const",
    use: (name) => `import "${name}" as ${name}`,
    read: "input",
    extension: "tea",
    write: 'import io\nio.open("out/b.txt", "w").write("é")',
  },
  ghost: {
    export: "",
    use: (name) => `import "${name}"`,
    read: "console.read",
    extension: "gs",
    write: 'import "ghost:file"\nfile.write("out/b.txt", "é")',
  },
};

for (const language of LANGUAGES) {
  const { use, read, extension, write, export: exporting } = WORDS[language];
  const open = (options) => createSteep({ language, ...options });

  describe(`modules that are fetched, in ${language}`, () => {
    const sources = {
      outer: `${use("inner")}\n${exporting} n = inner.n + 1`,
      inner: `${exporting} n = 1`,
    };

    it("are waited for, once, by every run that needs them", async () => {
      const asked = [];
      const steep = await open({ modules: (name) => delay(2, asked.push(name) && sources[name]) });
      const start = () => steep.evalAsync(`${use("outer")}\nouter.n`, { concurrent: true });
      assert.deepEqual(await Promise.all([start(), start(), start()]), [2, 2, 2]);
      assert.deepEqual(asked, ["outer", "inner"]);
      assert.equal(steep.eval(`${use("inner")}\ninner.n`), 1);
    });

    it("may be missing, fail or hang, and need an asynchronous form", async () => {
      let answer;
      const steep = await open({
        modules: () => answer(),
        grant: { files: { [`disk.${extension}`]: sources.inner } },
      });
      answer = async () => undefined;
      await rejection("import", steep.evalAsync(use("inner")));
      assert.equal(await steep.evalAsync(`${use("disk")}\ndisk.n`), 1);
      answer = () => Promise.reject(new Error("offline"));
      assert.equal((await rejection("host", steep.evalAsync(use("inner")))).message, "offline");
      failure("usage", () => steep.eval(use("inner")));
      answer = () => new Promise(() => {});
      await rejection("timeout", steep.evalAsync(use("inner"), { limits: { timeMs: 5 } }));
      answer = async () => sources.inner;
      assert.equal(await steep.evalAsync(`${use("inner")}\ninner.n`), 1);
    });

    it("load afresh after `forget`", async () => {
      let version = 0;
      const files = { [`disk.${extension}`]: `${exporting} n = next()` };
      const modules = (name) => (name === "live" ? `${exporting} n = ${++version}` : undefined);
      const steep = await open({ modules, grant: { files }, globals: { next: () => ++version } });
      const both = () => steep.eval(`${use("live")}\n${use("disk")}\n;[live.n, disk.n]`);
      assert.deepEqual(
        [both(), both()],
        [
          [1, 2],
          [1, 2],
        ],
      );
      for (const name of ["live", "disk", "unknown"]) steep.forget(name);
      assert.deepEqual(both(), [3, 4]);
    });
  });

  describe(`input on demand, in ${language}`, () => {
    it("comes a line at a time, after its prompt", async () => {
      for (const give of [(line) => line, (line) => delay(1, line)]) {
        const [lines, log] = [["é\r\n", "", "two\nlines"], []];
        const stdin = () => log.push("ask") && give(lines.shift() ?? null);
        const source = `[${read}("name?"), ${read}(), ${read}(), ${read}(), ${read}(), ${read}()]`;
        const { value } = await run(source, {
          language,
          grant: { stdin },
          onOutput: (text) => log.push(text),
        });
        assert.deepEqual(value, ["é", "", "two", "lines", null, null]);
        assert.deepEqual(log, ["name?", "ask", "ask", "ask", "ask"]);
      }
    });

    it("reports a function that fails", async () => {
      const reading = (stdin, limits) => run(`${read}()`, { language, grant: { stdin }, limits });
      await rejection(
        "host",
        reading(() => Promise.reject(new Error("closed"))),
      );
      await rejection(
        "usage",
        reading(async () => 5),
      );
      await rejection(
        "timeout",
        reading(() => new Promise(() => {}), { timeMs: 20 }),
      );
      const steep = await open({ grant: { stdin: async () => "a" } });
      failure("usage", () => steep.eval(`${read}()`));
    });
  });

  it(`gives copies of the files that ${language} has written`, async () => {
    const grant = { files: { "out/a.txt": "a" } };
    const expected = { "out/a.txt": Uint8Array.of(97), "out/b.txt": Uint8Array.of(195, 169) };
    assert.deepEqual((await run(write, { language, grant })).files, expected);
    assert.ok(!("files" in (await run("1", { language }))));
    const steep = await open({ grant });
    steep.eval(write);
    steep.files()["out/a.txt"].fill(0);
    assert.deepEqual(steep.files(), expected);
  });

  it(`has errors of ${language} survive JSON`, async () => {
    const cause = new RangeError("no");
    cause.loop = cause;
    const globals = {
      fail() {
        throw cause;
      },
    };
    for (const source of ["\nfail()", "[1].pusj(2)", "1 +"]) {
      const error = await run(source, { language, globals }).catch((thrown) => thrown);
      const text = JSON.stringify(error);
      for (const copy of [SteepError.from(text), SteepError.from(JSON.parse(text))]) {
        assert.ok(copy instanceof SteepError);
        assert.deepEqual(
          [{ ...copy }, copy.message, copy.stack, `${copy.cause}`],
          [{ ...error }, error.message, error.stack, `${error.cause}`],
        );
      }
    }
    for (const bad of ["{", null, {}]) failure("usage", () => SteepError.from(bad));
  });
}

describe("Tea's io.stdin, on demand", () => {
  it("is read by size, by line and whole", async () => {
    const lines = ["abc", "def", "ghi", "jkl"];
    const steep = await tea({ grant: { stdin: () => delay(0, lines.shift()) } });
    assert.deepEqual(await steep.evalAsync("import io\n;[io.stdin.read(5), io.stdin.readline()]"), [
      "abc\nd",
      "ef",
    ]);
    assert.equal(await steep.evalAsync("io.stdin.read()"), "ghi\njkl\n");
    lines.push("1", "2");
    assert.equal(
      await steep.evalAsync('var all = ""\nfor line in io.stdin { all += line }\nall'),
      "12",
    );
  });

  it("meets the limits when it never ends", async () => {
    const reading = (line, limits) =>
      run("import io\nio.stdin.read()", { language: "tea", grant: { stdin: () => line }, limits });
    await rejection("timeout", reading("", { timeMs: 20 }));
    await rejection("memory", reading("x".repeat(1e5), { memoryBytes: 1 << 20 }));
  });
});
