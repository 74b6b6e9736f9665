// Ghost cannot catch an error, so each bad input here takes a run of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { command } from "../builds.js";

const imports = 'import "ghost:json"; import "ghost:date"; import "ghost:os"; text = os.args()[1];';

function refuses(kind, code, text = "") {
  const { stderr } = spawnSync(command, ["--language", "ghost", "-e", imports + code, text], {
    encoding: "utf8",
  });
  assert.ok(stderr.startsWith(`${kind} error: `), `${code} with ${text}: ${stderr}`);
}

test("bad patterns", () => {
  const patterns = String.raw`( a) [a [ [b-a] [a-\d] [[:nope:]] * a** (|+) a{2}{3} a{1001} a{3,2} (a{1000}){1000}
    \ \1 \q \pL \xG0 \x{110000} (?=a) (?<!a) (?P<>a) (?z)`;
  for (const pattern of patterns.split(/\s+/)) refuses("value", '"".matches(text)', pattern);
});

test("bad JSON", () => {
  const texts = String.raw`1 "a" null [ [1,] [,] [01] [1.] [-] [1e] [1e999] [+1] [tru] []x {"a"} {a:1} {"a":1,}
    {"a":1] ["a ["\q"] ["\u12"]`;
  for (const text of [...texts.split(/\s+/), "", '["\t"]'])
    refuses("value", "json.decode(text)", text);
  refuses("value", "json.encode([1e308 * 10])");
  refuses("argument", "json.encode(1)");
});

test("bad dates", () => {
  const times = [
    "",
    "14:05Z",
    "14:05:00",
    "24:00:00Z",
    "14:05:60Z",
    "14:05:00.Z",
    "14:05:00+0100",
    "14:05:00+01:60",
  ];
  for (const text of [
    "",
    "2024-3-9",
    "2023-02-29",
    "2024-13-01",
    ...times.map((time) => `2024-03-09T${time}`),
  ])
    refuses("value", "date.parseISO(text)", text);
  for (const call of [
    "of(2024, 0, 1)",
    "of(1e18, 1, 1)",
    "fromUnix(1e300)",
    "duration(1e300, 0, 0)",
    'ofInZone(1, 1, 1, "")',
  ])
    refuses("value", `date.${call}`);
  for (const call of ["ofInZone(2024, 1, 1, 0)", 'ofInZone(2024, 1, 1, "UTC", "UTC")', "year(1)"])
    refuses("argument", `date.${call}`);
});

test("a negative sleep", () => refuses("value", "os.sleep(-1)"));
