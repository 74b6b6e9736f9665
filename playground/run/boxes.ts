// Arranges a moment's frames and objects for drawing.
//
// An object is drawn once, beside whatever reaches it first, going from the outermost frame in.
// Outer frames stand still while inner ones run, and neighbours are in order of age, so a box keeps
// its place however the variables that hold it change. Under the drawing of an operation there is
// room for little more than the running call, so there the order is from the innermost frame out.

import type { HeapObject, Line, Moment, Recording } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";
import { MAX_ITEMS } from "./protocol.ts";
import { type Box, DEFINITION, type FrameView, type Outlook, type Part } from "./views.ts";

const INNER_FRAMES = 24;
const MOST_VARIABLES = 40;
const MOST_BOXES = 120;
const DEEPEST_BOX = 12;

/** A closed box shows this many of its parts: cells stand side by side, and rows take more room. */
const CLOSED_CELLS = 24;
const CLOSED_ROWS = 8;
/** Of a longer list, this many at its start, its last, and those that pointers are at. */
const FIRST_CELLS = 6;

export const withoutItems = ({ type, text, id, length }: Preview): Preview => ({
  type,
  text,
  id,
  length,
});

function partsIn({ items = [], keys, offset = 0 }: Preview): Part[] {
  return items.map((item, at) => ({
    position: offset + at,
    key: keys?.[at],
    value: withoutItems(item),
  }));
}

/** The numbers of the frames that are shown, the outermost first. */
export function shownFrames({ frames }: Moment): number[] {
  const outermost = frames.length - 1;
  return [...frames.keys()].filter((at) => at < INNER_FRAMES || at === outermost).reverse();
}

export async function arrange(
  recording: Recording,
  moment: Moment,
  lines: Line[],
  { opened, grain }: Pick<Outlook, "opened" | "grain">,
): Promise<FrameView[]> {
  const unplaced = new Map<number | undefined, HeapObject>(
    moment.objects.map((object) => [object.id, object]),
  );
  let boxCount = 0;

  async function partsFrom({ id }: HeapObject, offset: number, maxItems: number) {
    const page = await recording.inspect(moment.index, { id }, { offset, maxItems });
    return page ? partsIn(page) : [];
  }

  async function closedParts(object: HeapObject): Promise<Part[]> {
    const { id, keys, length = 0 } = object;
    const known = partsIn(object);
    const hasRows = keys !== undefined || known.some(({ value }) => value.id !== undefined);
    if (length <= (hasRows ? CLOSED_ROWS + 1 : CLOSED_CELLS)) return known;
    if (keys) return known.slice(0, CLOSED_ROWS);
    const pointed = moment.pointers.filter(({ list }) => list === id).map((at) => at.position);
    const wanted = new Set([...Array(FIRST_CELLS).keys(), ...pointed, length - 1]);
    const parts: Part[] = [];
    for (const position of [...wanted].sort((one, other) => one - other)) {
      if (position < 0 || position >= length) continue;
      parts.push(...(known[position] ? [known[position]] : await partsFrom(object, position, 1)));
    }
    return parts;
  }

  async function boxesFor(values: Preview[], depth: number): Promise<Box[]> {
    const boxes: Box[] = [];
    for (const value of values) {
      const object = unplaced.get(value.id);
      if (!object || depth > DEEPEST_BOX || ++boxCount > MOST_BOXES) continue;
      unplaced.delete(object.id);
      const { id, length = 0 } = object;
      const isOpened = opened[id] !== undefined;
      const parts = isOpened
        ? await partsFrom(object, opened[id] < length ? opened[id] : 0, MAX_ITEMS)
        : await closedParts(object);
      const held = parts.map((part) => part.value);
      const children = await boxesFor(held, depth + 1);
      boxes.push({ id, value: withoutItems(object), parts, isOpened, children });
    }
    return boxes.sort((one, other) => one.id - other.id);
  }

  // A name that the innermost frame lacks can only be one of the top level's.
  const written = lines.flatMap(({ writes }) => writes.filter((at) => at.index === moment.index));
  const homeOf = (name: string) =>
    moment.frames[0].variables.some((variable) => variable.name === name)
      ? 0
      : moment.frames.length - 1;

  const views: FrameView[] = [];
  const frames = shownFrames(moment);
  for (const frame of grain === "statements" ? frames : frames.toReversed()) {
    const { variables: all, ...head } = moment.frames[frame];
    const isTopLevel = frame === moment.frames.length - 1;
    const variables = all
      .filter(
        ({ value, isCaptured }) => !((isTopLevel || isCaptured) && DEFINITION.test(value.type)),
      )
      .slice(-MOST_VARIABLES)
      .map((variable) => ({
        ...variable,
        value: withoutItems(variable.value),
        isJustWritten: written.some(({ name }) => name === variable.name && homeOf(name) === frame),
      }));
    const held = variables.map(({ value }) => value);
    if (frame === 0 && moment.kind === "return" && moment.value) held.push(moment.value);
    views.push({ ...head, frame, variables, boxes: await boxesFor(held, 0) });
  }
  return views.sort((one, other) => other.frame - one.frame);
}
