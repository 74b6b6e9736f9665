import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import * as slim from "steep-lang/slim";
import { canReadUrl, WASM, WASM_URL } from "./platform.js";
import { failure, ghost, LANGUAGES, rejection, SAY, tea } from "./support.js";

for (const language of LANGUAGES) {
  const { declare, print, append } = SAY[language];

  describe(`an instance of ${language}`, () => {
    it("gives the value of a final expression, or else null", async () => {
      const steep = await createSteep({ language });
      assert.equal(steep.eval("1 + 2"), 3);
      assert.equal(steep.eval(`${declare}x = 1`), null);
      assert.equal(steep.eval(""), null);
    });

    it("keeps variables between calls, and lets them be declared again", async () => {
      const steep = await createSteep({ language });
      steep.eval(`${declare}x = 1\nfunction plus(y) { return x + y }`);
      steep.eval(`${declare}x = 10`);
      assert.equal(steep.call("plus", [1]), 11);
      steep.set("x", 20);
      steep.set("fresh", null);
      assert.equal(steep.call(steep.get("plus"), [1]), 21);
      assert.deepEqual(
        ["x", "fresh", "absent"].map((name) => steep.get(name)),
        [20, null, undefined],
      );
      failure("usage", () => steep.call("absent"));
      failure("runtime", () => steep.call("x"));
    });

    it("checks syntax without running or declaring", async () => {
      const steep = await createSteep({ language, onOutput: assert.fail });
      steep.eval(`${declare}known = 1`);
      assert.deepEqual(steep.check(`${declare}x = known\n${print}(x)`), []);
      assert.deepEqual(
        steep.variables().map(({ name }) => name),
        ["known"],
      );
      const [error] = steep.check("\n1 + )", "sum");
      assert.deepEqual([error.kind, error.file, error.line, error.column], ["syntax", "sum", 2, 5]);
    });

    it("resets to the globals as they were given", async () => {
      const globals = { xs: [1], twice: (x) => x * 2 };
      const steep = await createSteep({ language, globals });
      globals.xs.push("later");
      steep.eval(`xs.${append}(2)\n${declare}y = 1`);
      steep.set("z", 1);
      steep.reset();
      assert.deepEqual(
        [steep.eval("[xs, twice(2)]"), steep.get("y"), steep.get("z")],
        [[[1], 4], undefined, undefined],
      );
    });

    it("shares nothing with another, even one that reuses its memory", async () => {
      const first = await createSteep({ language });
      first.eval(`${declare}secret = 1`);
      first[Symbol.dispose]();
      first.dispose();
      const second = await createSteep({ language });
      assert.equal(second.get("secret"), undefined);
      failure("usage", () => first.eval("1"));
      failure("usage", () => first.reset());
      await rejection("usage", first.evalAsync("1"));
    });

    it("can be called from its own host functions", async () => {
      const back = (n) => steep.call("inner", [n]) + steep.get("base");
      const steep = await createSteep({ language, globals: { back, reset: () => steep.reset() } });
      steep.eval(`${declare}base = 100\nfunction inner(n) { return n * 2 }`);
      assert.deepEqual(steep.eval("[1, 2].map(function (n) { return back(n) })"), [102, 104]);
      failure("usage", () => steep.eval("reset()"));
    });

    it("can be disposed of from a host function", async () => {
      const steep = await createSteep({ language, globals: { quit: () => steep.dispose() } });
      failure("abort", () => steep.eval("quit()\nwhile (true) {}"));
      failure("usage", () => steep.get("quit"));
    });

    it("describes its bytecode and variables", async () => {
      const steep = await createSteep({ language });
      const listings = steep.disassemble("function f(a) {\n  return a + 1\n}");
      assert.equal(listings[1].name, "f");
      assert.ok(
        listings[1].instructions.some(({ op, line }) => op.startsWith("ADD") && line === 2),
      );
      failure("syntax", () => steep.disassemble("1 +"));

      steep.eval(`${declare}xs = [10, 20, 30]`);
      const [{ name, value }] = steep.variables({ maxItems: 1 });
      assert.deepEqual([name, value.length, value.items.length], ["xs", 3, 1]);
      assert.equal(steep.inspect(value.id, { offset: 2 }).items[0].text, "30");
      assert.equal(steep.inspect(value.id + 1000), undefined);
    });
  });
}

