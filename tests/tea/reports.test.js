// The two forms of report, which tools parse, and their exit statuses.
import assert from "node:assert/strict";
import { it } from "node:test";
import { steep, write } from "../cli/support.js";

const run = (...lines) => steep([write("main.tea", lines.join("\n"))]);
const failed = (status, stdout, ...lines) => ({ status, stdout, stderr: `${lines.join("\n")}\n` });

it("reports a compile error in one line, and runs nothing", () => {
  assert.deepEqual(
    run("print(1)", "print(cupz)"),
    failed(65, "", "File main.tea, [line 2]: Undefined variable 'cupz'"),
  );
});

it("cuts a long token short", () => {
  assert.deepEqual(
    run(`var "${"é".repeat(100)}"`),
    failed(65, "", `File main.tea, [line 1]: Expected a name near '"${"é".repeat(20)}...'`),
  );
});

it("lists the script functions in progress, innermost first", () => {
  const outcome = run(
    "class Pot { new() { self.pour() }",
    "  function pour() { [1].map((cup) => cup.len) } }",
    "function brew() { Pot.new() }",
    "print('before')",
    "brew()",
  );
  assert.deepEqual(
    outcome,
    failed(
      70,
      "before\n",
      "'number' has no property 'len'",
      "File main.tea [line 2] in function <anonymous>",
      "File main.tea [line 2] in function pour",
      "File main.tea [line 1] in function new",
      "File main.tea [line 3] in function brew",
      "File main.tea [line 5] in function <script>",
    ),
  );
});

it("blames the caller for a wrong argument count, and the class for a bad superclass", () => {
  const atLine2 = "File main.tea [line 2] in function <script>";
  assert.deepEqual(
    run("function brew(leaf) {}", "brew()"),
    failed(70, "", "Expected 1 arguments, but got 0", atLine2),
  );
  assert.deepEqual(
    run("", "class Pot :", "1 {}"),
    failed(70, "", "Superclass must be a class", atLine2),
  );
});

it("shortens a long trace in the middle", () => {
  const lines = run(
    "function down(n) { n ? down(n - 1) : error('bottom') }",
    "down(99)",
  ).stderr.split("\n");
  assert.equal(lines[17], "... 69 more calls ...");
  assert.deepEqual(lines.slice(33), ["File main.tea [line 2] in function <script>", ""]);
});

it("shows a thrown value as print would, even if that collects garbage and catches errors", () => {
  const outcome = run(
    "class Spill { new() {} function tostring() { pcall(error, 1) gc() return 'a spill' } }",
    "error([Spill.new(), 2])",
  );
  assert.deepEqual(
    outcome,
    failed(70, "", "[a spill, 2]", "File main.tea [line 2] in function <script>"),
  );
});

it("keeps the first error when its tostring fails", () => {
  assert.deepEqual(
    run("class Spill { new() {} function tostring() { error('worse') } }", "error(Spill.new())"),
    failed(70, "", "<Spill instance>", "File main.tea [line 2] in function <script>"),
  );
});

it("gives loaded code's compile errors their own place and status", () => {
  assert.deepEqual(
    run("print(1)", "loadstring('\\n)', 'recipe')"),
    failed(65, "1\n", "File recipe, [line 2]: Expected expression near ')'"),
  );
  assert.equal(run("loadfile('missing.tea')").status, 70);
});

it("reads input by the line", () => {
  const outcome = steep([write("main.tea", "print(input('? '), input(), input())")], {
    input: "mint\nchai",
  });
  assert.equal(outcome.stdout, "? mint\tchai\tnil\n");
});
