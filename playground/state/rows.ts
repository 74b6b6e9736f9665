// The rows of the timeline. There may be millions, so each page is fetched when it comes into view.

import { computed, signal } from "@preact/signals";
import type { Summary } from "steep-lang/debug/slim";
import { pageOf, ROWS_PER_PAGE, type View } from "../run/views.ts";
import { engine, lastRun } from "./runs.ts";
import { view } from "./timeline.ts";

const keyOf = (shown?: View) => shown && JSON.stringify([shown.ticket, shown.route]);

/** Names the present list of steps. */
export const stepsKey = computed(() => keyOf(view.value));

/** Starts afresh with each list of steps, except for the page that came with the run. */
const pages = computed(() => {
  const first = lastRun.value?.timeline;
  const isFirst = first && keyOf(first.view) === stepsKey.value;
  return signal(new Map(isFirst ? [[pageOf(first.view.position), first.rows]] : []));
});

export function rowAt(position: number): Summary | undefined {
  return pages.value.value.get(pageOf(position))?.[position % ROWS_PER_PAGE];
}

let wanted: number[] = [];
let isFetching = false;

/** One page at a time, so that those which a scroll only passes are never asked for. */
export async function fetchRows(positions: number[]): Promise<void> {
  wanted = positions.map(pageOf);
  if (isFetching) return;
  isFetching = true;
  for (let page = wanted.shift(); page !== undefined && view.value; page = wanted.shift()) {
    const known = pages.value;
    if (known.value.has(page)) continue;
    const rows = await engine.ask("rows", view.value.ticket, view.value.route, page);
    if (rows) known.value = new Map(known.value).set(page, rows);
  }
  isFetching = false;
}
