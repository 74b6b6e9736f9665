// `npm run reference` rewrites the two library pages of docs/ from the engine's method tables.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createSteep } from "steep-lang";
import { root } from "./commands.js";

/** @typedef {import("steep-lang").Member} Member */

const LANGUAGES = {
  tea: {
    title: "Tea",
    other: "Ghost",
    importing: (/** @type {string} */ name) => `import ${name}`,
  },
  ghost: {
    title: "Ghost",
    other: "Tea",
    importing: (/** @type {string} */ name) => (name === "console" ? "" : `import "ghost:${name}"`),
  },
};

/** @param {string[]} cells */
const tableRow = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

/** @param {Member} member */
function heading({ owner, name, signature }) {
  if (signature.startsWith("static "))
    return `${owner}.${name}${signature.slice("static ".length)}`;
  return signature.startsWith("(") ? name + signature : `${name} ${signature}`;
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

/** @param {keyof typeof LANGUAGES} language */
async function page(language) {
  const { title } = LANGUAGES[language];
  const members = (await createSteep({ language })).reference();
  const owners = [...new Set(["", ...members.map(({ owner }) => owner)])];
  const links = owners
    .map(sectionTitle)
    .map((name) => `[${name}](#${name.toLowerCase().replace(" ", "-")})`);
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

/** The path and the up-to-date text of each page. */
export async function referencePages() {
  const pages = new Map();
  for (const language of /** @type {const} */ (["tea", "ghost"])) {
    pages.set(join(root, `docs/${language}-library.md`), await page(language));
  }
  return pages;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of await referencePages()) writeFileSync(path, text);
}
