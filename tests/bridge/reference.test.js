import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { createSteep } from "steep-lang";
import { referencePages } from "../../scripts/reference.js";
import { LANGUAGES } from "./support.js";

describe("the library reference", () => {
  it("matches the method tables", async () => {
    for (const [path, text] of await referencePages()) {
      assert.ok(readFileSync(path, "utf8") === text, `${path} is stale: npm run reference`);
    }
  });

  for (const language of LANGUAGES) {
    it(`has one signature and one doc for each member of ${language}`, async () => {
      const members = (await createSteep({ language })).reference();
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
