// Seeded calls of every built-in that touches nothing outside, with awkward arguments that mostly
// have the types in its signature.
import { reference } from "steep-lang/reference";
import { randomSource } from "../lists/generator.js";
import { dialects } from "./dialects.js";
import { sharedForms } from "./forms.js";

const MODULES = { tea: ["math", "utf8"], ghost: ["math", "json", "path", "date"] };
const SHARED = ["steep:lists", "steep:json", "steep:text", "steep:errors"];
const TYPES = ["Number", "String", "List", "Map", "Range", "Buffer", "Date", "Duration"];
const UNREPEATABLE = ["input", "gc", "loadfile", "now", "today", "clock", "randomInt"];

function samples(language) {
  const { extreme, constant } = sharedForms(dialects[language]);
  const { nil, nan } = dialects[language];
  const shared = {
    number: [...extreme, ...constant, "1", "2", "3", "12", "64", "2024", "4294967297"].filter(
      (number) => number !== "1000003",
    ),
    string: ["", "a", " pu erh ", "é𝄞ß", "%s %5d", "a*|(b", "-1.5e3", "[1, {}]", "a/b.c", "UTC"]
      .concat("Asia/Tokyo", "2024-02-29T23:59:59+14:00", "yyyy-MM-dd HH", "ab".repeat(40))
      .map((text) => JSON.stringify(text)),
    list: [
      ...["[]", "[3, 1, 2]", "[0, 0, 0]", "[[1, 2], [3, 4]]", "[[1], [], [[2]]]", '["b", "a"]'],
      ...[`[1, ${nan}, -0]`, `[1, "a", ${nil}]`, "[...(0..70)]", "ring", "[1e308, 1e308]"],
    ],
    map: ["({})", "({a: 1, b: [2]})", '({"a b": {}})', "({days: 1e18})", "({ring: ring})"],
    function: ["1", "a", "[a]", "ring", "a + a"].flatMap((result) =>
      ["a", "a, b"].map((names) => `function (${names}) { return ${result} }`),
    ),
  };
  const own = {
    tea: {
      range: ["(0..5)", "(5..=0..-2)", "(0..1e18)", `(0..${nan})`, "(1..2..0.25)"],
      buffer: ["Buffer.new()", 'Buffer.new().put("tea")'],
      string: [...shared.string, '"\\xff\\0\\xe2\\x82"'],
    },
    ghost: {
      date: ["2024, 2, 29", "1, 1, 1", "9999, 12, 31, 23, 59, 59"].map((at) => `date.of(${at})`),
      duration: ["date.duration(1, 2, 3)", "date.duration(0, -13, 0, 25)"],
    },
  };
  const all = { ...shared, ...own[language] };
  return { ...all, callable: all.function, any: [nil, "true", ...Object.values(all).flat()] };
}

export function generateCalls(language, seed) {
  const { below, pick } = randomSource(seed * 7919);
  const { declare, print, append, nil } = dialects[language];
  const values = samples(language);
  const sample = (types) => pick((below(12) && values[pick(types.split(" | "))]) || values.any);

  function call({ owner, name, kind, signature }) {
    const isOfValue = kind === "method" || kind === "property";
    const receiver = isOfValue ? `(${pick(values[owner.toLowerCase()])})` : owner.replace(":", "_");
    const member = receiver ? `${receiver}.${name}` : name;
    if (!signature.includes("(")) return member;
    const parameters = signature.matchAll(/(\.\.\.)?\w+(\?)?: ([\w |]+)/g);
    const args = Array.from(parameters).flatMap(([, isRest, isOptional, types]) =>
      Array.from({ length: isRest ? below(4) : isOptional ? below(2) : 1 }, () => sample(types)),
    );
    return `${member}(${args.join(", ")})`;
  }

  // Only a host can make a Tea Date.
  const types = TYPES.filter((type) => type.toLowerCase() in values);
  const owners = ["", ...types, ...MODULES[language], ...SHARED];
  const calls = reference[language]
    .filter(({ owner, name }) => owners.includes(owner) && !UNREPEATABLE.includes(name))
    .map((member) => `${declare}ring = [1]; ring.${append}(ring); ${print}(${call(member)})`);
  const imports = MODULES[language].map((name) => `import ${declare ? name : `"ghost:${name}"`}`);
  imports.push(...SHARED.map((path) => `import "${path}" as ${path.replace(":", "_")}`));
  return [imports.join("; "), ...calls].map((code) => ({ steps: 50000, code: `${code}; ${nil}` }));
}
