import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep, run } from "steep-lang";
import { failure, ghost, LANGUAGES, rejection, SAY, tea } from "./support.js";

const thrower = (value) => () => {
  throw value;
};

for (const language of LANGUAGES) {
  describe(`errors in ${language}`, () => {
    it("count UTF-16 units, and list frames innermost first", async () => {
      const source = '// 😀 é\r\nfunction f(x) {\r\n  return "😀" + x\r\n}\r\nf(1)';
      const error = await rejection("runtime", run(source, { language, file: "cups" }));
      assert.deepEqual([error.file, error.line, error.column], ["cups", 3, 15]);
      assert.equal(source.slice(error.start, error.end), "+");
      assert.deepEqual(
        error.frames.map(({ name, line }) => [name, line]),
        [
          ["f", 3],
          ["<script>", 5],
        ],
      );
      assert.match(
        error.stack,
        /^SteepError: .*\n {4}at f \(cups:3:15\)\n {4}at <script> \(cups:5:/,
      );
      assert.ok(error.report.includes(error.message) && !error.message.includes("cups"));
    });

    it("carry what a host function threw, and where it was called", async () => {
      for (const cause of [new RangeError("too hot"), "text", undefined, Object.create(null)]) {
        const error = await rejection(
          "host",
          run("\n  boil()", { language, globals: { boil: thrower(cause) } }),
        );
        assert.ok("cause" in error);
        assert.equal(error.cause, cause);
        assert.equal(error.line, 2);
      }
    });

    it("place a result that cannot cross at the call", async () => {
      const error = await rejection(
        "convert",
        run("\nnow()", { language, globals: { now: () => [Symbol()] } }),
      );
      assert.deepEqual(
        [error.line, error.message],
        [2, "cannot convert result[0]: it is a symbol"],
      );
    });

    it("wrap an ordinary error of a nested call, or any of another instance", async () => {
      const other = await createSteep({ language, limits: { steps: 10 } });
      const globals = {
        again: () => steep.eval(SAY[language].fail),
        spin: () => other.eval("while (true) {}"),
      };
      const steep = await createSteep({ language, globals });
      assert.equal(failure("host", () => steep.eval("again()")).cause.kind, "runtime");
      assert.equal(failure("host", () => steep.eval("spin()")).cause.kind, "steps");
    });

    it("leave the instance working, whatever their kind", async () => {
      const { declare, print, fail } = SAY[language];
      const steep = await createSteep({
        language,
        globals: { bad: thrower(1), odd: () => Symbol(), later: async () => 1 },
        limits: { outputBytes: 100, memoryBytes: 32 << 20 },
        onOutput() {},
      });
      steep.eval(`${declare}kept = [1]\nfunction down() { return 1 + down() }`);
      const cases = {
        syntax: ["1 +"],
        runtime: [fail],
        import: ['import "absent"'],
        host: ["bad()"],
        convert: ["odd()"],
        depth: ["down()"],
        timeout: ["while (true) {}", { limits: { timeMs: 1 } }],
        steps: ["while (true) {}", { limits: { steps: 100 } }],
        memory: ['"x".repeat(100000000)'],
        output: [`while (true) { ${print}(1) }`],
        abort: ["1", { signal: AbortSignal.abort() }],
        exit: [language === "tea" ? "import sys; sys.exit(3)" : 'import "ghost:os"; os.exit(3)'],
        usage: ["later()"],
      };
      for (let round = 0; round < 10; round++) {
        for (const [kind, [source, options]] of Object.entries(cases)) {
          const error = failure(kind, () => steep.eval(source, options));
          assert.equal(error.exitCode, kind === "exit" ? 3 : undefined);
          assert.equal(error.line, kind === "abort" ? undefined : kind === "depth" ? 2 : 1, kind);
          assert.deepEqual(steep.eval("kept"), [1]);
        }
      }
      steep.dispose();
    });
  });
}

describe("errors of one language", () => {
  it("have Ghost's category, hint and report", async () => {
    const steep = await ghost();
    const error = failure("runtime", () => steep.eval("[1].pusj(2)", { file: "a.gs" }));
    assert.equal(error.category, "property");
    assert.match(error.hint, /push/);
    assert.match(error.report, /^property error: .*\n --> a\.gs:1:5\n/);
  });

  it("have Tea's report, and the text of any thrown value", async () => {
    const steep = await tea();
    const error = failure("runtime", () => steep.eval('error([1, "a"])', { file: "a.tea" }));
    assert.equal(error.message, '[1, "a"]');
    assert.equal(error.report, '[1, "a"]\nFile a.tea [line 1] in function <script>\n');
    assert.equal(error.category, undefined);
  });

  it("keep a thrown value's `tostring` under the limits", async () => {
    const steep = await tea({ limits: { steps: 1e5 } });
    const throwing = (body) =>
      `class E { new() {} function tostring() { ${body} } } error(E.new())`;
    assert.equal(failure("runtime", () => steep.eval(throwing('return "mine"'))).message, "mine");
    failure("steps", () => steep.eval(throwing("while {}")));
  });

  it("let Tea catch a host function's", async () => {
    const steep = await tea({ globals: { boil: thrower(new Error("too hot")) } });
    assert.deepEqual(steep.eval("pcall(boil)"), [false, "too hot"]);
  });
});
