// Where things are in the manual, from the playground's page.

import type { Language } from "../script.ts";

export const MANUAL = "manual/";

/** The anchor of a built-in, such as `List.map`, `math.sqrt` or `print`. */
export function entryName(owner: string, name: string): string {
  return owner ? `${owner}.${name}` : name;
}

export function entryAddress(language: Language, owner: string, name: string): string {
  return `${MANUAL}${language}-library.html#${encodeURIComponent(entryName(owner, name))}`;
}
