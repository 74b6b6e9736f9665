import assert from "node:assert/strict";
import { realpathSync } from "node:fs";
import { it } from "node:test";
import { run } from "steep-lang";
import { folder, steep, write } from "../cli/support.js";

for (const [language, source, hint] of [
  ["tea", 'import "lib/tools"', /^looked in \/app\/lib; a path starts/],
  ["tea", 'import io\nio.open("data/a.txt")', /; looked in \/data$/],
  ["tea", 'loadfile("a.tea")', /^looked in \/$/],
  ["ghost", 'import "lib/tools"', /^looked in \/app\/lib$/],
  ["ghost", 'import "ghost:file"\nfile.read("../a.txt")', /^looked in \/$/],
  ["ghost", 'import "sub/user"', /^looked in \/app, then looked in \/app\/sub$/],
]) {
  it(`${JSON.stringify(source)} in ${language} names the folder that was searched`, async () => {
    const grant = { files: { "app/main": "", "app/sub/user.gs": 'import "tools"' } };
    await assert.rejects(run(source, { language, grant, file: "app/main" }), { hint });
  });
}

it("the command names the folder too", () => {
  const real = realpathSync(folder);
  const hintOf = (file) => steep([file]).stderr.match(/help: (.*)/)?.[1];
  assert.equal(hintOf("lost/main.gs"), `looked in ${real}/lost`);
  write("app/sub/user.gs", 'import "tools"');
  assert.equal(
    hintOf(write("app/main.gs", 'import "sub/user"')),
    `looked in ${real}/app, then looked in ${real}/app/sub`,
  );
});
