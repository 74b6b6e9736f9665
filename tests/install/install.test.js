// Hosts outside the source tree, built against an installed copy that has since been moved.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { before, it } from "node:test";
import { root } from "../../scripts/commands.js";
import { execute, folder, printed, write } from "../cli/support.js";

const prefix = join(folder, "prefix");
const library = join(prefix, "lib");
const env = { PKG_CONFIG_PATH: join(library, "pkgconfig") };

function succeed(program, ...args) {
  const { status, stdout, stderr } = execute(program, args, { env });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function buildAndRun(compiler, ...args) {
  const flags = succeed("pkg-config", "--cflags", "--libs", "steep").trim().split(/\s+/);
  succeed(compiler, "-Wall", "-Wextra", "-Werror", "-pedantic", ...args, ...flags, "-o", "program");
  return execute("./program", [], { env });
}

before(() => {
  succeed("cmake", "--install", join(root, "build"), "--prefix", join(folder, "first"));
  renameSync(join(folder, "first"), prefix);
  cpSync(join(root, "tests/install/host"), join(folder, "host"), { recursive: true });
});

it("installs the command and the headers", () => {
  assert.equal(succeed(join(prefix, "bin/steep"), "-e", "print(6 * 7)"), "42\n");
  const headers = ["steep.h", "tea.h", "tea.hpp", "teaconf.h", "tealib.h"];
  assert.deepEqual(readdirSync(join(prefix, "include")).sort(), headers);
});

it("serves C99 and C++ through pkg-config", () => {
  assert.deepEqual(buildAndRun("cc", "-std=c99", "host/host.c"), printed("42\n"));
  assert.deepEqual(buildAndRun("c++", "-std=c++11", "host/host.cpp"), printed("42\n"));
});

it("serves C and C++ through the CMake package", () => {
  succeed("cmake", "-S", "host", "-B", "host/build", `-DCMAKE_PREFIX_PATH=${prefix}`);
  succeed("cmake", "--build", "host/build");
  assert.equal(succeed("host/build/in_c") + succeed("host/build/in_cpp"), "42\n42\n");
});

it("exports the declared functions and nothing else", {
  skip: process.platform !== "linux",
}, () => {
  const declared = readdirSync(join(prefix, "include"))
    .flatMap((name) => [
      ...readFileSync(join(prefix, "include", name), "utf8").matchAll(
        /^TEA(?:MOD)?_API .*?(\w+)\(/gm,
      ),
    ])
    .map(([, name]) => name)
    .sort();
  for (const [file, table] of [
    ["libsteep.a", "--extern-only"],
    ["libsteep.so", "--dynamic"],
  ]) {
    const symbols = succeed("nm", "--defined-only", table, join(library, file));
    assert.deepEqual(symbols.match(/(?<= [A-Z] )\w+$/gm).sort(), declared, file);
  }
});

it("runs each program of the embedding guide, with the output shown after it", () => {
  const guide = readFileSync(join(root, "docs/embedding.md"), "utf8");
  const examples = [...guide.matchAll(/```c\n(#include.*?)```\s+```text\n(.*?)```/gs)];
  assert.equal(examples.length, guide.match(/int main\(/g).length);
  for (const [, source, output] of examples) {
    assert.deepEqual(buildAndRun("cc", "-std=c99", write("example.c", source)), printed(output));
  }
});
