// The command that the packed package installs: all the tests of the native one, and its own few.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { buildSync } from "esbuild";
import { root } from "../../scripts/commands.js";
import { project } from "./installed.js";

process.env.STEEP_COMMAND = join(project.folder, "node_modules/.bin/steep");
const { printed, steep, write } = await import("../cli/support.js");
for (const name of readdirSync(join(root, "tests/cli"))) {
  if (name.endsWith(".test.js")) await import(`../cli/${name}`);
}

describe("under Node", () => {
  it("runs as `npx steep-lang`", () => {
    project.write("menu.tea", "import sys; print(sys.argv)");
    const output = project.run("npx", "--offline", "steep-lang", "menu.tea", "--size", "é");
    assert.equal(output, '["menu.tea", "--size", "é"]\n');
  });

  it("reads and writes real files, at any position", () => {
    const code = `import io
      var file = io.open("cups.txt", "w+")
      file.write("green\\nblack\\n")
      file.seek("set", 6)
      print(file.readline())
      file.seek("set", 0)
      file.write("G")
      print(file.seek("end", 0))
      file.close()
      file = io.open("cups.txt", "a+")
      file.seek("set", 0)
      file.write("white")
      print(file.seek("cur", 0))
      file.seek("set", 0)
      print(file.read().split("\\n"))`;
    assert.deepEqual(steep(["-e", code]), printed('black\n12\n17\n["Green", "black", "white"]\n'));
  });

  it("makes, lists, moves and deletes", () => {
    const code = `import "ghost:file"
      file.mkdir("shelf/thé")
      file.write("shelf/a", "1")
      file.move("shelf/a", "shelf/b")
      console.log(file.list("shelf"), file.size("shelf/b"))
      file.delete("shelf/b")
      file.delete("shelf/thé")
      console.log(file.list("shelf"))`;
    assert.deepEqual(steep([write("shelf.gs", code)]), printed("[b, thé] 1\n[]\n"));
  });

  it("takes in all of a long input", () => {
    const code = "var n = 0; while input() != nil { n += 1 } print(n)";
    assert.deepEqual(steep(["-e", code], { input: "thé\n".repeat(100_000) }), printed("100000\n"));
  });

  it("understands the paths of Windows", async () => {
    const entryPoints = [join(root, "web/command/paths.ts")];
    const [{ text }] = buildSync({ entryPoints, write: false }).outputFiles;
    const { toSystem, fromSystem } = await import(
      `data:text/javascript,${encodeURIComponent(text)}`
    );
    assert.equal(fromSystem("C:\\work\\a.gs", "win32"), "C:/work/a.gs");
    for (const [joined, meant] of [
      ["C:/work/data\\a.txt", "C:/work/data\\a.txt"],
      ["C:/work/D:\\data\\a.txt", "D:\\data\\a.txt"],
      ["C:/work/\\\\server\\share\\a.txt", "\\\\server\\share\\a.txt"],
      ["C:", "C:/"],
    ]) {
      assert.equal(toSystem(joined, "win32"), meant);
      assert.equal(toSystem(joined, "linux"), joined);
    }
  });
});
