// Chooses how a step's lists are drawn, and lets the user choose otherwise.

import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { allSteps, chosen } from "../state/timeline.ts";
import { Choice } from "../ui/Choice.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { Cells } from "./Cells.tsx";
import type { Changes, Row } from "./changes.ts";
import { isMatrix, isRecords, Tables } from "./Tables.tsx";
import { SIGNS } from "./Value.tsx";

type View = "Cells" | "Bars" | "Grid" | "Table";

/** A list stored into this often is probably being sorted by hand, which bars show best. */
const STORES_OF_A_SORT = 12;

const stores = computed(() => {
  const counts = new Map<number | undefined, number>();
  for (const { op, lists } of allSteps.value) {
    if (op === "[]=") counts.set(lists[0], (counts.get(lists[0]) ?? 0) + 1);
  }
  return counts;
});

/** For each view other than cells, whether the user has asked for it or against it. */
const wishes = signal<Partial<Record<View, boolean>>>({});

/** The view besides cells that suits these rows, and whether it is the better one. */
function alternative(rows: Row[]): { view: View; better: boolean } | undefined {
  const filled = rows.filter(({ cells }) => cells.length > 0);
  if (filled.some(({ list }) => isRecords(list))) return { view: "Table", better: true };
  if (filled.some(({ list }) => isMatrix(list))) {
    return { view: "Grid", better: filled.every(({ list }) => isMatrix(list)) };
  }
  if (
    filled.length > 0 &&
    filled.every(({ cells }) => cells.every(({ value }) => value.type === "number"))
  ) {
    return { view: "Bars", better: (stores.value.get(rows[0].list.id) ?? 0) >= STORES_OF_A_SORT };
  }
  return undefined;
}

/** Scrolls a wide drawing sideways to the first thing that the step did. */
function revealFirstMark(drawing: Element | null | undefined): void {
  const marked = drawing?.querySelector(
    '.cell[data-mark]:not([data-mark="moved"], [data-mark="left out"])',
  );
  if (!drawing || !(marked instanceof HTMLElement)) return;
  if (marked.offsetLeft + marked.offsetWidth > drawing.clientWidth) {
    drawing.scrollLeft = marked.offsetLeft - drawing.clientWidth / 2;
  }
}

export function Drawing({ changes, aliased }: { changes: Changes; aliased: Set<number> }) {
  const other = alternative(changes.rows);
  const view = other && (wishes.value[other.view] ?? other.better) ? other.view : "Cells";
  const marks = new Set(
    changes.rows.flatMap(({ cells }) => cells.flatMap(({ mark }) => mark ?? [])),
  );
  const figure = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => revealFirstMark(figure.current?.querySelector(".drawing")),
    [view, chosen.value],
  );

  return (
    <div class="figure" ref={figure}>
      {/* Keyed so that each step starts its motion afresh. */}
      <Scroller key={chosen.value?.index} label="Drawing" class="drawing">
        {view === "Grid" || view === "Table" ? (
          <Tables {...changes} aliased={aliased} />
        ) : (
          <Cells {...changes} aliased={aliased} bars={view === "Bars"} />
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
        {other && (
          <Choice<View>
            label="Draw as"
            options={[other.view, "Cells" as const].map((value) => ({ value, title: value }))}
            value={view}
            onChange={(choice) => {
              wishes.value = { ...wishes.value, [other.view]: choice === other.view };
            }}
          />
        )}
      </div>
    </div>
  );
}
