// The optimiser's IR, as its printer shows it and as its verifier judges it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, it } from "node:test";
import { testingBuild } from "../builds.js";
import { EAGER, PASSES } from "./engines.js";

function graphsOf(script, passesOff = 0) {
  const { stderr, status } = spawnSync(join(testingBuild, "steep"), ["-e", script], {
    env: { ...EAGER, STEEP_PRINT_IR: 1, STEEP_PASSES_OFF: passesOff },
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return stderr.split(/^(?=function |loop |generic )/m);
}

/** The last graph made of `f`, which is called often with these arguments. */
function printed(definition, args, passesOff) {
  const script = `${definition}; var all = [f]; for i in 0..20 { pcall(all[0], ${args}) }`;
  return graphsOf(script, passesOff).findLast((graph) => graph.startsWith("function f@"));
}

it("the printer shows blocks, loops, nodes, constants and snapshots", () => {
  const graph = printed(
    "function f(xs) { var s = 0; for x in xs { s += x * 2.5 }; return s }",
    "[1]",
  );
  assert.match(graph, /^function f@0, attempt \d+, 1 frames, \d+ nodes\nblock 1\n/);
  assert.match(graph, /^block \d+, a loop to \d+$/m);
  assert.match(graph, /^ {2}%\d+ +DOUBLE_MULTIPLY %\d+ 2\.5$/m);
  assert.match(graph, /^ {2}%\d+ +GUARD %\d+ {2}\[\d+ f@\d+( %\d+)+/m);
});

describe("the generic graph of a callback", () => {
  const genericOf = (body) =>
    graphsOf(`function f(p) { ${body} }; [{x: 1, y: 2}].map(f)`).find((graph) =>
      graph.startsWith("generic f@0,"),
    );

  it("reads a field once, and has the paths of a choice join", () => {
    const graph = genericOf("return (p.x > 1 ? p.x : p.y) * 2.5");
    assert.equal(graph.match(/FIELD %\d+ \.x$/gm).length, 1);
    assert.match(graph, /^ {2}%(\d+) +PHI.*\n {2}%\d+ +OPERATE %\1 2\.5 \*$/m);
  });

  it("needs no PHI for paths that only go on to test or return their value", () => {
    const graph = genericOf("return p.x and p.y > 1 or p.y");
    assert.match(graph, /RETURN_BOOLEAN/);
    assert.doesNotMatch(graph, /PHI/);
  });

  it("exits where a path would have an effect", () => {
    const graph = genericOf("if p.x > 5 { p.y = 0 }; return p.y");
    assert.deepEqual(graph.match(/EXIT|RETURN/g).sort(), ["EXIT", "RETURN"]);
  });
});

describe("a pass takes away what it is for, unless it is switched off", () => {
  const JOBS = {
    FOLDING: ["function f(a) { var b = 2.5; return b * b }", "1", /DOUBLE_MULTIPLY/g],
    NUMBERING: ["function f(a) { return a * a + a * a }", "0.5", /DOUBLE_MULTIPLY/g],
    HOISTING: [
      "function f(a) { var s = 0; for i in 0..1 { s += a * a }; return s }",
      "0.5",
      /a loop[\s\S]*DOUBLE_MULTIPLY/g,
    ],
    LOADS: ["function f(p, a) { p.x = a; return p.x }", "{x: 1}, 2", /LOAD_VALUE/g],
    RANGES: ["function f(a) { return (a & 255) % 7 + (a & 15) % 5 }", "77", /GUARD/g],
    SINKING: ["function f(a) { var p = {x: a}; return p.x }", "1", /ALLOCATE/g],
    INLINING: ["function g(a) { return a }; function f(a) { return g(a) }", "1", /CALL_CODE/g],
    CONSTANTS: ["var k = 2; function f(a) { return a * k }", "1", /LOAD_VALUE/g],
  };
  for (const [bit, pass] of PASSES.entries()) {
    it(pass, () => {
      const [definition, args, pattern] = JOBS[pass];
      const [on, off] = [0, 1 << bit].map((passesOff) => printed(definition, args, passesOff));
      const count = (graph) => graph.match(pattern)?.length ?? 0;
      assert.ok(count(on) < count(off), `${on}\n${off}`);
    });
  }
});

it("the verifier finds each fault that is planted in a graph", () => {
  const verdicts = execFileSync(join(testingBuild, "tests/differential/plant_faults"));
  assert.deepEqual(`${verdicts}`.trim().split("\n"), [
    "untouched: sound",
    "no input: an input is missing, sunk or unwanted",
    "extra input: an input is missing, sunk or unwanted",
    "boxed input: an input has the wrong type",
    "later input: an input may not have been worked out",
    "pointer for a number: a PHI is given the wrong type",
    "no snapshot: a snapshot is missing or unwanted",
    "later value in a snapshot: a value of a snapshot may not have been worked out",
    "block cut short: a block does not end in just one jump",
    "jump back: a jump goes back, but not to its loop's head",
    "jump into the loop: a jump goes into a loop",
    "generic operation: a unit has a generic operation",
  ]);
});
