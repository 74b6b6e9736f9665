// Installs the last commit from git into an empty project, which builds it from nothing.
// That takes minutes, so .ci/run calls this and `npm test` does not.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/commands.js";
import { ANSWER, Project } from "./project.js";

const project = new Project();
try {
  project.install("--allow-git=all", `git+${pathToFileURL(root)}`);
  assert.deepEqual(project.answers(), [ANSWER, ANSWER]);
  console.log("A git install runs as ESM and as CommonJS.");
} finally {
  project.remove();
}
