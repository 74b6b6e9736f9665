// Where a value that cannot cross is, as in `rows[3].when`. Worked out only for the error.
import { Tag } from "./wire.ts";

/** How the body of a node is written. */
export interface Layout {
  tag: Tag;
  /** A list's items, a Map's keys and values in turn, or an object's keys. */
  contents: ArrayLike<unknown>;
  /** The number of a record's shape. */
  shape: number;
  /** The keys are only those of the object that will be read. */
  isPart?: boolean;
}

/** What to call each of a message's outermost values. */
export type RootNames = (position: number) => string;

/** The path to `position` in the node numbered `node`. */
export function describePath(
  nodes: object[],
  layouts: Layout[],
  node: number,
  position: number,
  names: RootNames,
): string {
  let path = "";
  while (node > 0) {
    const child = nodes[node];
    path = step(layouts[node], position) + path;
    // A node comes after the one that first mentioned it.
    do position = positionOf(child, nodes[--node], layouts[node]);
    while (position < 0 && node > 0);
  }
  return (names(position) + path).replace(/^\./, "");
}

function positionOf(child: object, parent: object, { tag, contents }: Layout): number {
  const items = Array.from(contents);
  if (tag === Tag.List || tag === Tag.Map) return items.indexOf(child);
  // By descriptor, so that no getter runs twice.
  return items.findIndex(
    (key) => Object.getOwnPropertyDescriptor(parent, key as string)?.value === child,
  );
}

function step({ tag, contents }: Layout, position: number): string {
  if (tag === Tag.List) return `[${position}]`;
  const key = contents[tag === Tag.Map ? position - (position % 2) : position];
  if (typeof key !== "string") return `[${Object(key) === key ? "…" : String(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
