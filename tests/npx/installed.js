// A project in which the packed package is installed, for as long as the test file runs.
import { root } from "../../scripts/commands.js";
import { Project } from "../bridge/project.js";

export const project = new Project();
process.on("exit", () => project.remove());

const [{ filename }] = JSON.parse(project.run("npm", "pack", root, "--json", "--ignore-scripts"));
project.install("--offline", `./${filename}`);
