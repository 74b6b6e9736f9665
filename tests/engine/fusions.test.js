// Every fused run of instructions gives what its parts give apart, also when one of them leaves for
// its slow path, calls an operator method or fails.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { root } from "../../scripts/commands.js";
import { testingBuild } from "../builds.js";
import { execute, write } from "../cli/support.js";

/** Tea for each instruction, or a function from the code before it to the code with it. */
const CODE = {
  MOVE: "r = a",
  LOAD: "r = 2",
  GET_GLOBAL: "r = top",
  GET_CAPTURE: "r = fixed",
  GET_OUTER: "r = changing",
  ADD: "r = r + b",
  SUBTRACT: "r = r - b",
  MULTIPLY: "r = r * b",
  BIT_AND: "r = r & b",
  SHIFT_LEFT: "r = r << b",
  SHIFT_RIGHT: "r = r >> b",
  ADD_K: "r = r + 1",
  SUBTRACT_K: "r = r - 1",
  MULTIPLY_K: "r = r * 2",
  MODULO_K: "r = r % 2",
  GET_INDEX: "r = xs[b]",
  GET_ITEM: "r = xs[1]",
  SET_INDEX: "xs[b] = r",
  GET_FIELD: "r = m.x",
  SET_FIELD: "m.y = r",
  CALL: "r = a()",
  CALL_GLOBAL: "r = seven()",
  INVOKE: "r = m.get(r)",
  RETURN: "return r",
  COUNT_LT: (before) => `for i in 0..2 { ${before} }`,
  COUNT_LE: (before) => `for i in 0..=1 { ${before} }`,
  FOR_NEXT: (before) => `for i in xs { ${before} }`,
  JUMP: (before) => `if b { ${before} } else { r = 0 }`,
};

const TESTS = {
  TRUE: "r",
  FALSE: "!r",
  ...Object.fromEntries(
    Object.entries({ LT: "<", LE: "<=", GT: ">", GE: ">=", EQ: "==" }).flatMap(([name, sign]) => [
      [name, `r ${sign} b`],
      [`${name}_K`, `r ${sign} 2`],
    ]),
  ),
  IS_K: "r == nil",
};
const testFor = (jump) =>
  jump.startsWith("JUMP_NOT_") ? `!(${TESTS[jump.slice(9)]})` : TESTS[jump.slice(5)];

function codeFor(run) {
  if (run[0] === "CHECK_LENGTH") return "var p, q = xs";
  const [tick, last] = [run.indexOf("TICK"), run.at(-1)];
  const either = "if b { r = r + b } else { r = 0 }";
  if (tick >= 0) {
    const before = run[0] === "JUMP" ? either : (CODE[run[tick - 1]] ?? "");
    const body = `if (n += 1) > 3 { break } ${before}`;
    if (last === "JUMP") return `while { ${body} }`;
    return `do { ${body} } while ${run[1] === "GET_FIELD" ? "m.x < b" : testFor(last)}`;
  }
  if (run[0] === "JUMP") return CODE[last](either);
  return run.reduce((before, name) => {
    if (name.startsWith("JUMP_")) return `${before}; if !(${testFor(name)}) { n = 1 }`;
    return typeof CODE[name] === "function" ? CODE[name](before) : `${before}; ${CODE[name]}`;
  }, "");
}

// Only Ghost checks for booleans, which a case covers.
const RUNS = [
  ...readFileSync(join(root, "core/vm/bytecode/fusions.h"), "utf8").matchAll(
    /X\((\w+(?:, \w+)+)\)/g,
  ),
]
  .map((match) => match[1].split(", "))
  .filter((run) => !run.includes("CHECK_BOOLEAN"));

const OPERATORS = "+ - * % & << >> < <= > >= ==".split(" ");
const PROGRAM = `
  import math
  var top = 3
  function seven() { return 7 }
  class Odd {
    new() {}
    ${OPERATORS.map((sign, i) => `operator ${sign} (a, b) { return ${i} }`).join("\n")}
    operator [] (i) { return self }
    operator []= (i, x) {}
    x { return self }
    function get(x) { return 1 }
    function tostring() { return "odd" }
  }
  function make(fixed, changing) {
    changing = changing
    return [${RUNS.map((run) => `(a, b, xs, m) => { var r = a, n = 0; ${codeFor(run)}; return [r, n, xs, m] }`).join(",\n")}]
  }
  var odd = Odd.new()
  var operands = [1, 0, 5, 1.5, math.nan, "a", nil, odd, seven]
  for f in make(4, odd) {
    for a in operands {
      for b in [1, -1, math.nan, "a", odd] {
        print(pcall(f, a, b, [a, a], {x: a}), pcall(f, a, b, odd, odd), pcall(f, a, b, "ab", {y: 0, x: b}))
      }
    }
  }`;

const steep = (args, STEEP_OPTIMIZE) =>
  execute(join(testingBuild, "steep"), [...args, write("fusions.tea", PROGRAM)], {
    env: { STEEP_OPTIMIZE },
    maxBuffer: Infinity,
    timeout: 60_000,
  });

/** The three instructions that run from each one of a function, going through any JUMP. */
function runsIn(listing) {
  const lines = [...listing.matchAll(/^ *(\d+) +\d+ +([A-Z_]+) +(?:-> (\d+))?/gm)];
  const after = (line) =>
    line?.[2] === "JUMP"
      ? lines.find((each) => each[1] === line[3])
      : lines[lines.indexOf(line) + 1];
  return lines.map((line) => ` ${line[2]} ${after(line)?.[2]} ${after(after(line))?.[2]} |`);
}

it("the program holds every fused run", () => {
  const { stdout, stderr } = steep(["--disassemble"], "1");
  assert.equal(stderr, "");
  const code = stdout.split("\n\n").flatMap(runsIn).join("");
  assert.ok(RUNS.length > 100);
  assert.deepEqual(
    RUNS.map((run) => run.join(" ")).filter((run) => !code.includes(` ${run} `)),
    [],
  );
});

it("fused and plain instructions agree", () => {
  const [fused, plain] = ["1", "0"].map((optimize) => steep([], optimize).stdout.split("\n"));
  assert.equal(plain.length, RUNS.length * 45 + 1);
  for (const [index, line] of plain.entries())
    assert.equal(
      fused[index],
      line,
      `${RUNS[Math.floor(index / 45)]}: ${fused[index]} is not ${line}`,
    );
});
