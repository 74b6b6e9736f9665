// Linked forms and fused runs of instructions give what plain instructions give, also when one of
// them leaves for its slow path, calls an operator method or fails.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { root } from "../../scripts/commands.js";
import { easeStress, testingBuild } from "../builds.js";
import { execute, write } from "../cli/support.js";

easeStress();

const SIGNS = { ADD: "+", SUBTRACT: "-", MULTIPLY: "*", DIVIDE: "/", MODULO: "%" };
const BIT_SIGNS = { BIT_AND: "&", BIT_OR: "|", BIT_XOR: "^", SHIFT_LEFT: "<<", SHIFT_RIGHT: ">>" };
const ORDERS = { LT: "<", LE: "<=", GT: ">", GE: ">=", EQ: "==" };
const table = (signs, rows) =>
  Object.fromEntries(Object.entries(signs).flatMap(([name, sign]) => rows(name, sign)));

/** Tea for each instruction. `$A`, `$B` and `$C` are the operands that may be the carry. */
const COMPUTES = {
  ...table({ ...SIGNS, ...BIT_SIGNS }, (name, sign) => [[name, `$B ${sign} $C`]]),
  ...table(SIGNS, (name, sign) => [
    [`${name}_K`, `$B ${sign} 2`],
    [`K_${name}`, `2 ${sign} $B`],
  ]),
  NEGATE: "-$B",
};
const READS = {
  MOVE: "$B",
  LOAD: "2",
  GET_GLOBAL: "top",
  GET_CAPTURE: "fixed",
  GET_OUTER: "changing",
  GET_INDEX: "xs[$C]",
  GET_ITEM: "xs[1]",
  GET_FIELD: "m.x",
  CALL: "a()",
  CALL_GLOBAL: "seven()",
  INVOKE: "m.get(a)",
  OPERATE: "a < b",
  NEW_LIST: "[]",
  NEW_RECORD: "{}",
};
const STATEMENTS = {
  SET_GLOBAL: "spare = $A",
  SET_OUTER: "written = $A",
  SET_INDEX: "xs[$C] = $A",
  SET_FIELD: "m.y = $A",
  RETURN: "return $A",
};
const TESTS = {
  TRUE: "$A",
  FALSE: "!$A",
  IS_K: "$A == nil",
  ...table(ORDERS, (name, sign) => [
    [name, `$A ${sign} $B`],
    [`${name}_K`, `$A ${sign} 2`],
  ]),
};
/** These come after the code that they enclose. */
const ENDINGS = {
  COUNT_LT: (before) => `for i in 0..2 { ${before} }`,
  COUNT_LE: (before) => `for i in 0..=1 { ${before} }`,
  FOR_NEXT: (before) => `for i in xs { ${before} }`,
  JUMP: (before) => `if b { ${before} } else { s = 0 }`,
};

const opcodeOf = (form) => form.replace(/(_FROM_[ABC])?(_CARRIED)?$/, "");
const testFor = (jump) =>
  jump.startsWith("JUMP_NOT_") ? `!(${TESTS[jump.slice(9)]})` : TESTS[jump.slice(5)];
const loop = (body, test) => `do { if (n += 1) > 3 { break } ${body} } while ${test}`;

/** The variable `r` is the carry. Anything that Tea cannot put in this place is left out. */
function codeFor(run) {
  let code = run.some((form) => form.includes("_FROM_")) ? "r = a + b" : "";
  for (const [index, form] of run.entries()) {
    const opcode = opcodeOf(form);
    const fill = (text) =>
      text.replace(/\$([ABC])/g, (_, operand) =>
        form.includes(`_FROM_${operand}`) ? "r" : { A: "a", B: "t", C: "b" }[operand],
      );
    if (opcode.startsWith("JUMP_") && run[index - 1] === "TICK")
      code = loop(code, fill(testFor(opcode)));
    else if (opcode.startsWith("JUMP_")) code += `; if !(${fill(testFor(opcode))}) { n += 1 }`;
    else if (opcode === "TICK" && !run[index + 1]?.startsWith("JUMP_")) code = loop(code, "true");
    else if (opcode in ENDINGS) code = ENDINGS[opcode](code);
    else if (opcode in COMPUTES) code += `; r = ${fill(COMPUTES[opcode])}`;
    else if (form.endsWith("_CARRIED"))
      code += `; ${index ? "" : "seven();"} r = ${fill(READS[opcode])}`;
    else if (opcode in READS) code += `; s = ${fill(READS[opcode])}`;
    else if (opcode in STATEMENTS) code += `; ${fill(STATEMENTS[opcode])}`;
  }
  return run.at(-1).endsWith("_CARRIED") ? `${code}; r = r * 2` : code;
}

