import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { failure, LANGUAGES, SAY, tea } from "./support.js";

function traced(steep, source, settings) {
  const events = [];
  steep.eval(source, {
    file: "traced",
    trace: { onEvent: (event) => events.push(event), ...settings },
  });
  return events;
}

const texts = (preview) => preview.items.map(({ text }) => text);

describe("tracing", () => {
  it("says where each element of a sort came from", async () => {
    const steep = await tea();
    steep.eval("function order(xs) { xs.sort()\n return xs }");
    const events = [];
    assert.deepEqual(
      steep.call("order", [[3, 1, 2]], { trace: { onEvent: (e) => events.push(e) } }),
      [1, 2, 3],
    );
    const [{ op, before, after, from }, ...rest] = events;
    assert.deepEqual(
      [op, texts(before), texts(after), from, rest],
      ["sort", ["3", "1", "2"], ["1", "2", "3"], [1, 2, 0], []],
    );
    assert.equal(before.id, after.id);
  });
});

for (const language of LANGUAGES) {
  const { declare, append, fail } = SAY[language];

  describe(`tracing ${language}`, () => {
    it("sends plain snapshots with spans, parents and calls", async () => {
      const source = `// 😀\n[1, 2].map(function (x) { return [x] })`;
      const events = traced(await createSteep({ language }), source);
      assert.deepEqual(structuredClone(events), events);
      assert.deepEqual(
        events.map(({ op, span }) => [op, source.slice(span.start, span.end)]),
        [
          ["literal", "[1, 2]"],
          ["literal", "[x]"],
          ["literal", "[x]"],
          ["map", source.slice(6)],
        ],
      );
      const map = events[3];
      assert.deepEqual([map.span.file, map.span.line, map.span.column], ["traced", 2, 1]);
      assert.equal(events[1].parent, map.seq);
      assert.deepEqual(
        map.calls.map(({ result }) => result.text),
        ["[1]", "[2]"],
      );
    });

    it("places each of very many operations in a long source", async () => {
      const line = `[${Array(5000).fill('["é😀"]').join(", ")}];`;
      const source = `\ufeff${line}\r\n//${"x".repeat(1e6)}\n${line}`;
      const events = traced(await createSteep({ language }), source, {
        maxEvents: 20_000,
        maxItems: 1,
      });
      assert.equal(events.length, 10_002);
      const lineStarts = { 1: 1, 3: source.length - line.length };
      for (const { span, result } of events) {
        assert.equal(span.column, span.start - lineStarts[span.line] + 1);
        assert.equal(
          source.slice(span.start, span.end),
          result.length === 1 ? '["é😀"]' : line.slice(0, -1),
        );
      }
    });

    it("cuts previews and events short, and runs on", async () => {
      const steep = await createSteep({ language, globals: { xs: Array(1000).fill(0) } });
      const source = `${declare}n = 0\nwhile (n < 9) { xs.${append}(7); n += 1 }`;
      const events = traced(steep, source, { maxEvents: 2, maxItems: 5 });
      assert.deepEqual(
        events.map(({ op }) => op),
        [append, append, "truncated"],
      );
      assert.deepEqual(events[2], { op: "truncated" });
      assert.ok(events[0].after.items.length <= 5 && texts(events[0].after).includes("7"));
      assert.equal(steep.get("n"), 9);
    });

    it("reports an operation that fails, and then stops with the run", async () => {
      const steep = await createSteep({ language });
      const events = [];
      const trace = { onEvent: (event) => events.push(event) };
      const { message } = failure("runtime", () =>
        steep.eval(`[1].map(function (x) { return ${fail} })`, { trace }),
      );
      steep.eval("[1]");
      assert.deepEqual(
        events.map(({ op, error }) => [op, error]),
        [
          ["literal", undefined],
          ["map", message],
        ],
      );
    });

    it("changes no step count", async () => {
      const source = `${declare}n = 0\nwhile (true) { [3, 1, 2].map(function (x) { n += 1; return x }).sort() }`;
      async function reached(trace) {
        const steep = await createSteep({ language, limits: { steps: 40_000 } });
        failure("steps", () => steep.eval(source, { trace }));
        return steep.get("n");
      }
      assert.equal(await reached({ onEvent() {} }), await reached());
    });

    it("keeps the listener out of the instance, and blames it for what it throws", async () => {
      const steep = await createSteep({ language });
      failure("usage", () => traced(steep, "[1]", { onEvent: () => steep.get("x") }));
      failure("host", () => traced(steep, "[1]", { onEvent: () => JSON.parse("") }));
      assert.equal(traced(steep, "[1]").length, 1);
    });
  });
}
