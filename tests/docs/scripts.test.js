// Every block of Tea or Ghost in the manual that has an `// expect` comment runs as a case.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { root } from "../../scripts/commands.js";
import { command } from "../builds.js";
import { findCases, findFault } from "../cases/runner/case.js";
import { nativeTarget } from "../cases/runner/targets.js";

const target = nativeTarget(command);
const folder = mkdtempSync(join(tmpdir(), "steep-docs-"));
after(() => rmSync(folder, { recursive: true }));

const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
describe("the manual's scripts", () => {
  for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
    const text = readFileSync(join(root, page), "utf8");
    for (const block of text.matchAll(/^```(tea|ghost)\r?\n(.*?)^```/gms)) {
      const [, language, source] = block;
      if (!source.includes("// expect")) continue;
      it(`${page}:${text.slice(0, block.index).split("\n").length}`, async () => {
        const path = join(folder, `example.${language}`);
        writeFileSync(path, source);
        const [example] = findCases(path);
        const fault = findFault(example, await target.run(example));
        assert.ok(!fault, fault);
      });
    }
  }
});
