// The state at a moment is the same by any route, and is what a print in its place shows.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "steep-lang";
import { record } from "steep-lang/debug";
import { seeds } from "../differential/settings.js";
import { randomSource } from "../lists/generator.js";
import { generateProgram } from "./programs.js";

/** Each variable as print shows it, from the innermost frame that has one of that name. */
function shown(frames, names) {
  const textOf = (name) => {
    const own = frames[0].variables.find((variable) => variable.name === name);
    const value = (own ?? frames.at(-1).variables.find((variable) => variable.name === name))
      ?.value;
    const isWhole = value?.items?.length === value?.length;
    return value?.items
      ? isWhole && `[${value.items.map(({ text }) => text).join(", ")}]`
      : value?.text;
  };
  return names.map(textOf);
}

for (const language of ["tea", "ghost"]) {
  it(`in generated ${language} programs`, async () => {
    let compared = 0;
    for (const seed of seeds(25)) {
      const { lines, source } = generateProgram(language, seed);
      const { below } = randomSource(seed);
      const story = `seed ${seed}:\n${source()}`;
      // A host that is slow to answer makes one recording take many more checkpoints.
      const slowly = `${source().replace("return k", "wait(); return k")}`;
      let waits = 0;
      const wait = () =>
        waits++ % 8 || waits > 32 ? null : new Promise((done) => setTimeout(done, 5));
      const one = await record(slowly, { language, globals: { wait } });
      const other = await record(slowly, { language, globals: { wait: () => null } });
      assert.equal(one.error, undefined, story);
      assert.equal(one.length, other.length, story);

      const indexes = Array.from({ length: 12 }, () => below(one.length));
      const moments = [];
      for (const index of indexes) moments.push(await one.at(index));
      for (const moment of moments.toSorted((a, b) => b.index - a.index)) {
        await other.lines(below(other.length));
        assert.deepEqual(await other.at(moment.index), moment, story);
      }

      for (let round = 0; round < 5; round++) {
        const at = 3 + below(lines.length - 3);
        const { names } = lines[at];
        if (!names) continue;
        const printed = (await run(source(at), { language })).stdout.split("\n").slice(0, -1);
        const filter = { line: at + 1, kind: "statement" };
        assert.equal(await one.count(filter), printed.length, story);
        if (printed.length === 0) continue;
        const time = below(printed.length);
        const { frames } = await one.at(await one.nth(filter, time));
        const expected = printed[time].split("|").slice(1);
        for (const [position, text] of shown(frames, names).entries()) {
          // A function has only the outer variables that it uses.
          if (text === false || (text === undefined && frames.length > 1)) continue;
          assert.equal(text, expected[position], `${names[position]} on line ${at + 1}, ${story}`);
          compared++;
        }
      }
    }
    assert.ok(compared > 200, `only ${compared} values were compared`);
  });
}
