// Where things are in the manual, from the playground's page.

import type { Completion } from "steep-lang/slim";
import type { Language } from "../script.ts";

export const MANUAL = "manual/";

/** The anchor of a built-in, such as `List.map`, `math.sqrt` or `print`. */
export function entryName(owner: string, name: string): string {
  return owner ? `${owner}.${name}` : name;
}

/** None for a name that is the script's own. */
export function entryAddress(language: Language, described: Completion): string | undefined {
  const { kind, type, owner, member } = described;
  const page = `${MANUAL}${language}-library.html`;
  // A heading's anchor has no punctuation: "Module steep:lists" is at `module-steeplists`.
  if (kind === "module" && type) return `${page}#module-${type.replace(":", "")}`;
  if (owner === undefined || !member) return undefined;
  return `${page}#${encodeURIComponent(entryName(owner, member))}`;
}
