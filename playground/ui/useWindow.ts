import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../format.ts";

/** Rows drawn beyond each edge, so that a quick scroll shows no gap. */
const SPARE_ROWS = 6;

/**
 * Lets a scrolling list of any length draw only the rows in view. Every row is `--row` high.
 * The row `focus` is scrolled into view whenever it changes.
 */
export function useWindow(length: number, focus = -1) {
  const scroller = useRef<HTMLDivElement>(null);
  const [[first, last], setRange] = useState([0, 0]);

  const rowHeight = (box: Element) =>
    Number.parseFloat(getComputedStyle(box).getPropertyValue("--row"));

  function measure() {
    const box = scroller.current;
    if (!box) return;
    const row = rowHeight(box);
    const top = Math.floor(box.scrollTop / row);
    setRange([Math.max(0, top - SPARE_ROWS), top + Math.ceil(box.clientHeight / row) + SPARE_ROWS]);
  }

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return undefined;
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    box.addEventListener("scroll", measure);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && focus >= 0) {
      const row = rowHeight(box);
      const { scrollTop, clientHeight } = box;
      const nearest = clamp(scrollTop, (focus + 1) * row - clientHeight, focus * row);
      // A step scrolls as little as it can; a jump lands with some rows in view on both sides.
      box.scrollTop =
        Math.abs(nearest - scrollTop) > 2 * row ? focus * row - clientHeight / 3 : nearest;
    }
    measure();
  }, [focus, length]);

  return {
    scroller,
    /** Those of the rows to draw. */
    positions: Array.from({ length: Math.min(last, length) - first }, (_, at) => first + at),
    /** For the element that holds the rows. */
    style: {
      height: `calc(${length} * var(--row))`,
      paddingTop: `calc(${Math.min(first, length)} * var(--row))`,
    },
  };
}
