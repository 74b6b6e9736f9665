// Chooses how an operation's lists are drawn, and lets the user choose otherwise.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { see } from "../state/timeline.ts";
import { Choice } from "../ui/Choice.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import type { DrawingProps } from "./Caption.tsx";
import { Cells } from "./Cells.tsx";
import { Pager } from "./Pager.tsx";
import { lengthOf, type Row } from "./rows.ts";
import { isMatrix, isRecords, Tables } from "./Tables.tsx";
import { AMONG_PLACES, SIGNS } from "./Value.tsx";

type Style = "Cells" | "Bars" | "Grid" | "Table";

/** For each style other than cells, whether the user has asked for it or against it. */
const wishes = signal<Partial<Record<Style, boolean>>>({});

/** The style besides cells that suits these rows, and whether it is the better one. */
function alternative({ rows, view }: DrawingProps): { style: Style; better: boolean } | undefined {
  const filled = rows.filter(({ cells }) => cells.length > 0);
  // Only cells have room for a third row.
  if (filled.some(({ list }) => isRecords(list)))
    return { style: "Table", better: rows.length < 3 };
  if (filled.some(({ list }) => isMatrix(list))) {
    return { style: "Grid", better: filled.every(({ list }) => isMatrix(list)) };
  }
  const isNumbers = ({ cells }: Row) => cells.every(({ value }) => value.type === "number");
  if (filled.length === 0 || !filled.every(isNumbers)) return undefined;
  return { style: "Bars", better: view.operation?.isOftenStored ?? false };
}

/** Scrolls a wide drawing sideways to the first thing that the step did. */
function revealFirstMark(drawing: Element | null | undefined): void {
  const marked =
    drawing?.querySelector('.cell[data-mark]:not([data-mark="moved"], [data-mark="left out"])') ??
    drawing?.querySelector(
      '.cell[data-mark="moved"], .cell[data-mark="left out"] + :not([data-mark])',
    );
  if (!drawing || !(marked instanceof HTMLElement)) return;
  if (marked.offsetLeft + marked.offsetWidth > drawing.clientWidth) {
    drawing.scrollLeft = marked.offsetLeft - drawing.clientWidth / 2;
  }
}

function Windows({ rows }: { rows: Row[] }) {
  return (["offset", "resultOffset"] as const).map((window) => {
    const seen = rows.filter((row) => row.window === window);
    if (seen.length === 0) return null;
    return (
      <Pager
        key={window}
        label={window === "offset" ? "the list" : "the result"}
        offset={seen[0].list.offset ?? 0}
        length={Math.max(...seen.map(({ list }) => lengthOf(list)))}
        onMove={(offset) => see({ [window]: offset })}
      />
    );
  });
}

export function Drawing({ label, ...props }: DrawingProps & { label: string }) {
  const { rows, view } = props;
  const other = alternative(props);
  const style = other && (wishes.value[other.style] ?? other.better) ? other.style : "Cells";
  const marks = new Set(rows.flatMap(({ cells }) => cells.flatMap(({ mark }) => mark ?? [])));
  const figure = useRef<HTMLDivElement>(null);
  const key = [view.ticket, view.index, style, ...rows.map(({ list }) => list.offset)].join();
  useLayoutEffect(() => revealFirstMark(figure.current?.querySelector(".drawing")), [key]);

  return (
    <div class="figure" ref={figure}>
      {/* Keyed so that each step starts its motion afresh. */}
      <Scroller key={key} label={label} class="drawing" {...AMONG_PLACES}>
        {style === "Grid" || style === "Table" ? (
          <Tables {...props} />
        ) : (
          <Cells {...props} bars={style === "Bars"} />
        )}
      </Scroller>
      <div class="figure-foot">
        <ul class="legend" aria-label="Legend">
          {[...marks].map((mark) => (
            <li key={mark} data-mark={mark}>
              <b aria-hidden="true">{SIGNS[mark]}</b> {mark}
            </li>
          ))}
        </ul>
        <Windows rows={rows} />
        {other && (
          <Choice<Style>
            label="Draw as"
            options={[other.style, "Cells" as const].map((value) => ({ value, title: value }))}
            value={style}
            onChange={(choice) => {
              wishes.value = { ...wishes.value, [other.style]: choice === other.style };
            }}
          />
        )}
      </div>
    </div>
  );
}
