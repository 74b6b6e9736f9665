// Where a value that cannot cross is, as in `rows[3].when`. Worked out only for the error.

/** What to call each of a message's outermost values. */
export type RootNames = (position: number) => string;

/** What a path gains by going to the item with that index or key. */
export function stepTo(key: unknown): string {
  if (typeof key !== "string") return `[${Object(key) === key ? "…" : String(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
