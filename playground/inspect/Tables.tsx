// Matrices as grids and records as tables, side by side, with a line from each row to its new place.

import type { Preview } from "steep-lang/slim";
import { isList } from "../run/trace.ts";
import { type Cell, type Changes, hiddenAfter, type Row } from "./changes.ts";
import { AliasTag, Caption, Index, Value } from "./Value.tsx";

export function isMatrix({ items = [] }: Preview): boolean {
  const width = items[0]?.length;
  return Boolean(width) && items.every((row) => isList(row) && row.length === width);
}

export function isRecords({ items = [] }: Preview): boolean {
  return (
    Boolean(items[0]?.length) && items.every((row) => !isList(row) && row.length !== undefined)
  );
}

const keysOf = ({ keys, items = [] }: Preview) => keys ?? items.map((_, index) => String(index));

function Table({
  row,
  aliased,
  shifts,
}: {
  row: Row;
  aliased: Set<number>;
  shifts: Map<Cell, number>;
}) {
  const tabular = isMatrix(row.list) || isRecords(row.list);
  const named = new Set(tabular ? row.cells.flatMap(({ value }) => keysOf(value)) : []);
  const columns = named.size > 0 ? [...named] : ["value"];

  function drawFields(value: Preview) {
    // The preview may have run out of room for this row's own items, but it always has its text.
    if (!tabular || !value.items?.length || (value.keys && hiddenAfter(value) > 0)) {
      return (
        <td colSpan={columns.length}>
          <Value value={value} />
        </td>
      );
    }
    const keys = keysOf(value);
    return columns.map((column) => {
      const field = value.items?.[keys.indexOf(column)];
      if (!field) return <td key={column}>{isList(value) && "…"}</td>;
      return (
        <td key={column}>
          <Value value={field} /> <AliasTag value={field} aliased={aliased} />
        </td>
      );
    });
  }

  return (
    <div>
      <Caption row={row} />
      <table class={isMatrix(row.list) ? "rows grid" : "rows"} aria-label={row.caption}>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row.cells.map((cell) => (
            <tr key={cell.index} data-mark={cell.mark} style={{ "--from": shifts.get(cell) ?? 0 }}>
              <th scope="row">
                <AliasTag value={cell.value} aliased={aliased} />{" "}
                <Index index={cell.index} mark={cell.mark} />
              </th>
              {drawFields(cell.value)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Tables({
  rows: [first, second],
  links,
  aliased,
}: Changes & { aliased: Set<number> }) {
  const lines = links.map(({ from, to }) => ({
    to,
    start: first.cells.indexOf(from) + 0.5,
    end: second.cells.indexOf(to) + 0.5,
  }));
  const shifts = new Map(lines.map(({ to, start, end }) => [to, start - end]));
  const height = Math.max(1, first.cells.length, second?.cells.length ?? 0);

  return (
    <div class="tables">
      <Table row={first} aliased={aliased} shifts={shifts} />
      {second && (
        <>
          <svg
            class="links"
            viewBox={`0 0 2 ${height}`}
            preserveAspectRatio="none"
            style={{ height: `calc(${height} * var(--row))` }}
            aria-hidden="true"
          >
            {lines.map(({ to, start, end }) => (
              <path
                key={`${start} ${end}`}
                data-mark={to.mark}
                d={`M0 ${start}C1 ${start} 1 ${end} 2 ${end}`}
              />
            ))}
          </svg>
          <Table row={second} aliased={aliased} shifts={shifts} />
        </>
      )}
    </div>
  );
}
