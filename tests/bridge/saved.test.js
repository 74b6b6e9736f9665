// Source as people really save it, by each way that it reaches the package.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { run } from "steep-lang";

const LANGUAGES = {
  tea: { extension: "tea", source: '// Thé\nprint("""a\nb""".len)\n' },
  ghost: { extension: "gs", source: "// Thé\nconsole.log(`a\nb`.length())\n" },
};

/** As UTF-16, with a byte order mark. */
function wide(source, isLittleEndian) {
  const text = `\uFEFF${source}`;
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), isLittleEndian);
  return new Uint8Array(view.buffer);
}

for (const [language, { extension, source }] of Object.entries(LANGUAGES)) {
  const imported = (options) => run('import "saved"', { language, ...options });
  const granted = (contents) =>
    imported({ grant: { files: { [`saved.${extension}`]: contents } } });
  const WAYS = {
    "given to run": (text) => run(text, { language }),
    "among the modules": (text) => imported({ modules: { saved: text } }),
    "in a granted file": (text) => granted(new TextEncoder().encode(text)),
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
      for (const bytes of [wide(source, true), wide(source, false), wide(source, true).subarray(2)])
        await assert.rejects(granted(bytes), { message: /UTF-16/ });
    });

    it("is refused as UTF-16 when the caller has read it as UTF-8", () =>
      assert.rejects(run(new TextDecoder().decode(wide(source, true)), { language }), {
        message: /UTF-16/,
      }));
  });
}