const rowsOf = (file) =>
  [
    ...readFileSync(join(root, "core/vm/bytecode", file), "utf8").matchAll(/X\((\w+), (\w+)\)/g),
  ].map((match) => match.slice(1));
const FORMS = rowsOf("links.h").map((row) => [row.join("_")]);
const FUSIONS = rowsOf("fusions.h").map((row) => row.join("_THEN_").split("_THEN_"));
// The carry passes over these, each of which may call a method that computes numbers of its own.
const PASSINGS = ["GET_FIELD", "GET_INDEX", "GET_ITEM", "SET_FIELD", "SET_INDEX", "JUMP_LT"].map(
  (between) => ["ADD", between, "ADD_FROM_B"],
);
const RUNS = [...FORMS, ...FUSIONS, ...PASSINGS];

const OPERATORS = "+ - * / % & | ^ << >> < <= > >= ==".split(" ");
const PROGRAM = `
  import math
  var top = 3, spare = 0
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
  class Counted {
    new() {}
    operator [] (i) { return top * 11 }
    operator []= (i, x) { return top * 12 }
    x { return top * 13 }
    y = (x) { return top * 14 }
    function tostring() { return "counted" }
  }
  function make(fixed, changing) {
    var written = 0
    changing = changing
    return [${RUNS.map((run) => `(a, b, xs, m) => { var r = a, s = a, t = a, n = 0; ${codeFor(run)}; return [r, s, n, xs, m, spare, written] }`).join(",\n")}]
  }
  var odd = Odd.new(), counted = Counted.new()
  var operands = [1, 0, 5, 1.5, math.nan, "a", nil, odd, seven]
  for f in make(4, odd) {
    for a in operands {
      for b in [1, -1, math.nan, "a", odd] {
        print(pcall(f, a, b, [a, a], {x: a}), pcall(f, a, b, odd, odd), pcall(f, a, b, counted, counted),
          pcall(f, a, b, "ab", {y: 0, x: b}))
      }
    }
  }`;

const steep = (args, STEEP_OPTIMIZE) =>
  execute(join(testingBuild, "steep"), [...args, write("fusions.tea", PROGRAM)], {
    env: { STEEP_OPTIMIZE },
    maxBuffer: Infinity,
    timeout: 60_000,
  });

/** The four instructions that run from each one of a function, going through any JUMP. */
function runsIn(listing) {
  const lines = [...listing.matchAll(/^ *(\d+) +\d+ +([A-Z_]+) +(?:-> (\d+))?/gm)];
  const after = (line) =>
    line?.[2] === "JUMP"
      ? lines.find((each) => each[1] === line[3])
      : lines[lines.indexOf(line) + 1];
  const runFrom = (line, count) =>
    count ? `${line?.[2]} ${runFrom(after(line), count - 1)}` : "|";
  return lines.map((line) => ` ${runFrom(line, 4)}`);
}

it("the program holds every linked form, and the fused runs that statements can spell", () => {
  const { stdout, stderr } = steep(["--disassemble"], "1");
  assert.equal(stderr, "");
  const code = stdout.split("\n\n").flatMap(runsIn).join("");
  const missing = RUNS.filter((run) => !code.includes(` ${run.map(opcodeOf).join(" ")} `));
  assert.ok(FORMS.length > 40 && RUNS.length > 300);
  assert.deepEqual(
    missing.filter((run) => run.length === 1),
    [],
  );
  assert.ok(missing.length < RUNS.length / 6, missing.join("\n"));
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
