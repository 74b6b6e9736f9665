// Searching the manual, in the browser.

import MiniSearch from "minisearch";

/** A section of a page, or the entry of a built-in. */
export interface Findable {
  href: string;
  page: string;
  title: string;
  text: string;
}

export const MOST_RESULTS = 20;
const EXCERPT_LENGTH = 140;
/** How much of the excerpt comes before the word that was found. */
const LEAD = 40;

function excerpt(text: string, terms: string[]): string {
  const lowered = text.toLowerCase();
  const found = terms.map((term) => lowered.indexOf(term)).find((place) => place >= 0) ?? 0;
  const start = found > LEAD ? text.lastIndexOf(" ", found - LEAD) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** Gives a function that finds the best passages, each with its text cut down to an excerpt. */
export async function loadSearch(): Promise<(query: string) => Findable[]> {
  const passages: Findable[] = await (await fetch("passages.json")).json();
  const index = new MiniSearch({
    fields: ["title", "page", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    searchOptions: { boost: { title: 6 }, prefix: true, combineWith: "AND" },
  });
  index.addAll(passages.map((passage, id) => ({ id, ...passage })));

  return (query) => {
    const exact = index.search(query);
    const found = exact.length > 0 ? exact : index.search(query, { fuzzy: 0.25 });
    // The index holds only words, so an operator is looked for as it is written.
    const results = /[\p{L}\p{N}]/u.test(query)
      ? found
      : passages.flatMap(({ text }, id) => (text.includes(query) ? { id, terms: [query] } : []));
    return results
      .slice(0, MOST_RESULTS)
      .map(({ id, terms }) => ({ ...passages[id], text: excerpt(passages[id].text, terms) }));
  };
}
