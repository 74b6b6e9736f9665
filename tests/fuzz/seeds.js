// What each fuzzer starts from: sample inputs, and words for its dictionary.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/commands.js";

function filesUnder(folder, ending) {
  return readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => join(root, folder, name));
}

const read = (path) => readFileSync(path, "utf8");
const words = (text) => text.trim().split(/\s+/);

export const scriptCases = (language) =>
  filesUnder(`tests/cases/${language}`, language === "tea" ? ".tea" : ".gs");

const NUMBERS = words("-1 -0 0.5 255 65536 268435456 2147483648 4294967297 9007199254740993 1e308");

/** The short strings in a front end's source are its keywords, operators and method names. */
function script(language) {
  const source = filesUnder(`core/${language}`, ".c").map(read).join("");
  const names = Array.from(source.matchAll(/"([^\s"\\]{2,16})"/g), ([, name]) => name);
  return {
    samples: scriptCases(language).map((path) => read(path).replace(/\s*\/\/ .*/g, "")),
    words: [...new Set(names), ...NUMBERS, "(0/0)", "function(a, b) { return a }", "..."],
  };
}

/** See wasm/wire.h. Each part is a number, eight bytes of text, or [tag, payload]. */
function message(...value) {
  const parts = [[BOOLEAN, 1], ...value];
  const bytes = Buffer.alloc(parts.length * 8);
  for (const [index, part] of parts.entries()) {
    if (typeof part === "number") bytes.writeDoubleLE(part, index * 8);
    else if (typeof part === "string") bytes.write(part, index * 8);
    else bytes.writeBigUInt64LE((BigInt(0xfff90000 + part[0]) << 32n) | BigInt(part[1]), index * 8);
  }
  return bytes;
}

const [STRING, SHORTS, SHORT, AGAIN, RUN, LIST, OBJECT] = [3, 4, 5, 7, 8, 9, 10];
const [BOOLEAN, SHAPE, RECORD] = [1, 12, 13];

export const seeds = {
  tea: () => script("tea"),
  ghost: () => script("ghost"),
  pattern: () => ({
    samples: ["(a|b)*c+\\d{2,3}$\nabcc12", "(?i)^[^x-z\\s]+?\\b\nÉté x", "(?:.|\\pL)?\\x41\nA"],
    words: words(String.raw`(?i) (?s) (?m) (?: (?P<n> [[:alpha:]] [^ {2,} {0,999} *? \b \B \A \z
      \w \W \x{10FFFF} \Q \E é 𝄞`),
  }),
  text: () => ({
    samples: ["(\\w+)=(\\d)?\n$2:$1$$\na=1\r\nb=\r\n", "(?m)^|$\n$0\n\uFEFF 1.5e3 "],
    words: [...words("$1 $10 $$ (?m) (.) (a*)* é \uFEFF"), "\r\n", ...NUMBERS],
  }),
  json: () => ({
    samples: ['{"a": [1, -2.5e3, true, null], "b": {"": "\\u00e9\\n"}}', '["\\ud834\\udd1e"]'],
    words: [...words(String.raw`true false null \u0000 \ud800 \udc00 e-324 "a": [[[[`), ...NUMBERS],
  }),
  format: () => ({
    samples: ["%5.2f %-8s %+d%%\n2.5\ntea\n7", "%#x %e %g %c %q %a\n255\n1e300\n0.1\n65\né\n3"],
    words: [...words("%s %d %.99f %099d %#g %v %t {} nan inf 5e-324"), ...NUMBERS],
  }),
  wire: () => ({
    samples: [
      message([LIST, 4], 1.5, [STRING, 3], "tea", [AGAIN, 0], [RUN, 2], 1, 2),
      message([SHORTS, 3], "aé", [OBJECT, 2], [SHORT, 1], 1, [SHORT, 1], [AGAIN, 0]),
      message([LIST, 2], [SHAPE, 1], [STRING, 1], "x", 1, [RECORD, 0], 2),
      message(...Array(30).fill([LIST, 1]), 1),
    ],
    words: Array.from({ length: 22 }, (_, tag) => message([tag, 1]).subarray(8)),
  }),
};
