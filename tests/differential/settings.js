// STEEP_SEED and STEEP_SCALE make for other and longer runs. STEEP_BUILD names another testing
// build, such as build-fuzz with its sanitizers.
import { resolve } from "node:path";
import { root } from "../../scripts/commands.js";

const first = Number(process.env.STEEP_SEED ?? 1);
export const scale = Number(process.env.STEEP_SCALE ?? 1);
export const testingBuild = resolve(root, process.env.STEEP_BUILD ?? "build-testing");

export const seeds = (count) =>
  Array.from({ length: Math.ceil(count * scale) }, (_, index) => first + index);
