// One page of Markdown as HTML, and as the passages that a search can find.

import Slugger from "github-slugger";
import { Marked, Renderer, type Token, type Tokens } from "marked";
import { escapeHtml } from "../html.ts";
import { LANGUAGE_NAMES } from "../script.ts";
import { entryName } from "./address.ts";
import { renderExample } from "./examples.ts";

/** A section, or the entry of a built-in. */
export interface Passage {
  anchor: string;
  title: string;
  text: string;
}

export interface Page {
  title: string;
  html: string;
  /** The headings of the second level. */
  sections: Passage[];
  passages: Passage[];
}

function plainText(tokens: Token[]): string {
  const textOf = (token: Token): string => {
    if (token.type === "html") return "";
    if (token.type === "space") return " ";
    if (token.type === "list") return token.items.map(textOf).join(" ");
    if (token.type === "table") return token.rows.flat().map(cellText).join(" ");
    if ("tokens" in token && token.tokens) return plainText(token.tokens);
    return "text" in token ? token.text : "";
  };
  return tokens.map(textOf).join("");
}

const cellText = (cell: Tokens.TableCell) => plainText(cell.tokens);

/** scripts/reference.js writes these, under such headings as "Globals", "List" and "Module math". */
const listsMembers = (table: Tokens.Table) => table.header[0].text === "Member";

function entryOf(heading: string, row: Tokens.TableCell[]): Passage {
  const owner = heading.replace(/^(Globals$|Module )/, "");
  const [name] = cellText(row[0])
    .replace(new RegExp(`^${owner}\\.`), "")
    .split(/[( ]/);
  const title = entryName(owner, name);
  return { anchor: title, title, text: row.slice(0, 2).map(cellText).join(" ") };
}

/** `relink` gives the site's address for one that the Markdown has. */
export async function renderPage(
  markdown: string,
  relink: (href: string) => string,
): Promise<Page> {
  const marked = new Marked();
  const renderer = new Renderer();
  const slugger = new Slugger();
  const tokens = marked.lexer(markdown);
  marked.walkTokens(tokens, (token) => {
    if (token.type === "link" || token.type === "image") token.href = relink(token.href);
  });

  const examples = new Map<Token, string>();
  const anchors = new Map<Token | Tokens.TableCell[], string>();
  const passages: Passage[] = [];
  const sections: Passage[] = [];
  let passage: Passage = { anchor: "", title: "", text: "" };
  for (const token of tokens) {
    if (token.type === "heading") {
      const title = plainText([token]);
      passage = { anchor: slugger.slug(title), title, text: "" };
      anchors.set(token, passage.anchor);
      passages.push(passage);
      if (token.depth === 2) sections.push(passage);
    } else if (token.type === "table" && listsMembers(token as Tokens.Table)) {
      for (const row of token.rows) {
        const entry = entryOf(passage.title, row);
        anchors.set(row, entry.anchor);
        passages.push(entry);
      }
    } else {
      passage.text += `${plainText([token])} `;
    }
    const name = passage.title;
    await Promise.all(
      marked.walkTokens([token], async (block) => {
        if (block.type !== "code") return;
        const language = LANGUAGE_NAMES.find((each) => each === block.lang);
        if (!language) return;
        examples.set(block, await renderExample({ name, language, source: block.text, stdin: "" }));
      }),
    );
  }

  const idOf = (part: Token | Tokens.TableCell[]) =>
    anchors.has(part) ? ` id="${escapeHtml(anchors.get(part) ?? "")}"` : "";
  renderer.heading = (token) =>
    `<h${token.depth}${idOf(token)}>${renderer.parser.parseInline(token.tokens)}</h${token.depth}>\n`;
  // What may scroll sideways takes focus, so that a keyboard can scroll it.
  renderer.code = (token) =>
    examples.get(token) ?? `<pre tabindex="0"><code>${escapeHtml(token.text)}</code></pre>\n`;
  const cellOf = (cell: Tokens.TableCell) => (cell.text ? renderer.tablecell(cell) : "<td></td>");
  renderer.table = (token) => {
    const rowOf = (row: Tokens.TableCell[]) => `<tr${idOf(row)}>${row.map(cellOf).join("")}</tr>\n`;
    const kind = listsMembers(token) ? "table members" : "table";
    return `<div class="${kind}" tabindex="0"><table><thead>${rowOf(token.header)}</thead>
<tbody>${token.rows.map(rowOf).join("")}</tbody></table></div>\n`;
  };

  const html = marked.parser(tokens, { renderer });
  return { title: passages[0]?.title ?? "", html, sections, passages };
}
