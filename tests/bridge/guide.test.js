// Runs each JavaScript example of the manual. A line `EXPRESSION; // => VALUE` is an assertion.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

const CLAIM = /^(.+); \/\/ => (.+)$/gm;
const PACKAGE = /(?:import\.meta\.resolve\(("steep-lang[^"]*")\))|("steep-lang[^"]*")/g;

for (const name of ["docs/javascript.md", "docs/debug.md"])
  describe(name, () => {
    const page = readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
    const examples = [...page.matchAll(/^```js\n(.*?)^```$/gms)];
    assert.ok(examples.length > 0);

    for (const { 1: example, index } of examples) {
      it(`is right at line ${page.slice(0, index).split("\n").length}`, async () => {
        assert.ok(example.match(CLAIM), "the example claims nothing");
        const code = example
          .replace(CLAIM, "assert.deepEqual($1, $2);")
          // A data: module cannot look for packages.
          .replace(PACKAGE, (_, a, b) => JSON.stringify(import.meta.resolve(JSON.parse(a ?? b))));
        const module = `import assert from "node:assert/strict";\n${code}`;
        await import(`data:text/javascript,${encodeURIComponent(module)}`);
      });
    }
  });
