// What a host needs in order to show a run as a terminal would.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "steep-lang";

it("tells of each read between the prompts, and of the end of input", async () => {
  const seen = [];
  const long = `a${"é".repeat(200)}\n`;
  await run('input("a? ")\ninput("b? ")', {
    language: "tea",
    grant: { stdin: long },
    onOutput: (text) => seen.push(text),
    onInput: (text) => seen.push(text || "<end>"),
  });
  assert.equal(seen.join(""), `a? ${long}b? <end>`);
});

it("ends the run if onInput throws", async () => {
  const onInput = () => assert.fail("no reading");
  await assert.rejects(run("input()", { language: "tea", onInput }), { kind: "host" });
});

it("clears only a terminal", async () => {
  const clear = async (terminal) =>
    (await run("console.clear()", { language: "ghost", terminal })).stdout;
  assert.equal(await clear(undefined), "");
  assert.equal(await clear(true), "\x1b[H\x1b[2J");
});

it("names the line of an empty loop that is aborted", async () => {
  for (const loop of ["while true { }", "do { } while x", "while x { }"]) {
    const stop = new AbortController();
    const onOutput = () => setTimeout(() => stop.abort(), 20);
    const options = { language: "tea", signal: stop.signal, onOutput };
    const source = `var x = 1; print(x)\n${loop}`;
    await assert.rejects(run(source, options), { kind: "abort", line: 2 }, loop);
  }
});

it("names the call of eval under a syntax error in its text", async () => {
  await assert.rejects(run('\neval("1 +")', { language: "tea", file: "main" }), ({ frames }) => {
    assert.deepEqual(
      frames.map(({ file, line }) => `${file}:${line}`),
      ["<eval>:1", "main:2"],
    );
    return true;
  });
});
