// Drives embedded.c, in which every script runs three times over, taking turns where it waits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { it } from "node:test";
import { testingBuild } from "../builds.js";

const thrice = (line) => [line, line, line];

const CASES = {
  "runs keep their own values and share top-level variables": [
    [
      "tea",
      "run",
      "var total = 0",
      "run",
      "for i in 0..4 { const own = [[i]]\nwait()\ntotal += own[0][0] }\ntotal",
    ],
    [...thrice("nil"), "12", "15", "18"],
  ],
  "a deep run is set aside whole": [
    [
      "tea",
      "run",
      "function dive(n) { return n ? [dive(n - 1)][0] + 1 : wait() ? 0 : 0 }\nconst n = dive(300)\nwait()\n300",
    ],
    thrice("300"),
  ],
  "Tea waits for a module that another run is loading": [
    [
      "tea",
      "run",
      "import slow\nslow.n",
      "forget",
      "slow",
      "run",
      'import "slow" as again\nagain.n',
    ],
    [...thrice("7"), ...thrice("7")],
  ],
  "Ghost waits for such a module too": [["ghost", "run", 'import "slow"\nslow.n'], thrice("7")],
  "input is waited for": [
    ["tea", "run", "input()", "run", "import io\nio.stdin.readline()", "run", "io.stdin.read(1)"],
    ["a", "b", "c", "d", "e", "f", "g", "h", "i"],
  ],
  "Tea has foreign objects and dates": [
    ["tea", "run", "[thing, thing.colour, typeof(thing), early, late, early < late, early.time]"],
    thrice(
      '[<Thing instance>, "colour", "instance", 1969-12-31T23:59:59.999Z, 1970-01-01T00:00:02Z, true, -0.001]',
    ),
  ],
  "Ghost has foreign objects": [
    ["ghost", "run", "[thing, thing.colour, type(thing)]"],
    thrice("[class instance Thing, colour, instance]"),
  ],
  "a routine's fields are known only if it reads nothing else": [
    [
      "tea",
      ...[
        "row.a * row.b + row.a",
        "1",
        "[row.a, row]",
        "() => row.a",
        "() => 1",
        "row = row.a",
        "print(1, row)",
      ].flatMap((text) => ["fields", text]),
    ],
    ['["a", "b"]', "[]", "false", "false", "[]", "false", "false"],
  ],
};

for (const [name, [words, expected]] of Object.entries(CASES)) {
  it(name, () => {
    for (const switches of [{}, { STEEP_STRESS: "1", STEEP_ISOLATE: "1" }, { STEEP_STRESS: "3" }]) {
      const options = {
        input: name.startsWith("input") ? "a\nb\nc\nd\ne\nf\nghi" : "",
        env: { ...process.env, ...switches },
        encoding: "utf8",
      };
      const output = execFileSync(join(testingBuild, "steep_embedded"), words, options);
      assert.deepEqual(output.trimEnd().split("\n"), expected);
    }
  });
}
