// Matrices as grids and records as tables, side by side, with a line from each row to its new place.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Preview } from "steep-lang/slim";
import { Caption, type DrawingProps, Pointers, questionOf } from "./Caption.tsx";
import { type Cell, hiddenAfter, isList, type Row } from "./rows.ts";
import { Index, Origin, Tag } from "./Value.tsx";

export function isMatrix({ items = [], keys }: Preview): boolean {
  const width = items[0]?.length;
  return !keys && Boolean(width) && items.every((row) => isList(row) && row.length === width);
}

export function isRecords({ items = [] }: Preview): boolean {
  return (
    Boolean(items[0]?.length) && items.every((row) => !isList(row) && row.length !== undefined)
  );
}

const keysOf = ({ keys, items = [] }: Preview) => keys ?? items.map((_, index) => String(index));

interface TableProps extends DrawingProps {
  row: Row;
  shifts: Map<Cell, number>;
  /** Shows only the first column. */
  isSlim?: boolean;
  /** Says in a column where each row came from, as there are no lines. */
  tellsOrigins?: boolean;
}

function Table({ row, links, view, tags, shifts, isSlim, tellsOrigins }: TableProps) {
  const tabular = isMatrix(row.list) || isRecords(row.list);
  const named = [...new Set(tabular ? row.cells.flatMap(({ value }) => keysOf(value)) : [])];
  const columns = named.length > 0 ? named.slice(0, isSlim ? 1 : undefined) : ["value"];

  function drawFields(cell: Cell) {
    const { value } = cell;
    const whole = questionOf(row, cell, view);
    // The preview may have run out of room for this row's own items, but it always has its text.
    if (!tabular || !value.items?.length || (value.keys && hiddenAfter(value) > 0)) {
      return (
        <td colSpan={columns.length}>
          <Origin {...whole} />
        </td>
      );
    }
    const keys = keysOf(value);
    return columns.map((column) => {
      const position = keys.indexOf(column);
      const field = value.items?.[position];
      if (!field) return <td key={column}>{isList(value) && "…"}</td>;
      const about = whole.about + (isList(value) ? `[${column}]` : `.${column}`);
      return (
        <td key={column}>
          <Origin
            about={about}
            value={field}
            place={{ id: value.id ?? 0, position }}
            at={whole.at}
          />{" "}
          <Tag id={field.id} tags={tags} />
        </td>
      );
    });
  }

  const originsOf = (cell: Cell) =>
    cell.farOrigin ?? links.flatMap(({ from, to }) => (to === cell ? from.index : [])).join(", ");

  return (
    <div>
      <Caption row={row} view={view} />
      <table class={isMatrix(row.list) ? "rows grid" : "rows"} aria-label={row.caption}>
        <thead>
          <tr>
            <td />
            {[...columns, ...(tellsOrigins ? ["from"] : [])].map((column, at) => (
              <th key={at} scope="col">
                {column}
                {isSlim && named.length > 1 && " …"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row.cells.map((cell) => (
            <tr key={cell.index} data-mark={cell.mark} style={{ "--from": shifts.get(cell) ?? 0 }}>
              <th scope="row">
                {!row.isPast && <Pointers view={view} list={row.list.id} position={cell.index} />}
                <Tag id={cell.value.id} tags={tags} /> <Index cell={cell} />
              </th>
              {drawFields(cell)}
              {tellsOrigins && <td class="index">{originsOf(cell)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

type Fit = "whole" | "slim" | "stacked";

export function Tables(props: DrawingProps) {
  const { rows, links } = props;
  const [first, second] = rows;
  const lines = links
    .filter(({ from }) => first.cells.includes(from))
    .map((link) => ({
      ...link,
      start: first.cells.indexOf(link.from) + 0.5,
      end: second.cells.indexOf(link.to) + 0.5,
    }));
  const shifts = new Map(lines.map(({ to, start, end }) => [to, start - end]));
  const height = Math.max(1, first.cells.length, second?.cells.length ?? 0);

  // Too wide a pair first gives up the columns that it would show twice, and then its lines.
  const [fit, setFit] = useState<Fit>("whole");
  const box = useRef<HTMLDivElement>(null);
  const repeatsRows = first.cells.every((cell) =>
    lines.some(
      ({ from, to }) => from === cell && to.value.id === cell.value.id && to.mark !== "changed",
    ),
  );
  useLayoutEffect(() => {
    const frame = box.current?.parentElement;
    if (!second || !frame || frame.scrollWidth <= frame.clientWidth) return;
    setFit(fit === "whole" && repeatsRows ? "slim" : "stacked");
  }, [fit]);

  return (
    <div class={`tables ${fit}`} ref={box}>
      <Table {...props} row={first} shifts={shifts} isSlim={fit === "slim"} />
      {second && fit !== "stacked" && (
        <svg
          class="links"
          viewBox={`0 0 2 ${height}`}
          preserveAspectRatio="none"
          style={{ height: `calc(${height} * var(--row))` }}
          aria-hidden="true"
        >
          {lines.map(({ to, start, end, group }) => (
            <path
              key={`${start} ${end}`}
              data-mark={to.mark}
              data-group={group}
              style={{ "--id": group }}
              d={`M0 ${start}C1 ${start} 1 ${end} 2 ${end}`}
            />
          ))}
        </svg>
      )}
      {second && <Table {...props} row={second} shifts={shifts} tellsOrigins={fit === "stacked"} />}
    </div>
  );
}
