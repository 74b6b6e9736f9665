// Searching, patterns, letter case, JSON and paths, against JavaScript's.
import { posix } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { easeStress } from "../builds.js";
import { checkGhost, checkTea, samples } from "./steep.js";

easeStress();

const textOf = (letters, maxLength, minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength, size: "max" });

test("strings of every short length join, and are counted, the same by any means", () => {
  const part = fc.oneof(textOf("abc", 40), textOf("aé😀", 12), textOf("ab", 600));
  checkGhost(
    samples(fc.tuple(part, part, textOf("-é", 9)), 1500),
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is Ghost's template.
    "[a, b, gap] = row; all = [a + b, `${a}${b}`, `${a}${b}` + gap, [a, true, b, null, -1.5].join(gap)]; console.log(all.join(`|`), all.map(function (text) { return text.length() }).join(`|`))",
    ([a, b, gap]) => {
      const all = [a + b, a + b, a + b + gap, [a, true, b, "null", -1.5].join(gap)];
      return `${all.join("|")} ${all.map((text) => [...text].length).join("|")}`;
    },
  );
});

test("searches agree on repetitive text", () => {
  const rows = samples(
    fc.tuple(textOf("aaaaaaaaaaaaaaab", 400), textOf("aaaaaaaaaaaaaaab", 50, 1)),
    2000,
  );
  checkGhost(
    rows,
    '[text, part] = row; console.log(text.indexOf(part), text.lastIndexOf(part), text.split(part).join("|"), text.replace(part, "<>"))',
    ([text, part]) =>
      [
        text.indexOf(part),
        text.lastIndexOf(part),
        text.split(part).join("|"),
        text.replaceAll(part, "<>"),
      ].join(" "),
  );
  checkTea(
    rows.map((row) => row.join(" ")),
    'var text, part = row.split(" ") print(text.count(part))',
    (row) => String([...row.split(" ")[0].matchAll(`(?=${row.split(" ")[1]})`)].length),
  );
});

test("long strings are indexed by character", () => {
  const rows = samples(fc.tuple(textOf("aé€😀", 500, 1), fc.nat(), fc.nat()), 500).map(
    ([text, a, b]) => [
      text,
      ...[a, b].map((at) => at % [...text].length).sort((left, right) => left - right),
    ],
  );
  checkGhost(
    rows,
    "[text, a, b] = row; console.log(text[b], text[a], text.slice(a, b), text.reverse())",
    ([[...text], a, b]) =>
      [text[b], text[a], text.slice(a, b).join(""), text.toReversed().join("")].join(" "),
  );
});

test("Latin, Greek, Cyrillic and Armenian letters change case", () => {
  const isSingle = (letter) =>
    letter.toUpperCase().length === 1 && letter.toLowerCase().length === 1;
  const rows = Array.from({ length: 0x2000 }, (_, point) => String.fromCodePoint(point)).filter(
    (letter) => /[!-\u017F\u0370-\u058F\u1E00-\u1FFF]/.test(letter) && isSingle(letter),
  );
  checkGhost(
    rows,
    "console.log(row.toUpperCase(), row.toLowerCase())",
    (row) => `${row.toUpperCase()} ${row.toLowerCase()}`,
  );
});

/** JavaScript and RE2 differ on repeats of what may be empty, so each repeated part takes a character. */
const { choice: pattern } = fc.letrec((tie) => ({
  one: fc.constantFrom("a", "b", "é", ".", "[ab]", "[^a]", "\\w", "\\W", "\\d", "[\\d ]", "[a-é]"),
  atom: fc.oneof(
    { maxDepth: 2 },
    tie("one"),
    fc.tuple(tie("one"), tie("choice")).map(([one, rest]) => `(?:${one}(${rest}))`),
  ),
  term: fc.oneof(
    {
      weight: 8,
      arbitrary: fc
        .tuple(
          tie("atom"),
          fc.constantFrom(
            "",
            "",
            "*",
            "+",
            "?",
            "*?",
            "+?",
            "??",
            "{2}",
            "{0}",
            "{0,2}",
            "{1,3}?",
            "{2,}",
          ),
        )
        .map((parts) => parts.join("")),
    },
    { weight: 1, arbitrary: fc.constantFrom("^", "$", "\\b", "\\B") },
  ),
  choice: fc
    .array(fc.array(tie("term"), { maxLength: 3 }), { minLength: 1, maxLength: 3 })
    .map((branches) => branches.map((terms) => terms.join("")).join("|")),
}));

test("patterns find what JavaScript's find", () => {
  const rows = samples(
    fc.tuple(pattern, fc.constantFrom("", "i", "m", "s"), textOf("aaabbAéÉ1 \n", 14)),
    6000,
  );
  checkGhost(
    rows,
    '[source, flags, text] = row; if (flags) { source = "(?" + flags + ")" + source }; console.log(json.encode([text.matches(source), text.find(source), text.findAll(source)]))',
    ([source, flags, text]) => {
      const found = [...text.matchAll(new RegExp(source, `gu${flags}`))]
        .filter(
          (match, index, all) =>
            match[0] || !index || all[index - 1].index + all[index - 1][0].length < match.index,
        )
        .map((match) => match[0]);
      return JSON.stringify([found.length > 0, found[0] ?? "", found]);
    },
  );
});

function sortedJson(value) {
  if (Array.isArray(value)) return `[${value.map(sortedJson)}]`;
  if (value === null || typeof value !== "object")
    return JSON.stringify(value).replace(/\\.|[<>&\u2028\u2029]/g, (found) => {
      const character = { "\\b": "\b", "\\f": "\f" }[found] ?? found;
      return character.length > 1
        ? found
        : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    });
  const keys = Object.keys(value).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `{${keys.map((key) => `${sortedJson(key)}:${sortedJson(value[key])}`)}}`;
}

test("JSON survives a round trip", () => {
  const value = fc.oneof(
    fc.jsonValue({ stringUnit: "binary" }),
    fc.jsonValue({ stringUnit: "binary-ascii" }),
  );
  const rows = samples(value, 2000).filter(
    (row) => !/\d{16,}[,\]}]/.test(JSON.stringify([row]).replace(/\.\d+/g, "")),
  );
  checkGhost(rows, "console.log(json.encode([row]))", (row) => sortedJson([row]));
});

test("paths are cleaned", () => {
  const rows = samples(textOf(["a", "b", "/", "/", ".", ".."], 12, 1), 2000);
  checkGhost(rows, "console.log(path.join(row))", (row) =>
    posix.normalize(row).replace(/(?<=.)\/$/, ""),
  );
});
