import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { reference } from "steep-lang/reference";
import { referenceFiles } from "../../scripts/reference.js";
import { LANGUAGES } from "./support.js";

describe("the library reference", () => {
  it("matches the method tables", () => {
    for (const [path, text] of referenceFiles()) {
      assert.ok(readFileSync(path, "utf8") === text, `${path} is stale: npm run reference`);
    }
  });

  it("gives a member's kind, and its counterpart in the other language", () => {
    const find = (language, owner, name) =>
      reference[language].find((member) => member.owner === owner && member.name === name);
    assert.match(find("tea", "List", "add").counterpart, /^push/);
    assert.match(find("ghost", "List", "push").counterpart, /^add/);
    const members = [
      ["List", "add"],
      ["List", "len"],
      ["List", "new"],
      ["math", "pi"],
      ["", "print"],
    ];
    assert.deepEqual(
      members.map((member) => find("tea", ...member).kind),
      ["method", "property", "function", "constant", "function"],
    );
  });

  for (const language of LANGUAGES) {
    it(`has one signature and one doc for each member of ${language}`, () => {
      const members = reference[language];
      const names = members.map(({ owner, name }) => `${owner}.${name}`);
      assert.deepEqual(
        names.filter((name, i) => names.indexOf(name) !== i),
        [],
      );
      assert.deepEqual(
        members.filter(({ signature, doc }) => !signature || !doc),
        [],
      );
    });
  }
});
