// Lists as rows of cells or bars, one above the other, with a line from each element to its new
// place. Widths are worked out here, in the `ch` of a monospace font, so the lines need no measuring.

import type { Preview } from "steep-lang/slim";
import { clamp } from "../format.ts";
import { Caption, type DrawingProps, Pointers, pointersAt, questionOf } from "./Caption.tsx";
import { type Cell, hiddenAfter, type Link, lengthOf, type Row } from "./rows.ts";
import { Index, Origin, Tag } from "./Value.tsx";

const GAP = 0.6;
const PADDING = 2.4;
const BAR_PADDING = 0.9;
const ELLIPSIS = 3;
const OUTSIDE = 2;
/** With more bars than this, they go without labels so that the whole list stays in view. */
const LABELLED_BARS = 20;
const THIN_BAR = 0.5;

const WIDE_CHARACTER = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** An emoji is two UTF-16 units and about two columns, so only CJK text needs counting again. */
const columnsOf = ({ text }: Preview) => text.length + (text.match(WIDE_CHARACTER)?.length ?? 0);

const isContainer = ({ length }: Preview) => length !== undefined;

type Look = "boxes" | "bars" | "thin bars";

interface Box {
  width: number;
  middle: number;
}

/** Plain values share one width, so that what keeps its index stays in its column. */
function layOut(rows: Row[], look: Look): { boxes: Map<Cell, Box>; width: number } {
  const cells = rows.flatMap((row) => row.cells);
  const indexColumns = Math.max(...cells.map(({ index, key }) => String(key ?? index).length));
  const plain = cells
    .filter(({ value }) => !isContainer(value))
    .map(({ value }) => columnsOf(value));
  const columns = clamp(Math.max(indexColumns, ...plain), 2, 14);
  const plainWidth = {
    boxes: columns + PADDING,
    bars: columns + BAR_PADDING,
    "thin bars": THIN_BAR,
  }[look];

  const boxes = new Map<Cell, Box>();
  const ends = rows.map(({ list, cells }) => {
    let left = list.offset ? ELLIPSIS + GAP : 0;
    for (const cell of cells) {
      const width = isContainer(cell.value)
        ? clamp(Math.max(columnsOf(cell.value), cell.key?.length ?? 0), 6, 30) + PADDING
        : plainWidth;
      boxes.set(cell, { width, middle: left + width / 2 });
      left += width + GAP;
    }
    return left + (hiddenAfter(list) > 0 ? ELLIPSIS : 0);
  });
  return { boxes, width: Math.max(1, ...ends) };
}

/** Places a number's bar between 0 and 1, on a scale that includes zero and every number shown. */
function barScale(rows: Row[]) {
  const numbers = rows.flatMap(({ cells }) => cells.map(({ value }) => Number(value.text)));
  const finite = numbers.filter(Number.isFinite);
  const low = Math.min(0, ...finite);
  const range = Math.max(0, ...finite) - low || 1;
  return ({ text }: Preview) => {
    const number = Number.isFinite(Number(text)) ? Number(text) : 0;
    return {
      bottom: `${(100 * (Math.min(number, 0) - low)) / range}%`,
      height: `${(100 * Math.abs(number)) / range}%`,
    };
  };
}

export function Cells({ rows, links, view, tags, bars }: DrawingProps & { bars: boolean }) {
  const crowded = rows.some(({ cells }) => cells.length > LABELLED_BARS);
  const look = !bars ? "boxes" : crowded ? "thin bars" : "bars";
  const { boxes, width } = layOut(rows, look);
  const middle = (cell: Cell) => boxes.get(cell)?.middle ?? 0;
  const [first, second, third] = rows;
  const upper = links.filter(({ from }) => first.cells.includes(from));
  const origins = new Map(upper.map(({ from, to }) => [to, from]));
  const bar = barScale(rows);

  function drawCell(row: Row, cell: Cell) {
    const { index, value, mark, farOrigin } = cell;
    const origin = origins.get(cell);
    const style = {
      width: `${boxes.get(cell)?.width}ch`,
      "--from": `${middle(origin ?? cell) - middle(cell)}ch`,
    };
    return (
      <li key={index} class="cell" data-mark={mark} data-from={origin?.index} style={style}>
        {farOrigin !== undefined && !bars && <span class="far-origin">from {farOrigin}</span>}
        <Origin {...questionOf(row, cell, view)}>
          {bars && (
            <span class="bar-track">
              <span class="bar" style={bar(value)} />
            </span>
          )}
          <code class="cell-text">{value.text}</code>
        </Origin>
        <span class="cell-foot">
          <Index cell={cell} />
          <Tag id={value.id} tags={tags} />
        </span>
      </li>
    );
  }

  /** A pointer may also stand just outside either end, where a search or a loop leaves it. */
  function drawPointers({ list, cells }: Row) {
    const places = cells.map((cell) => [cell.index, middle(cell)]);
    const last = boxes.get(cells[cells.length - 1]) ?? { middle: 0, width: 0 };
    if (!list.offset) places.push([-1, -OUTSIDE]);
    if (hiddenAfter(list) === 0)
      places.push([lengthOf(list), last.middle + last.width / 2 + OUTSIDE]);
    const taken = places.filter(([position]) => pointersAt(view, list.id, position).length > 0);
    if (taken.length === 0) return null;
    return (
      <ul class="pointer-row" aria-label="Pointers">
        {taken.map(([position, left]) => (
          <li key={position} style={{ marginLeft: `${left}ch` }} data-position={position}>
            <Pointers view={view} list={list.id} position={position} />
            <span class="unseen">at {position}</span>
          </li>
        ))}
      </ul>
    );
  }

  const drawRow = (row: Row) => (
    <ol
      class="cells"
      aria-label={row.caption}
      style={{ gap: `${GAP}ch`, "--ellipsis": `${ELLIPSIS}ch` }}
      data-more-before={row.list.offset ? "" : undefined}
      data-more-after={hiddenAfter(row.list) > 0 ? "" : undefined}
    >
      {row.cells.map((cell) => drawCell(row, cell))}
    </ol>
  );

  const drawLinks = (some: Link[], [start, end]: number[]) => (
    <svg
      class="links"
      viewBox={`0 0 ${width} 2`}
      preserveAspectRatio="none"
      style={{ width: `${width}ch` }}
      aria-hidden="true"
    >
      {some.map(({ from, to, group }) => (
        <path
          key={`${from.index} ${to.index}`}
          data-mark={to.mark}
          data-group={group}
          style={{ "--id": group }}
          d={`M${middle(from)} ${start}C${middle(from)} 1 ${middle(to)} 1 ${middle(to)} ${end}`}
        />
      ))}
    </svg>
  );

  return (
    <div class={`flow ${look}`}>
      <Caption row={first} view={view} />
      {drawRow(first)}
      {!first.isPast && drawPointers(first)}
      {second && (
        <>
          {drawLinks(upper, [0, 2])}
          {drawRow(second)}
          {first.isPast && drawPointers(second)}
          {third &&
            drawLinks(
              links.filter((link) => !upper.includes(link)),
              [2, 0],
            )}
          {third && drawRow(third)}
          <Caption row={third ?? second} view={view} />
        </>
      )}
    </div>
  );
}
