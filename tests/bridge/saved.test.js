// Source as people really save it, by each way that it reaches the package.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run } from "steep-lang";

const LANGUAGES = {
  tea: { extension: "tea", source: '// Thé\nprint("""a\nb""".len)\n' },
  ghost: { extension: "gs", source: "// Thé\nconsole.log(`a\nb`.length())\n" },
};

for (const [language, { extension, source }] of Object.entries(LANGUAGES)) {
  const imported = (options) => run('import "saved"', { language, ...options });
  const granted = (contents) =>
    imported({ grant: { files: { [`saved.${extension}`]: contents } } });
  const WAYS = {
    "given to run": (text) => run(text, { language }),
    "among the modules": (text) => imported({ modules: { saved: text } }),
    "in a granted file": (text) => granted(Buffer.from(text)),
  };

  describe(`${language} source`, () => {
    for (const [way, start] of Object.entries(WAYS)) {
      it(`${way} may have a byte order mark, CR LF and no last line break`, async () => {
        const { stdout } = await start(`\uFEFF${source.trimEnd().replaceAll("\n", "\r\n")}`);
        assert.equal(stdout, "3\n");
        assert.equal((await start("\uFEFF")).stdout, "");
      });

      it(`${way} is told of a pasted character`, async () => {
        await assert.rejects(start("(\u201Ca\u201D)"), { message: /U\+201C/ });
        await assert.rejects(start("(1\u00A0)"), { message: /U\+00A0/ });
      });
    }

    it("is refused as UTF-16, in either byte order", async () => {
      const wide = () => Buffer.from(`\uFEFF${source}`, "utf16le");
      for (const bytes of [wide(), wide().swap16(), wide().subarray(2)])
        await assert.rejects(granted(bytes), { message: /UTF-16/ });
    });

    it("is refused as UTF-16 when the caller has read it as UTF-8", () =>
      assert.rejects(run(Buffer.from(`\uFEFF${source}`, "utf16le").toString(), { language }), {
        message: /UTF-16/,
      }));
  });
}
