// An empty project outside the checkout, with the package installed as a user would install it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Leaves "2,4 3" in `answer`: both languages, a host function and a wait. */
export const USE = `
  const globals = { twice: async (x) => x * 2 };
  const answer = Promise.all([
    run("[1, 2].map(twice)", { language: "tea", globals }),
    run("1 + 2", { language: "ghost" }),
  ]).then((results) => results.map(({ value }) => value).join(" "));`;
export const ANSWER = "2,4 3";

export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "steep project é-")));

  constructor() {
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  run(command, ...args) {
    return execFileSync(command, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  install(...args) {
    this.run("npm", "install", "--no-audit", "--no-fund", ...args);
  }

  /** What `USE` prints under Node, as ESM and as CommonJS. */
  answers() {
    this.write("use.js", `import { run } from "steep-lang"; ${USE} answer.then(console.log);`);
    this.write(
      "use.cjs",
      `const { run } = require("steep-lang"); ${USE} answer.then(console.log);`,
    );
    return ["use.js", "use.cjs"].map((file) => this.run(process.execPath, file).trim());
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
