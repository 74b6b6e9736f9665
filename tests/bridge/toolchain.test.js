import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";

it("the build names an emcc that cannot link, and the way out", (test) => {
  const folder = mkdtempSync(join(tmpdir(), "steep-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const emcc = `#!/bin/sh
    if [ "$1" = -dumpversion ]; then echo 4.0.9; else echo "Unknown option" >&2; exit 1; fi`;
  writeFileSync(join(folder, "emcc"), emcc, { mode: 0o755 });
  const script = new URL("../../scripts/emscripten.js", import.meta.url);
  const source = `import("${script}").then((file) => file.emscriptenEnvironment())`;
  const { status, stderr } = spawnSync(process.execPath, ["-e", source], {
    env: { PATH: folder, XDG_CACHE_HOME: folder },
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /Emscripten 4\.0\.9 \(.*emcc\) cannot link: Unknown option/);
  assert.match(stderr, /Put micromamba/);
});
