// The runner must fail a case for each way in which it can be wrong.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { findFault, parseComments } from "./case.js";

const judge = (source, outcome) =>
  findFault(parseComments(source), { ending: "success", stdout: "", stderr: "", ...outcome });

describe("the case runner", () => {
  const prints = "f() // expect: a b\r\n// expect:\r\n";
  const raises = "f() // expect error: Out of Bounds";

  it("passes exact output, and an error in any letter case", () => {
    assert.equal(judge(prints, { stdout: "a b\n\n" }), undefined);
    assert.equal(judge(raises, { ending: "error", stderr: "Index out of bounds" }), undefined);
  });

  it("fails wrong, missing and extra lines", () => {
    assert.match(judge(prints, { stdout: "a b \n\n" }), /^output line 1/);
    assert.match(judge(prints, { stdout: "a b\n" }), /^output line 2/);
    assert.match(judge(prints, { stdout: "a b\n\n\n" }), /^output line 3/);
  });

  it("fails an error that is unexpected, absent or different", () => {
    assert.match(judge(prints, { ending: "error", stdout: "a b\n\n" }), /^stopped/);
    assert.match(judge(raises, {}), /^expected an error/);
    assert.match(
      judge(raises, { ending: "error", stderr: "Stack overflow" }),
      /^expected an error/,
    );
  });

  it("fails a crash, whatever it printed", () => {
    assert.match(judge(raises, { ending: "crash", stderr: "out of bounds" }), /^crashed/);
  });

  it("does not find the expected error in a quotation of the comment", () => {
    const stderr = `type error: not a function\n1 | ${raises}\n`;
    assert.match(judge(raises, { ending: "error", stderr }), /^expected an error/);
  });
});
