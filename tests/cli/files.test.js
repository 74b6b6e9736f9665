// Scripts as people really save them, and things that are not scripts at all.
import assert from "node:assert/strict";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { folder, printed, shell, steep, write } from "./support.js";

const LANGUAGES = [
  {
    extension: "tea",
    failure: 65,
    unreadable: 75,
    source: '// Thé\nvar s = """a\nb"""\nprint(s.len)\n',
    importing: 'import "saved"',
  },
  {
    extension: "gs",
    failure: 1,
    unreadable: 1,
    source: "// Thé\ns = `a\nb`\nconsole.log(s.length())\n",
    importing: 'import "saved"',
  },
];

const SAVED = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  "CR LF": (text) => text.replaceAll("\n", "\r\n"),
  "no last line break": (text) => text.trimEnd(),
  "a mark, a shebang and CR LF": (text) => `\uFEFF#!/bin/steep\n${text}`.replaceAll("\n", "\r\n"),
};

for (const { extension, failure, unreadable, source, importing } of LANGUAGES) {
  describe(`.${extension} files`, () => {
    for (const [manner, save] of Object.entries(SAVED)) {
      it(`run and import with ${manner}`, () => {
        const script = write(`saved.${extension}`, save(source));
        assert.deepEqual(steep([script]), printed("3\n"));
        assert.deepEqual(steep([write(`main.${extension}`, importing)]), printed("3\n"));
      });
    }

    it("run from any path", () => {
      const script = write(`mes thés/été 1.${extension.toUpperCase()}`, source);
      assert.deepEqual(steep([script]), printed("3\n"));
      assert.deepEqual(steep([join(folder, script)], { cwd: "/" }), printed("3\n"));
    });

    it("may be empty", () =>
      assert.deepEqual(steep([write(`empty.${extension}`, "")]), printed("")));

    it("are refused by cause when they are not UTF-8 text", () => {
      for (const [contents, cause] of [
        [Buffer.from(`\uFEFF${source}`, "utf16le"), /UTF-16/],
        ["(\u201Chello\u201D)", /U\+201C/],
        [Buffer.from("\x7FELF\x02\x01\x01".padEnd(4096, "\0")), /U\+007F/],
      ]) {
        const { status, stderr } = steep([write(`odd.${extension}`, contents)]);
        assert.equal(status, failure);
        assert.match(stderr, cause);
        assert.ok(stderr.length < 2000 && !stderr.includes("\0"));
      }
    });

    it("are refused by cause when they cannot be read", () => {
      write(`folder.${extension}/inside`, "");
      symlinkSync(`loop.${extension}`, join(folder, `loop.${extension}`));
      write(`locked.${extension}`, source, { mode: 0 });
      const causes = { absent: "No such file", folder: "Is a directory", loop: "Too many levels" };
      if (process.getuid() !== 0) causes.locked = "Permission denied";
      for (const [name, cause] of Object.entries(causes)) {
        const { status, stderr } = steep([`${name}.${extension}`]);
        assert.equal(status, unreadable);
        assert.match(stderr, new RegExp(`Cannot open ${name}.${extension}: ${cause}`, "i"));
      }
    });
  });
}

describe("copying a file", () => {
  const copy = (from, to) =>
    steep([write("copy.gs", `import "ghost:file"\nfile.copy("${from}", "${to}")`)]);
  const read = (name) => readFileSync(join(folder, name), "utf8");

  it("keeps the contents and the permissions", () => {
    write("original", "tea".repeat(20_000), { mode: 0o700 });
    assert.deepEqual(copy("original", "duplicate"), printed(""));
    assert.deepEqual(copy("original", write("longer", "x".repeat(70_000))), printed(""));
    assert.equal(read("longer"), read("original"));
    assert.equal(read("duplicate"), read("original"));
    assert.equal(statSync(join(folder, "duplicate")).mode & 0o777, 0o700);
  });

  it("loses nothing when there is no room", () => {
    write("large", "tea".repeat(20_000));
    write("cramped.gs", `import "ghost:file"\nfile.copy("large", "${write("small", "kept")}")`);
    assert.match(shell(`trap '' XFSZ; ulimit -f 8; "$0" cramped.gs`).stderr, /File too large/);
    assert.equal(read("small"), "kept");
  });

  it("loses nothing when the source is the target, a folder or absent", () => {
    write("precious", "kept");
    assert.deepEqual(
      ["./precious", ".", "absent"].map((from) => copy(from, "precious").status),
      [0, 1, 1],
    );
    assert.equal(read("precious"), "kept");
  });
});

describe("an open file", () => {
  it("is written where reading stopped, and read where writing did", () => {
    const code = `import io; var file = io.open("${write("cups", "one\ntwo\nsix\n")}", "r+")
      file.readline(); file.write("TWO\\n"); print(file.readline()); file.close()`;
    assert.deepEqual(steep(["-e", code]), printed("six\n"));
    assert.equal(readFileSync(join(folder, "cups"), "utf8"), "one\nTWO\nsix\n");
  });

  it("says why it cannot be used the other way", () => {
    for (const use of ['"w").read()', '"r").write("x")']) {
      assert.match(
        steep(["-e", `import io; io.open("way", ${use}`]).stderr,
        /^Bad file descriptor/,
      );
    }
  });
});
