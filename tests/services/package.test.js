// The editor support of the packed package, in a project of its own.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the scripts' templates.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { build } from "esbuild";
import { expect } from "playwright/test";
import { createHighlighter } from "shiki";
import { keywords } from "steep-lang/reference";
import { launchChromium } from "../../scripts/chromium.js";
import { root } from "../../scripts/commands.js";
import { Project } from "../bridge/project.js";
import { scriptsIn } from "./support.js";

const project = new Project();
let highlighter;

before(async () => {
  const [{ filename }] = JSON.parse(project.run("npm", "pack", root, "--json", "--ignore-scripts"));
  project.install("--offline", `./${filename}`);
  // The peer dependency, as the user would have installed it.
  const peers = "node_modules/@codemirror";
  symlinkSync(join(root, peers), join(project.folder, peers), "junction");
  const require = createRequire(join(project.folder, "use.js"));
  const langs = ["tea", "ghost"].map((name) => require(`steep-lang/${name}.tmLanguage.json`));
  highlighter = await createHighlighter({ langs, themes: ["github-light"] });
});
after(() => project.remove());

it("lints, completes and describes", () => {
  project.write(
    "use.js",
    `import { createSteep } from "steep-lang";
    const steep = await createSteep({ language: "ghost" });
    console.log(JSON.stringify([
      steep.lint("x = )\\nconsole.log(nobody)").map((found) => [found.severity, found.line]),
      steep.complete("[1].", 4).some(({ name }) => name === "push"),
      steep.describe("console.log", 9).doc,
    ]));`,
  );
  const [problems, offersPush, doc] = JSON.parse(project.run(process.execPath, "use.js"));
  assert.deepEqual(problems, [
    ["error", 1],
    ["warning", 2],
  ]);
  assert.ok(offersPush);
  assert.match(doc, /^Prints/);
});

it("makes an editor of CodeMirror with one extension", async (test) => {
  const source = `import { EditorView } from "@codemirror/view";
    import { createSteep } from "steep-lang";
    import { steepSupport } from "steep-lang/codemirror";
    createSteep({ language: "ghost", globals: { order: { total: 3 } } }).then((steep) => {
      const extensions = steepSupport(steep, { link: ({ member }) => "#" + member });
      new EditorView({ extensions, parent: document.body }).focus();
    });`;
  project.write("editor.ts", source);
  const strictly = [
    "--noEmit",
    "--strict",
    "--module",
    "node16",
    "--target",
    "es2022",
    "editor.ts",
  ];
  project.run(process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...strictly);
  const options = { absWorkingDir: project.folder, entryPoints: ["editor.ts"], bundle: true };
  const { outputFiles } = await build({ ...options, write: false });

  const browser = await launchChromium();
  test.after(() => browser.close());
  const page = await browser.newPage();
  await page.setContent("<body style='margin: 8em'>");
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.locator(".cm-focused").waitFor();

  await page.keyboard.type("if (true) {\nconsole.log(order.to");
  await expect(page.locator(".cm-completionLabel")).toHaveText(["total"]);
  await page.keyboard.press("Tab");
  await page.keyboard.type(", ordr)\n}");
  const lines = await page.locator(".cm-line").allTextContents();
  assert.deepEqual(lines, ["if (true) {", "  console.log(order.total, ordr)", "}"]);
  await expect(page.getByText("if", { exact: true })).not.toHaveCSS("color", "rgb(0, 0, 0)");

  await page.locator(".cm-lintRange-warning", { hasText: "ordr" }).hover();
  await expect(page.locator(".cm-diagnostic")).toContainText("did you mean `order`?");
  const line = await page.locator(".cm-line").nth(1).boundingBox();
  const { width } = await page.locator(".cm-lintRange-warning").boundingBox();
  await page.mouse.move(line.x + (width / "ordr".length) * "  console.lo".length, line.y + 8);
  await expect(page.locator(".member-doc")).toContainText("console.log(...values: any)");
  await expect(page.getByRole("link", { name: "Manual" })).toHaveAttribute("href", "#log");
});

/** Each piece of the text but for spaces, with its scopes within the language's own. */
function tokenize(lang, source) {
  return highlighter
    .codeToTokensBase(source, { lang, theme: "github-light", includeExplanation: "scopeName" })
    .flatMap((line) => line.flatMap(({ explanation }) => explanation))
    .map(({ content, scopes }) => [content.trim(), scopes.slice(1).at(-1)?.scopeName])
    .filter(([text]) => text);
}

it("has grammars that follow each language's own rules", () => {
  const source = '"a${ {k: 1}.k }" /* /* */ if */ 0x1F 1..2 m.class f(nil, null) # x';
  const scopeOf = (lang, text) => tokenize(lang, source).find(([piece]) => piece.includes(text))[1];
  for (const [text, tea, ghost] of [
    ["1", "constant.numeric", "string.quoted.double"],
    ["if", "comment.block", "keyword.control"],
    ["x1F", "constant.numeric", "variable.other"],
    ["..", "keyword.operator", "keyword.operator"],
    ["class", "variable.other.property", "variable.other.property"],
    ["nil", "constant.language", "variable.other"],
    ["null", "variable.other", "constant.language"],
    ["#", undefined, "comment.line"],
  ]) {
    assert.deepEqual([scopeOf("tea", text), scopeOf("ghost", text)], [tea, ghost], text);
  }
});

it("has grammars that know every keyword, and only as a whole word", () => {
  for (const [lang, words] of Object.entries(keywords)) {
    for (const word of words) {
      const [alone, ...within] = tokenize(lang, `${word}; ${word}s _${word}`).filter(([, s]) => s);
      assert.match(alone[1], /^(keyword|storage|constant\.language|variable\.language)/, word);
      assert.deepEqual(
        within.map(([, scope]) => scope),
        ["variable.other", "variable.other"],
      );
    }
  }
});

it("has grammars that leave no string or comment of an example open", () => {
  for (const { language, source, path } of scriptsIn("playground/examples")) {
    assert.deepEqual(tokenize(language, `${source}\nif`).at(-1), ["if", "keyword.control"], path);
  }
});