describe("output", () => {
  it("is captured by `run`, also before a failure", async () => {
    const source = 'import io\nprint("é", 1)\nio.stderr.write("oh")\n';
    assert.deepEqual(await run(`${source}7`, { language: "tea" }), {
      value: 7,
      stdout: "é\t1\n",
      stderr: "oh",
    });
    const { stdout, stderr } = await rejection(
      "runtime",
      run(`${source}error("x")`, { language: "tea" }),
    );
    assert.deepEqual([stdout, stderr], ["é\t1\n", "oh"]);
  });

  it("arrives before each host call, with split characters whole", async () => {
    const seen = [];
    const steep = await tea({
      onOutput: (text) => seen.push(text),
      globals: { mark: () => seen.push("|") },
    });
    steep.eval('import io\nio.stdout.write("a")\nmark()\nfor b in "é\\xc3" { io.stdout.write(b) }');
    assert.equal(seen.join(""), "a|é\ufffd");
  });

  it("goes to the console by default, a line at a time", async (test) => {
    const steep = await ghost();
    const log = test.mock.method(console, "log", () => {});
    steep.eval('console.write("a")\nconsole.log("%s")\nconsole.log("")\nconsole.write("end")');
    assert.deepEqual(
      log.mock.calls.map((call) => call.arguments),
      [["a%s"], [""], ["end"]],
    );
  });

  it("blames a listener that throws", async () => {
    const cause = new Error("full");
    const steep = await tea({
      onOutput() {
        throw cause;
      },
    });
    const error = failure("host", () => steep.eval("\nprint(1)"));
    assert.deepEqual([error.cause, error.line], [cause, 2]);
  });
});

describe("bad arguments", () => {
  it("are usage errors", async () => {
    const bad = [
      { language: "lua" },
      { limits: { timeMs: -1 } },
      { limits: { timeMS: 1 } },
      { limits: { steps: "9" } },
      { grant: { files: { a: 1 } } },
      { onOutput: 1 },
      { trace: {} },
      { file: 1 },
      { limits: 100 },
      { signal: new AbortController() },
      { globals: new Map([["a", 1]]) },
      { globals: "a" },
      { modules: new Map() },
      { grant: true },
      { grant: { files: ["a.txt"] } },
      { grant: { env: "A=1" } },
      { grant: { args: "a" } },
    ];
    for (const options of bad) await rejection("usage", run("1", { language: "tea", ...options }));
    await rejection("usage", createSteep());
    const steep = await tea();
    failure("usage", () => steep.eval(1));
    failure("usage", () => steep.call(1));
    failure("usage", () => steep.call("print", "a"));
    failure("usage", () => steep.eval("1", "main.tea"));
    failure("usage", () => steep.call("typeof", [1], { file: 1 }));
    failure("usage", () => steep.variables(3));
    failure("usage", () => steep.inspect(1, 3));
    steep.eval("const fixed = 1");
    failure("usage", () => steep.set("fixed", 2));
  });

  it("do not include null, which leaves out what is optional", async () => {
    const nulls = (...names) => Object.fromEntries(names.map((name) => [name, null]));
    const grant = { ...nulls("files", "args", "stdin"), env: nulls("A") };
    const steep = await tea({
      ...nulls("globals", "modules", "limits", "onOutput", "wasm"),
      grant,
    });
    assert.deepEqual(steep.eval("import os\nos.env"), {});
    steep.eval("var xs = [7]\nfunction f() { return 1 }");
    for (const options of [null, nulls("file", "limits", "signal", "trace")]) {
      assert.equal(steep.eval("f()", options), 1);
      assert.equal(await steep.evalAsync("f()", options), 1);
      assert.equal(steep.call("f", null, options), 1);
      assert.equal(await steep.callAsync("f", null, options), 1);
    }
    assert.deepEqual(steep.check("1", null), []);
    assert.deepEqual(steep.withNumbers("xs", Array.from, null), [7]);
    const { value } = steep.variables(null).find(({ name }) => name === "xs");
    assert.equal(steep.inspect(value.id, null).text, "[7]");
  });

  it("name the global whose getter threw", async () => {
    const globals = {
      get price() {
        throw new Error("sold out");
      },
    };
    const { message } = await rejection("convert", tea({ globals }));
    assert.equal(message, "cannot convert price: sold out");
  });

  it("say that the address of the engine must be a URL object", async () => {
    assert.match((await rejection("load", tea({ wasm: "steep.wasm" }))).message, /URL object/);
  });

  it("do not include a view of bytes as a file, whatever its type", async () => {
    const a = new DataView(new TextEncoder().encode("-tea-").buffer, 1, 3);
    const steep = await tea({ grant: { files: { a } } });
    assert.equal(steep.eval('import io\nio.open("a").read()'), "tea");
  });
});

describe("steep-lang/slim", () => {
  const [url, bytes] = [WASM_URL, WASM];
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const dataUrl = new URL(`data:application/wasm;base64,${base64}`);

  it("takes a module, bytes or an address", async () => {
    for (const wasm of [new WebAssembly.Module(bytes), bytes, dataUrl]) {
      assert.equal((await slim.run("6 * 7", { language: "tea", wasm })).value, 42);
    }
  });

  it("reads a file", { skip: !canReadUrl }, async () => {
    assert.equal((await slim.createSteep({ language: "ghost", wasm: url })).eval("1"), 1);
  });

  it("says when it cannot load", async () => {
    const empty = new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    for (const wasm of [undefined, new Uint8Array(4), empty, new URL("missing", url), "text"]) {
      await assert.rejects(slim.run("1", { language: "tea", wasm }), {
        name: "SteepError",
        kind: "load",
      });
    }
  });
});
