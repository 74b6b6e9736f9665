import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSteep } from "steep-lang";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";

export const engines = {
  tea: await createSteep({ language: "tea" }),
  ghost: await createSteep({ language: "ghost" }),
};

/** The source without its `▮`, and the offset of that. */
export const atMark = (marked) => [marked.replace("▮", ""), marked.indexOf("▮")];

export function scriptsIn(...folders) {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => /\.(tea|gs)$/.test(file))
      .map((file) => ({
        path: `${folder}/${file}`,
        language: file.endsWith(".tea") ? "tea" : "ghost",
        source: readFileSync(join(root, folder, file), "utf8"),
      })),
  );
}

const byteOffset = (source, offset) => Buffer.byteLength(source.slice(0, offset));

function answerInWasm({ language, source, offset = 0 }) {
  const steep = engines[language];
  const described = steep.describe(source, offset);
  return [
    ...steep
      .lint(source)
      .map(({ rule, start }) => `${rule ?? "error"} ${byteOffset(source, start)}`),
    ...steep.complete(source, offset).map(({ name }) => `complete ${name}`),
    ...(described ? [`describe ${described.name}`] : []),
  ];
}

/** The native build checks its invariants on each question, and must answer as wasm does. */
export function expectSameNatively(questions) {
  const input = questions
    .map(
      ({ language, source, offset = 0 }) =>
        `${language} ${byteOffset(source, offset)} ${Buffer.byteLength(source)}:${source}`,
    )
    .join("");
  const program = join(testingBuild, "tests/fuzz/ask_services");
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(program, options);
  const answers = stdout.split(/^\.\n/m).slice(0, -1);
  assert.equal(status, 0, `${stderr}\n${JSON.stringify(questions[answers.length])}`);
  for (const [index, question] of questions.entries()) {
    const lines = answers[index].split("\n").slice(0, -1);
    assert.deepEqual(lines.sort(), answerInWasm(question).sort(), JSON.stringify(question));
  }
}
