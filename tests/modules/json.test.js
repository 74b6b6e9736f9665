// steep:json against JavaScript's JSON.
import assert from "node:assert/strict";
import { it } from "node:test";
import fc from "fast-check";
import { runFiles, samples } from "../library/steep.js";
import { check, quote, table } from "./support.js";

// Records that share some of their keys, since the decoder guesses each from those before.
const key = fc.constantFrom("id", "name", "a", "", "é", 'q"\\', "a key that is longer than most");
const scalar = fc.oneof(
  fc.integer(),
  fc.integer().map((cents) => cents / 100),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }).filter((x) => !Object.is(x, -0)),
  fc.string({ unit: "binary" }),
  fc.string({ unit: "binary-ascii", maxLength: 30 }),
  fc.constantFrom(true, false, null, 1e21, 1.5e300),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie("value")),
    fc.dictionary(key, tie("value")),
  ),
}));

const ROUND_TRIPS = samples(fc.array(value, { maxLength: 5 }), 120).flatMap((data) => [
  {
    code: `decode(${quote(JSON.stringify(data, null, "\t").replaceAll("\n", "\r\n"))})`,
    gives: JSON.stringify(data),
  },
  { code: `decode(${quote(JSON.stringify(data))}), 2`, gives: JSON.stringify(data, null, 2) },
]);

const decoding = (text) => `decode(${quote(text)})`;

const EDGES = [
  [decoding('[{"b":1,"a":2},{"b":3,"b":4},{"\\u0062":5}]'), '[{"b":1,"a":2},{"b":4},{"b":5}]'],
  [
    `[${decoding(" 7 ")}, ${decoding('"\\ud83c\\udf75\\ud83c"')}, ${decoding("null")}]`,
    '[7,"🍵\uFFFD",null]',
  ],
  [decoding("[-0, 0.1, 1E+2, 1e-7, 0.30000000000000004]"), "[-0,0.1,100,1e-7,0.30000000000000004]"],
  [`${decoding('{"count": 5, "keys": 6}')}.count`, "5"],
  [decoding("\uFEFF[1]"), "[1]"],
  ['"<a href=x>&/"', '"<a href=x>&/"'],
  ['[[1], {}], "\\t"', "[\n\t[\n\t\t1\n\t],\n\t{}\n]"],
  ["[1], 0", "[1]"],
  ["countBy([0.1 + 0.2, true, 2])", '{"0.30000000000000004":1,"true":1,"2":1}'],
  [`decode("${"[".repeat(9000)}${"]".repeat(9000)}")`, "[".repeat(9000) + "]".repeat(9000)],
  [decoding('{\r\n "é": 1,\r\n "é" 2}'), /expected `:` at line 3, column 6/],
  [decoding(""), /expected a value at line 1, column 1/],
  [decoding("[1,]"), /expected a value at line 1, column 4, found `]`/],
  [decoding("[NaN] // and so on"), /found `NaN] \/\/ and `/],
  [decoding('{"a":1,}'), /expected a key in quotes/],
  [decoding("[1}"), /expected `,` or `]`/],
  [decoding('{"a":01}'), /expected `,` or `}`/],
  [decoding("1."), /expected a digit/],
  [decoding("1e999"), /expected a smaller number/],
  [decoding("tru"), /expected a value/],
  [decoding('"a\tb"'), /expected a closing quote.* found the byte 0x/],
  [decoding("1 2"), /expected the end/],
  ["[sum]", /JSON cannot hold a value of type/],
  ["[1e308 * 10]", /JSON cannot hold NaN or an infinity/],
  ['countBy([1, "1"])', /two keys with the text `1`/],
  ["function (xs) { xs[0] = xs; return xs }([0])", /contains itself|Stack overflow/],
  ["[1], -1", /encode needs an indent of 0 to 16/],
  ['[1], "x"', /encode needs an indent of 0 to 16/],
];

const OWN = {
  tea: [
    ['"é"[0]', /a string that is not UTF-8/],
    ["countBy([[1]])", /cannot hold a key of type list/],
  ],
  ghost: [[decoding('{"id": 9223372036854775807}'), '{"id":9223372036854775807}']],
};

for (const language of ["tea", "ghost"]) {
  it(`steep:json agrees with JavaScript in ${language}`, () => check(language, ROUND_TRIPS));

  it(`steep:json handles edges and bad input in ${language}`, () =>
    check(language, table(language, [...EDGES, ...OWN[language]])));
}

it("a file in another encoding is refused with the cause", () => {
  const script = `import "ghost:file"; import "steep:json"; json.decode(file.read("data"))`;
  const errorFor = (data) => runFiles({ "main.gs": script, data }).stderr;
  assert.match(errorFor(Buffer.from('\uFEFF["é"]', "utf16le")), /UTF-16; save it as UTF-8/);
  assert.match(errorFor(Buffer.from('["é"]', "latin1")), /expected UTF-8 at line 1, column 3/);
});
