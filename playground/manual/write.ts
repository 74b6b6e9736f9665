// Writes the manual into the site: a static page for the README and for each page of docs/, and
// what the search reads. playground/build.js runs this under Node.

import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { escapeHtml } from "../html.ts";
import { type Page, renderPage } from "./page.ts";
import type { Findable } from "./search.ts";

const OVERVIEW = "README.md";
const IS_ELSEWHERE = /^([a-z]+:|#)/i;
const IS_IMAGE = /\.(png|svg|gif|jpe?g|webp)$/;

const flatName = (path: string) => path.replace(/^docs\//, "").replaceAll("/", "-");
const pageName = (path: string) =>
  path === OVERVIEW ? "index.html" : flatName(path).replace(/\.md$/, ".html");

/** In the order of the README's last mention of each, which is in its table of them. */
async function findPages(root: string): Promise<string[]> {
  const overview = await readFile(join(root, OVERVIEW), "utf8");
  const names = await readdir(join(root, "docs"), { recursive: true });
  const paths = names.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`);
  const place = (path: string) => overview.lastIndexOf(`(${path})`) + 1 || overview.length;
  return [OVERVIEW, ...paths.sort().sort((a, b) => place(a) - place(b))];
}

function contents(pages: Map<string, Page>, current: Page): string {
  const link = (href: string, title: string, more = "") =>
    `<a href="${escapeHtml(href)}"${more}>${escapeHtml(title)}</a>`;
  const sections = current.sections.map(({ anchor, title }) => `<li>${link(`#${anchor}`, title)}`);
  const items = [...pages].map(([name, page]) =>
    page === current
      ? `<li>${link(name, page.title, ' aria-current="page"')}<ul>${sections.join("")}</ul>`
      : `<li>${link(name, page.title)}`,
  );
  return `<ul>${items.join("\n")}</ul>`;
}

/** `template` has the places `%title%`, `%contents%` and `%page%`. */
export async function writeManual(root: string, folder: string, template: string): Promise<void> {
  const paths = await findPages(root);
  /** The other files that pages link to, such as a C header. A browser shows them as text. */
  const attached = new Map<string, string>();

  function relink(from: string, href: string): string {
    if (IS_ELSEWHERE.test(href)) return href;
    const [file, anchor] = href.split("#");
    const path = posix.join(posix.dirname(from), decodeURI(file));
    if (paths.includes(path)) return pageName(path) + (anchor ? `#${anchor}` : "");
    const name = flatName(path) + (IS_IMAGE.test(path) ? "" : ".txt");
    attached.set(path, name);
    return name;
  }

  const pages = new Map<string, Page>();
  for (const path of paths) {
    const markdown = await readFile(join(root, path), "utf8");
    pages.set(pageName(path), await renderPage(markdown, (href) => relink(path, href)));
  }

  await mkdir(folder, { recursive: true });
  for (const [name, page] of pages) {
    const parts = {
      title: escapeHtml(page.title),
      contents: contents(pages, page),
      page: page.html,
    };
    const html = template.replace(/%(\w+)%/g, (_, part: keyof typeof parts) => parts[part]);
    await writeFile(join(folder, name), html);
  }
  for (const [path, name] of attached) {
    await copyFile(join(root, path), join(folder, name)).catch(() =>
      console.warn(`The manual links to ${path}, which is not a file.`),
    );
  }

  const findable = [...pages].flatMap(([name, page]) =>
    page.passages.map(
      ({ anchor, title, text }): Findable => ({
        href: `${name}#${encodeURIComponent(anchor)}`,
        page: page.title,
        title,
        text: text.replace(/\s+/g, " ").trim(),
      }),
    ),
  );
  await writeFile(join(folder, "passages.json"), JSON.stringify(findable));
}
