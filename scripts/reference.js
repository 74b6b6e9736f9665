// `npm run reference` rewrites what is made from the engine's method tables: the two library pages
// of docs/. The data of steep-lang/reference comes from the same tables: see generate.js.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./commands.js";

/** @typedef {import("../web/types.ts").Member} Member */

/** Whether both languages have this module. @param {string} owner */
const isShared = (owner) => owner.startsWith("steep:");

const LANGUAGES = {
  tea: {
    title: "Tea",
    other: "Ghost",
    importing: (/** @type {string} */ name) =>
      isShared(name) ? `from "${name}" import ...` : `import ${name}`,
  },
  ghost: {
    title: "Ghost",
    other: "Tea",
    importing: (/** @type {string} */ name) => {
      if (isShared(name)) return `import { ... } from "${name}"`;
      return name === "console" ? "" : `import "ghost:${name}"`;
    },
  },
};

/** @param {string[]} cells */
const tableRow = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

/** @param {Member} member */
function heading({ owner, name, kind, signature }) {
  const onClass = kind === "function" && /^[A-Z]/.test(owner) ? `${owner}.` : "";
  return onClass + name + signature.replace(/^static /, "").replace(/^->/, " ->");
}

/**
 * @param {keyof typeof LANGUAGES} language
 * @param {string} owner
 * @param {Member[]} members
 */
function section(language, owner, members) {
  const { other, importing } = LANGUAGES[language];
  const statement = /^[a-z]/.test(owner) && importing(owner);
  const hasCounterparts = members.some(({ counterpart }) => counterpart);
  const columns = ["Member", "What it does", ...(hasCounterparts ? [`In ${other}`] : [])];
  const rows = members.map((member) => {
    const cells = [
      `\`${heading(member)}\``,
      member.doc,
      member.counterpart ? `\`${member.counterpart}\`` : "",
    ];
    return tableRow(cells.slice(0, columns.length));
  });
  const table = [tableRow(columns), tableRow(columns.map(() => "---")), ...rows].join("\n");
  return [`## ${sectionTitle(owner)}`, statement && `Needs \`${statement}\`.`, table]
    .filter(Boolean)
    .join("\n\n");
}

/** @param {string} owner */
const sectionTitle = (owner) => (/^[a-z]/.test(owner) ? `Module ${owner}` : owner || "Globals");

/**
 * @param {keyof typeof LANGUAGES} language
 * @param {Member[]} members
 */
function page(language, members) {
  const { title } = LANGUAGES[language];
  const owners = [...new Set(["", ...members.map(({ owner }) => owner)])].sort(
    (one, other) => Number(isShared(one)) - Number(isShared(other)),
  );
  const links = owners
    .map(sectionTitle)
    .map((name) => `[${name}](#${name.toLowerCase().replace(" ", "-").replace(":", "")})`);
  return `${[
    `<!-- Made from the method tables in core/. Edit those, then run: npm run reference -->`,
    `# The ${title} library`,
    `Every built-in of [${title}](${language}.md). A parameter with \`?\` may be left out, and one with \`...\` takes any number of arguments. A member with no parentheses is read, not called.`,
    links.join(" · "),
    ...owners.map((owner) =>
      section(
        language,
        owner,
        members.filter((member) => member.owner === owner),
      ),
    ),
  ].join("\n\n")}\n`;
}

/** @param {string} printed By members.c. */
export function parseTables(printed) {
  const lines = printed.split("\n");
  /** @param {string} table */
  const rowsOf = (table) =>
    lines
      .map((line) => line.split("\t"))
      .filter((row) => row[0] === table)
      .map((row) => row.slice(1));
  /** @param {string[]} row */
  const toMember = ([owner, name, kind, signature, doc, counterpart]) =>
    /** @type {Member} */ ({
      owner,
      name,
      kind,
      signature,
      doc,
      ...(counterpart && { counterpart }),
    });
  /** The tables that both languages share say nil for Ghost's null. @param {string[]} row */
  const inGhost = (row) => row.map((cell) => cell.replace(/\bnil\b/g, "null"));
  const members = {
    tea: rowsOf("tea").map(toMember),
    ghost: rowsOf("ghost").map(inGhost).map(toMember),
  };
  const keywords = { tea: rowsOf("tea keywords")[0], ghost: rowsOf("ghost keywords")[0] };
  return { members, keywords, opcodes: Object.fromEntries(rowsOf("opcodes")) };
}

/** The path and the up-to-date text of each file. */
export function referenceFiles() {
  const printer = join(root, "build-testing/steep_members");
  const { members } = parseTables(execFileSync(printer, { encoding: "utf8" }));
  return Object.entries({
    "docs/tea-library.md": page("tea", members.tea),
    "docs/ghost-library.md": page("ghost", members.ghost),
  }).map(([path, text]) => [join(root, path), text]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of referenceFiles()) writeFileSync(path, text);
}
