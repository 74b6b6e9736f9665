// What things are called at the moment on show.

import type { View } from "../run/views.ts";

const FRAME_TITLES: Record<string, string> = { "<script>": "Top level", "<anonymous>": "function" };

export const titleOfFrame = (name: string) => FRAME_TITLES[name] ?? name;

/** Puts first those of an object's names that `code` uses. */
export function asUsedIn(code: string, names: string[]): string[] {
  const words = new Set(code.match(/[\p{L}\d_]+/gu));
  return names.toSorted((one, other) => +words.has(other) - +words.has(one));
}

/** The variables that hold an object: those in the moment's code, and then from the innermost frame out. */
export function namesOf({ holders, operation }: View, id: number | undefined): string[] {
  const names = holders.find((holder) => holder.id === id)?.names.map(({ name }) => name);
  return asUsedIn(operation?.text ?? "", names ?? []);
}

/** A part of something as code would spell it. */
export function partOf(whole: string, position: number, key: string | undefined): string {
  return key && /^[\p{L}_][\p{L}\d_]*$/u.test(key)
    ? `${whole}.${key}`
    : `${whole}[${key ?? position}]`;
}

/** Code as one line. A statement with a body, such as a loop, goes by its head. */
export function oneLine(code: string, isStatement: boolean): string {
  const [first, ...rest] = code.split("\n");
  if (isStatement) return rest.length > 0 ? `${first.trimEnd()} …` : first;
  return code.replace(/\s*\n\s*\./g, ".").replace(/\s*\n\s*/g, " ");
}
