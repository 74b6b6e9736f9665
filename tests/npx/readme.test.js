// What someone who has only the package can read.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { Marked } from "marked";
import { project } from "./installed.js";

const installed = join(project.folder, "node_modules/steep-lang");
const readme = readFileSync(join(installed, "README.md"), "utf8");

it("has every file that the README and the manual link to", () => {
  const manual = readdirSync(join(installed, "docs")).filter((name) => name.endsWith(".md"));
  const marked = new Marked();
  for (const page of ["README.md", ...manual.map((name) => `docs/${name}`)]) {
    marked.walkTokens(marked.lexer(readFileSync(join(installed, page), "utf8")), ({ href }) => {
      if (!href || href.startsWith("http")) return;
      const path = join(installed, dirname(page), href.split("#")[0]);
      assert.ok(existsSync(path), `${page} links to ${href}, which package.json does not pack`);
    });
  }
});

it("runs the README's scripts as it says", () => {
  for (const [language, file] of Object.entries({ tea: "scores.tea", ghost: "prices.gs" })) {
    const source = readme.split(`\`\`\`${language}\n`)[1].split("```")[0];
    project.write(file, source);
    const [, expected] = source.split("// expect: ");
    assert.equal(project.run("npx", "--offline", "steep-lang", file), expected);
  }
});
