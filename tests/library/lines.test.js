// A file saved on Windows reads as the same lines, natively and in wasm.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run } from "steep-lang";
import { onlyWasm } from "../builds.js";
import { steep, write } from "../cli/support.js";

const MARK = "\uFEFF";
const SAVED = `${MARK}a\r\n${MARK}b\r\n\r\nc\rd`;
const FILES = { saved: SAVED, bare: MARK };

const ENGINES = {
  natively(language, source) {
    for (const [name, contents] of Object.entries(FILES)) write(name, contents);
    const { stdout, stderr } = steep(["-l", language, write("script", source)], { input: SAVED });
    return stdout + stderr;
  },
  "in wasm": async (language, source) =>
    (await run(source, { language, grant: { files: FILES, stdin: SAVED } })).stdout,
};

const sizes = (file) =>
  `import io; var sizes = []; for line in ${file} { sizes.add(line.len) } print(sizes)`;

for (const [place, start] of Object.entries(ENGINES)) {
  describe(`lines ${place}`, { skip: place === "in wasm" && onlyWasm }, () => {
    for (const [name, language, source, expected] of [
      ["of a text file", "tea", sizes("io.open('saved')"), "[1, 4, 0, 3]"],
      ["of a binary file", "tea", sizes("io.open('saved', 'rb')"), "[5, 5, 1, 3]"],
      ["of a file with only a mark", "tea", sizes("io.open('bare')"), "[]"],
      ["of standard input", "tea", `print(input().len); ${sizes("io.stdin")}`, "1\n[4, 0, 3]"],
      [
        "after a read and a seek",
        "tea",
        "import io; var f = io.open('saved'); print(f.read(6).len, f.readline().len, f.seek('set'), f.readline())",
        "6\t4\t0\ta",
      ],
      [
        "of the console",
        "ghost",
        "console.log(console.read().length(), console.read().length())",
        "1 2",
      ],
      ["of a whole file", "ghost", 'import "ghost:file"; console.log(file.read("saved")[0])', "a"],
    ])
      it(name, async () => assert.equal(await start(language, source), `${expected}\n`));
  });
}

it("a copy takes steps for its bytes", { skip: onlyWasm }, async () => {
  const options = { language: "ghost", grant: { files: { big: "x".repeat(1 << 20) } } };
  const copies = (count) =>
    run(`import "ghost:file"; for (i in 1..${count}) { file.copy("big", "other") }`, {
      ...options,
      limits: { steps: 100_000 },
    });
  await copies(1);
  await assert.rejects(copies(20), { kind: "steps" });
});
