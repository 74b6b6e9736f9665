// Turns the escape codes for colour and emphasis into CSS. Anser reads them, and gives only numbers
// and names of its own, so nothing that a script prints can reach a style.

import Anser from "anser";

/** The page's stand-ins for the eight named colours, which can be read in both colour schemes. */
const NAMED = ["ink", "red", "green", "amber", "blue", "violet", "teal", "muted"];
const PLAIN_BLACK = 30;
const BRIGHT_BLACK = 90;

const rgbOf = (code: number) => Anser.ansiToJson(`\x1b[${code}m`)[1].fg;

const THEMED = new Map(
  NAMED.flatMap((name, index) => [
    [rgbOf(PLAIN_BLACK + index), `var(--${name})`],
    [rgbOf(BRIGHT_BLACK + index), `var(--${name === "ink" ? "muted" : name})`],
  ]),
);

const EMPHASIS: Partial<Record<Anser.DecorationName, string>> = {
  bold: "font-weight:700",
  dim: "opacity:0.7",
  italic: "font-style:italic",
  underline: "text-decoration:underline",
  strikethrough: "text-decoration:line-through",
  hidden: "visibility:hidden",
};

/** A named colour is thinned, so that text of any other named colour stands out from it. */
function background(rgb: string): string {
  const themed = THEMED.get(rgb);
  return themed ? `color-mix(in oklab, ${themed} 25%, transparent)` : `rgb(${rgb})`;
}

export class Pen {
  /** For the text that follows the codes so far. */
  style = "";
  #reader = new Anser();

  apply(code: string): void {
    const [, { fg, bg, decorations }] = this.#reader.ansiToJson(code);
    const declarations = decorations.flatMap((name) => EMPHASIS[name] ?? []);
    if (fg) declarations.push(`color:${THEMED.get(fg) ?? `rgb(${fg})`}`);
    if (bg) declarations.push(`background:${background(bg)}`);
    this.style = declarations.join(";");
  }
}
