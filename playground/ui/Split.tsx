import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";
import { clamp } from "../format.ts";
import { preference } from "../keep/preferences.ts";

const SMALLEST = 15;
const LARGEST = 85;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

interface Props {
  /** Names the first pane, and the preference that remembers its size. */
  name: string;
  direction: "row" | "column";
  /** The first pane's share of the room, in percent. */
  initial: number;
  children: [ComponentChildren, ComponentChildren];
}

/** Two panes, with a divider to drag or to move by the arrow keys. */
export function Split({ name, direction, initial, children: [first, second] }: Props) {
  const size = useMemo(() => preference(`size of ${name}`, initial), [name, initial]);
  const resize = (percent: number) => {
    size.value = clamp(percent, SMALLEST, LARGEST);
  };

  function onPointerMove({ currentTarget, pointerId, x, y }: TargetedPointerEvent<HTMLElement>) {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    resize(100 * (direction === "row" ? (x - box.left) / box.width : (y - box.top) / box.height));
  }

  return (
    <div class={`split split-${direction}`} style={{ "--share": `${size.value}%` }}>
      {first}
      {/* biome-ignore lint/a11y/useSemanticElements: a separator that takes focus is a widget, which <hr> is not. */}
      <div
        role="separator"
        tabIndex={0}
        aria-label={`Size of the ${name}`}
        aria-orientation={direction === "row" ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(size.value)}
        aria-valuemin={SMALLEST}
        aria-valuemax={LARGEST}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={({ key }) => resize(size.value + (KEY_STEPS[key] ?? 0))}
      />
      {second}
    </div>
  );
}
