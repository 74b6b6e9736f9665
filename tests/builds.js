// The native builds that the tests run. STEEP_BUILD names a testing build to take the place of
// both, such as build-sanitize.
import { join, resolve } from "node:path";
import { root } from "../scripts/commands.js";

const chosen = process.env.STEEP_BUILD;

export const releaseBuild = resolve(root, chosen ?? "build");
export const testingBuild = resolve(root, chosen ?? "build-testing");
export const command = join(releaseBuild, "steep");

/** For the `skip` option of a test that runs only wasm, which no choice of build changes. */
export const onlyWasm = chosen !== undefined && "runs no native code";

/** For a test file with so much data that collecting at every chance would take hours. */
export function easeStress() {
  if (process.env.STEEP_STRESS) process.env.STEEP_STRESS = "251";
}
