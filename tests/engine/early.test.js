// A long source has its functions compiled while it is still being parsed. That must change nothing
// but the memory that it takes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, it } from "node:test";
import { command, easeStress } from "../builds.js";

easeStress();
const folder = mkdtempSync(join(tmpdir(), "steep-early-"));
after(() => rmSync(folder, { recursive: true }));

function run(extension, source, ...options) {
  const path = join(folder, `program.${extension}`);
  writeFileSync(path, source);
  const { stdout, stderr } = spawnSync(command, [...options, path], { encoding: "utf8" });
  return { stdout, stderr };
}

const PADDING = `\n//${" ".repeat(70000)}\n`;

const programs = [
  [
    "a callee that a later function assigns",
    "tea",
    `var greet = (x) => "old"
     function test(change) { return greet(change()) }
     function replace() { greet = (x) => "new" }
     print(test(replace))`,
    "old\n",
  ],
  [
    "closures over a top-level loop and a superclass",
    "tea",
    `var total = 0
     const getters = []
     function add(n) { total += n }
     for i in 0..3 { getters.add(() => i); add(i) }
     class Base { function name() { return "base" } }
     class Heir : Base { new() {} function name() { return super.name() + "!" } }
     function last() { return getters[2]() }
     "\${total}"
     print(total, last(), Heir.new().name())`,
    "3\t2\tbase!\n",
  ],
  [
    "a name that is used before its declaration",
    "tea",
    `function early() { return late }
     var late = 1`,
    /Undefined variable 'late'/,
  ],
  [
    "a syntax error after a name has hidden a built-in",
    "tea",
    `print = 1
     var print = 2
     var (`,
    /Undefined variable 'print'/,
  ],
  [
    "a function's variable that the top level turns out to have",
    "gs",
    `function set() { count = 5 }
     count = 1
     set()
     console.log(count)`,
    "5\n",
  ],
  [
    "a late name",
    "gs",
    `function outer() { set = function () { count = 5 }; count = 1; set(); return count }
     console.log(outer())`,
    "5\n",
  ],
  [
    "classes, traits and a call of what is defined later",
    "gs",
    `trait Loud { shout() { return this.name + "!" } }
     class Base { name = later(); kind() { return "base" } }
     class Heir extends Base { use Loud; kind() { return super.kind() + this.shout() } }
     function later() { word = "hey"; return word }
     console.log(new Heir().kind())`,
    "basehey!\n",
  ],
];

for (const [name, extension, source, expected] of programs) {
  it(`a long source is like a short one, with ${name}`, () => {
    const long = run(extension, source + PADDING);
    assert.deepEqual(long, run(extension, source));
    if (expected instanceof RegExp) assert.match(long.stderr, expected);
    else assert.deepEqual(long, { stdout: expected, stderr: "" });
  });
}

for (const [extension, print] of Object.entries({ tea: "print", gs: "console.log" })) {
  it(`a .${extension} file compiles in less memory than its whole tree would take`, () => {
    const body = `return ${Array.from({ length: 100 }, () => "a").join(" + ")}`;
    const functions = Array.from({ length: 500 }, (_, i) => `function f${i}(a) { ${body} }`);
    const source = `${functions.join("\n")}\n${print}(f499(2))`;
    assert.deepEqual(run(extension, source, "--max-memory=5M"), { stdout: "200\n", stderr: "" });
  });
}
