// An arrow from each `data-to` to the `data-box` of that id. The browser lays out the boxes, so the
// arrows are measured afterwards, and drawn straight into the page before it is painted.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../run/views.ts";

const HEAD = 6;
/** The least that a curve runs straight at either end. */
const REACH = 26;
/** How far down a box's side its arrows land. */
const LANDING = 14;

function pathBetween(start: DOMRect, box: DOMRect, origin: DOMRect): string {
  const x = start.x + start.width / 2 - origin.x;
  const y = start.y + start.height / 2 - origin.y;
  // An arrow that points back, as in a cycle, goes round to the box's far side.
  const direction = box.left > start.left ? 1 : -1;
  const endX = (direction > 0 ? box.left - 1 : box.right + 1) - origin.x;
  const endY = box.top - origin.y + Math.min(LANDING, box.height / 2);
  const reach = Math.max(REACH, Math.abs(endX - x) / 2);
  const tail = endX - direction * HEAD;
  const curve = `M${x} ${y}C${x + (direction > 0 ? reach : REACH * 1.5)} ${y} ${tail - direction * reach} ${endY} ${tail} ${endY}H${endX}`;
  return `${curve}M${tail} ${endY - HEAD / 2}L${endX} ${endY}L${tail} ${endY + HEAD / 2}`;
}

function draw(layer: SVGElement): void {
  const canvas = layer.parentElement as HTMLElement;
  const origin = canvas.getBoundingClientRect();
  const paths = [...canvas.querySelectorAll<HTMLElement>("[data-to]")].flatMap((start) => {
    const box = canvas.querySelector(`[data-box="${start.dataset.to}"] > .parts`);
    if (!box) return [];
    const path = document.createElementNS(layer.namespaceURI, "path");
    path.setAttribute(
      "d",
      pathBetween(start.getBoundingClientRect(), box.getBoundingClientRect(), origin),
    );
    path.classList.toggle("current", start.closest(".current") !== null);
    return path;
  });
  layer.replaceChildren(...paths);
}

export function Arrows({ view }: { view: View }) {
  const layer = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => {
    const svg = layer.current as SVGElement;
    // It reports once at first too, which is after layout and before paint.
    const observer = new ResizeObserver(() => draw(svg));
    observer.observe(svg.parentElement as Element);
    return () => observer.disconnect();
  }, [view]);
  return <svg class="arrows" ref={layer} aria-hidden="true" />;
}
