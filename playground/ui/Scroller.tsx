import type { HTMLAttributes } from "preact";

/** A labelled region that scrolls, and so has to take focus for the keyboard to scroll it. */
export function Scroller({
  label,
  ...attributes
}: { label: string } & HTMLAttributes<HTMLElement>) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: not every browser focuses scrollers by itself.
  return <section aria-label={label} tabIndex={0} {...attributes} />;
}
