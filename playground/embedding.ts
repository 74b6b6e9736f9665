// The playground inside someone else's page: the same address as a link, with `?embed` in it.

import { escapeHtml } from "./html.ts";

const FLAG = "embed";

export const isEmbedded = new URLSearchParams(location.search).has(FLAG);

/** The HTML that shows what `link` opens. */
export function embeddingOf(link: string, title: string): string {
  const address = Object.assign(new URL(link), { search: FLAG });
  const attributes = {
    src: address.href,
    title,
    width: "720",
    height: "450",
    loading: "lazy",
    style: "max-width: 100%; border: 0",
  };
  const written = Object.entries(attributes).map(([name, text]) => `${name}="${escapeHtml(text)}"`);
  return `<iframe ${written.join(" ")}></iframe>`;
}
