// The TextMate grammars, for VS Code, Monaco and Shiki. web/build.js writes them into dist/.
// The keywords are the lexers' own, and the rest is what the CodeMirror mode also goes by.
import { readFileSync } from "node:fs";

/** @typedef {typeof import("../web/codemirror/dialects.json")["tea" | "ghost"]} Dialect */

const NAME = "[\\p{L}_][\\p{L}\\d_$]*";
const QUOTES = { '"': "double", "'": "single", "`": "other" };

/** Keywords that themes colour apart from those that control the flow. */
const KEYWORD_SCOPES = {
  "storage.type": ["class", "const", "function", "operator", "trait", "var"],
  "storage.modifier": ["extends", "static"],
  "variable.language": ["self", "super", "this"],
  "keyword.operator.expression": ["and", "in", "is", "new", "not", "or"],
};

/** @param {string[]} words */
const anyOf = (words) => `(?<![\\p{L}\\d_])(?:${words.join("|")})(?![\\p{L}\\d_])`;

/**
 * @param {string[]} keywords
 * @param {Dialect} dialect
 */
function keywordRules(keywords, dialect) {
  const scopes = Object.entries({ "constant.language": dialect.constants, ...KEYWORD_SCOPES });
  const others = keywords.filter((word) => !scopes.some(([, words]) => words.includes(word)));
  return [...scopes, /** @type {const} */ (["keyword.control", others])].map(([name, words]) => ({
    name,
    match: anyOf(words.filter((word) => keywords.includes(word))),
  }));
}

/** @param {Dialect} dialect */
function stringRules({ rawQuotes, interpolating, stringsSpanLines }) {
  const raw = rawQuotes.map((quote) => ({
    name: "string.quoted.triple",
    begin: quote,
    end: quote,
  }));
  const plain = Object.entries(QUOTES).map(([quote, kind]) => ({
    name: `string.quoted.${kind}`,
    begin: quote,
    end: stringsSpanLines ? quote : `${quote}|$`,
    patterns: [
      { name: "constant.character.escape", match: "\\\\." },
      ...(interpolating.includes(quote) ? [{ include: "#interpolation" }] : []),
    ],
  }));
  return [...raw, ...plain];
}

/**
 * @param {string} language
 * @param {string[]} keywords
 * @param {Dialect} dialect
 */
function grammar(language, keywords, dialect) {
  const code = [{ include: "#code" }];
  /** @param {string} name */
  const captured = (name) => ({ 1: { name } });
  const rules = [
    { name: "comment.line", match: dialect.lineComment },
    { include: "#comment" },
    ...stringRules(dialect),
    { name: "constant.numeric", match: dialect.number },
    { name: "keyword.operator", match: "\\.\\.[.=]?|[-+*/%&|^~<>=!?]" },
    { match: `\\.(${NAME})(?=\\()`, captures: captured("entity.name.function") },
    { match: `\\.(${NAME})`, captures: captured("variable.other.property") },
    ...keywordRules(keywords, dialect),
    { name: "entity.name.type", match: `(?<=\\bclass |\\btrait |\\bextends )${NAME}` },
    { name: "entity.name.function", match: `${NAME}(?=\\()` },
    { name: "variable.other", match: NAME },
    // Braces are paired so that a map's `}` does not end an interpolation.
    { begin: "\\{", end: "\\}", patterns: code },
  ];
  return {
    name: language,
    displayName: dialect.title,
    scopeName: `source.${language}`,
    fileTypes: dialect.extensions,
    patterns: code,
    repository: {
      code: { patterns: rules },
      comment: {
        name: "comment.block",
        begin: "/\\*",
        end: "\\*/",
        patterns: dialect.commentsNest ? [{ include: "#comment" }] : [],
      },
      interpolation: {
        name: "meta.template.expression",
        contentName: "meta.embedded.line",
        begin: "(\\$\\{)",
        end: "(\\})",
        captures: captured("punctuation.definition.template-expression"),
        patterns: code,
      },
    },
  };
}

/** The file name and the text of each grammar. */
export function grammarFiles() {
  /** @param {string} path */
  const read = (path) =>
    JSON.parse(readFileSync(new URL(`../web/${path}`, import.meta.url), "utf8"));
  const keywords = read("generated/keywords.json");
  return Object.entries(read("codemirror/dialects.json")).map(([language, dialect]) => [
    `${language}.tmLanguage.json`,
    `${JSON.stringify(grammar(language, keywords[language], dialect), null, 2)}\n`,
  ]);
}
