// What things are called at the moment on show.

import type { View } from "../run/views.ts";

const FRAME_TITLES: Record<string, string> = { "<script>": "Top level", "<anonymous>": "function" };

export const titleOfFrame = (name: string) => FRAME_TITLES[name] ?? name;

/** The variables that hold an object, from the innermost frame out. */
export function namesOf({ holders }: View, id: number | undefined): string[] {
  return holders.find((holder) => holder.id === id)?.names.map(({ name }) => name) ?? [];
}

/** Code as one line. A statement with a body, such as a loop, goes by its head. */
export function oneLine(code: string, isStatement: boolean): string {
  const [first, ...rest] = code.split("\n");
  if (isStatement) return rest.length > 0 ? `${first.trimEnd()} …` : first;
  return code.replace(/\s*\n\s*\./g, ".").replace(/\s*\n\s*/g, " ");
}
