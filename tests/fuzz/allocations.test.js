// Any allocation of any script may be refused: see refuse_allocations.c.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";
import { testingBuild } from "../builds.js";
import { generateCalls } from "../differential/calls.js";
import { generate } from "../differential/generator.js";
import { scale, seeds } from "../differential/settings.js";
import { inFolder } from "../library/steep.js";
import { scriptCases } from "./seeds.js";

function refuse(context, paths, cwd) {
  const { status, stdout, stderr } = spawnSync(
    join(testingBuild, "tests/fuzz/refuse_allocations"),
    [String(Math.ceil(40 * scale)), ...paths],
    { cwd, encoding: "utf8" },
  );
  // It names each script as it starts on it.
  assert.equal(status, 0, stderr.replace(/^(.*\.(tea|gs)\n)+/, "$1"));
  assert.ok(Number(stdout) > paths.length * 2);
  context.diagnostic(`${stdout.trim()} allocations refused in ${paths.length} scripts`);
}

for (const [language, ending] of Object.entries({ tea: "tea", ghost: "gs" })) {
  it(`${language} cases survive refused allocations`, (context) =>
    refuse(context, scriptCases(language)));

  it(`generated ${language} survives refused allocations`, (context) => {
    const [seed] = seeds(1);
    const [imports, ...calls] = generateCalls(language, seed);
    const programs = seeds(2).map((each) => generate(language, each, false).slice(0, 4));
    const scripts = [...calls.map((call) => [imports, call]), ...programs];
    const files = Object.fromEntries(
      scripts.map((chunks, at) => [`${at}.${ending}`, chunks.map(({ code }) => code).join(";\n")]),
    );
    inFolder(files, (folder) => refuse(context, Object.keys(files), folder));
  });
}
