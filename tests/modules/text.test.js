// steep:text against JavaScript's regular expressions, where the two are meant to agree.
import { it } from "node:test";
import { seeds } from "../differential/settings.js";
import { randomSource } from "../lists/generator.js";
import { check, literal, quote, table, toJson } from "./support.js";

/** JavaScript forgets a repeated group's inner captures on each turn, so only sets are repeated. */
function randomPattern({ below, pick }) {
  const set = () => pick(["a", "b", "é", ".", "\\w", "\\d", "[^a]", "[a ]", "\\s"]);
  const piece = (depth) =>
    depth && below(2)
      ? `(${pick(["", "", "?:"])}${choice(depth - 1)})${pick(["", "", "?"])}`
      : pick(["", "", "", "\\b"]) + set() + pick(["", "", "+", "+?", "{1,2}"]);
  const sequence = (depth) =>
    piece(depth) + set() + pick(["", "", "*", "?"]) + (below(2) ? set() : "");
  const choice = (depth) => (below(3) ? sequence(depth) : `${sequence(depth)}|${sequence(depth)}`);
  return (
    pick(["", "", "", "^"]) +
    pick([set(), `${set()}+`, `(${set()}+)`]) +
    choice(2).replace(/\|/g, `|${set()}`) +
    pick(["", "", "", "$"])
  );
}

function randomCases(seed) {
  const random = randomSource(seed * 15485863);
  const pattern = randomPattern(random);
  const letters = Array.from({ length: random.pick([0, 5, 40, 600]) }, () =>
    random.pick([..."aaabb1 é\n"]),
  );
  const text = letters.join("");
  const all = new RegExp(pattern, "gu");
  const found = Array.from(text.matchAll(all), (match) =>
    Array.from(match, (part) => part ?? null),
  );
  const given = `${quote(text)}, ${quote(pattern)}`;
  return [
    [`match(${given})`, found[0] ?? null],
    [`matchAll(${given})`, found],
    [`replace(${given}, "<$0>")`, text.replace(all, "<$&>")],
    [
      `replace(${given}, function (m) { return upper(m[0]) })`,
      text.replace(all, (whole) => whole.toUpperCase()),
    ],
    [`split(${given})`, text.replace(all, "|").split("|")],
    [
      `lines(${quote(text.replaceAll("\n", "\r\n"))})`,
      text ? text.replace(/\n$/, "").split("\n") : [],
    ],
    [`lower(upper(${quote(text)}))`, text],
  ].map(([code, value]) => ({ code, gives: toJson(value) }));
}

const SAVED = literal("\uFEFFa=1\r\nb=2\r\n");

const EDGES = [
  ['match("ab", "(x)?(?P<first>a)(?:b)()")', '["ab",null,"a",""]'],
  ['match("abab", "(a|b)*")', '["abab","b"]'],
  ['match("aab", "(a*)*b")', '["aab","aa"]'],
  ['matchAll("baac", "a*")', '[[""],["aa"],[""]]'],
  ['replace("2024-05", "(....)-(..)", "$2/$1 $$1 $x $10$")', '"05/2024 $1 $x 20240$"'],
  [`replace("abcdefghijk", "${"(.)".repeat(11)}", "$11$1")`, '"ka"'],
  ['replace("ab", "(x)?b", "[$1]")', '"a[]"'],
  ['replace("1 2", "[0-9]", function (m) { return number(m[0]) * 2 })', '"2 4"'],
  ['[split("né", ""), split("", ","), split(",a,", ",")]', '[["n","é"],[""],["","a",""]]'],
  [
    '[lines(""), lines("\\n"), lines("a\\n\\nb"), lines("a\\rb\\r")]',
    '[[],[""],["a","","b"],["a\\rb\\r"]]',
  ],
  [`lines(${SAVED})`, '["a=1","b=2"]'],
  [`matchAll(${SAVED}, "(?m)^(.)=(.*)$")`, '[["a=1","a","1"],["b=2","b","2"]]'],
  [`replace(${SAVED}, "(?m)$", ";")`, '"a=1;\\r\\nb=2;\\r\\n;"'],
  ['[number(" -1.5e2\\r\\n"), number("+7"), number(".5")]', "[-150,7,0.5]"],
  [
    '[number("N/A"), number(""), number("nan"), number("1e999"), number("1,5")]',
    "[null,null,null,null,null]",
  ],
  // Each of these would take a backtracking matcher longer than anyone could wait.
  [`match("${"a".repeat(3000)}", "(a+)+b")`, "null"],
  [`matchAll("${"a".repeat(3000)}", "(a*b)|(a)")[2999]`, '["a",null,"a"]'],
  ['match("a", "(")', /bad pattern: missing `\)`/],
  [`match("a", "${"()".repeat(100)}")`, /more than 99 groups/],
  ['replace("a", "a", "$1")', /the pattern has no group 1/],
  ['replace("a", "a", function (m) { return m })', /replace needs a string or a number/],
];

const ERRORS = [
  ["attempt(function (a, b) { return a + b }, 1, 2)", "[true,3]"],
  ['attempt(raise, "no tea")', '[false,"no tea"]'],
  ["attempt(function () { raise({code: 4}) })", '[false,{"code":4}]'],
  [
    'attempt(decode, "[1,")',
    '[false,"bad JSON: expected a value at line 1, column 4, found the end"]',
  ],
  ["attempt(sum, [1, 2], function (x) { return attempt(raise, x)[1] })", "[true,3]"],
  ["attempt(5)[0]", "false"],
  ['raise("no tea")', /no tea/],
];

for (const language of ["tea", "ghost"]) {
  it(`steep:text agrees with JavaScript in ${language}`, () =>
    check(language, [...seeds(150)].flatMap(randomCases)));

  it(`steep:text handles edges and bad input in ${language}`, () =>
    check(language, table(language, EDGES)));

  it(`steep:errors catches and raises in ${language}`, () =>
    check(language, table(language, ERRORS)));
}
