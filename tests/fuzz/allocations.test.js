// Any allocation of any script may be refused: see refuse_allocations.c.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";
import { testingBuild } from "../builds.js";
import { generateCalls } from "../differential/calls.js";
import { EAGER } from "../differential/engines.js";
import { generate } from "../differential/generator.js";
import { generateKernels } from "../differential/kernels.js";
import { seeds } from "../differential/settings.js";
import { inFolder } from "../library/steep.js";
import { scriptCases } from "./seeds.js";

/**
 * Of a script that makes no more than `most` allocations, every one is refused.
 * STEEP_ALLOCATIONS sets another number.
 */
function refuse(context, most, paths, cwd, switches = {}) {
  const { status, stdout, stderr } = spawnSync(
    join(testingBuild, "tests/fuzz/refuse_allocations"),
    [process.env.STEEP_ALLOCATIONS ?? String(most), ...paths],
    { cwd, env: { ...process.env, ...switches }, encoding: "utf8" },
  );
  // It names each script as it starts on it.
  assert.equal(status, 0, stderr.replace(/^(.*\.(tea|gs)\n)+/, "$1"));
  const [points, sampled] = stdout.split(" ").map(Number);
  assert.ok(points > paths.length * 2);
  context.diagnostic(`${points} refused in ${paths.length} scripts, of which ${sampled} sampled`);
}

for (const [language, ending] of Object.entries({ tea: "tea", ghost: "gs" })) {
  it(`${language} cases survive refused allocations`, (context) =>
    refuse(context, 1000, scriptCases(language)));

  it(`generated ${language} survives refused allocations`, (context) => {
    const [seed] = seeds(1);
    const [imports, ...calls] = generateCalls(language, seed);
    const programs = seeds(2).map((each) => generate(language, each, false).slice(0, 4));
    const scripts = [...calls.map((call) => [imports, call]), ...programs];
    const files = Object.fromEntries(
      scripts.map((chunks, at) => [`${at}.${ending}`, chunks.map(({ code }) => code).join(";\n")]),
    );
    inFolder(files, (folder) => refuse(context, 200, Object.keys(files), folder));
  });

  it(`optimised ${language} survives refused allocations`, (context) => {
    const scriptOf = (seed) => generateKernels(language, seed, 8).slice(0, 4);
    const files = Object.fromEntries(
      seeds(3).map((seed) => [
        `${seed}.${ending}`,
        scriptOf(seed)
          .map(({ code }) => code)
          .join(";\n"),
      ]),
    );
    inFolder(files, (folder) => refuse(context, 200, Object.keys(files), folder, EAGER));
  });
}
