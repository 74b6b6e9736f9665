// The controls that move through a run.

import type { Step } from "steep-lang/debug/slim";
import { formatNumber } from "../format.ts";
import type { View } from "../run/views.ts";
import { lastRun } from "../state/runs.ts";
import {
  awaitedPosition,
  cursor,
  go,
  goToPosition,
  playing,
  step,
  togglePlay,
} from "../state/timeline.ts";
import { IconButton, type IconName } from "../ui/Icon.tsx";
import { headingOf } from "./Stage.tsx";

const PAGE = 10;

export const KEYS_HELP =
  "Down and Up step into calls, Right and Left step over them, and with Shift out of them. Space plays.";

/** Wherever the timeline has the focus, except in a control that has its own use for the key. */
export function onTimelineKey(event: KeyboardEvent, { position }: View): void {
  const { key, shiftKey, target } = event;
  const isOwn = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (isOwn || event.altKey || event.ctrlKey || event.metaKey) return;
  const from = awaitedPosition.value ?? position;
  const act = {
    ArrowDown: () => step("into"),
    ArrowUp: () => step("into", true),
    ArrowRight: () => step(shiftKey ? "out" : "over"),
    ArrowLeft: () => step(shiftKey ? "out" : "over", true),
    "]": () => go({ to: "pass", backwards: false }),
    "[": () => go({ to: "pass", backwards: true }),
    PageDown: () => goToPosition(from + PAGE),
    PageUp: () => goToPosition(from - PAGE),
    Home: () => goToPosition(0),
    End: () => goToPosition(Infinity),
    " ": target instanceof HTMLButtonElement ? undefined : togglePlay,
  }[key];
  if (!act) return;
  event.preventDefault();
  act();
}

export function Transport({ view }: { view: View }) {
  const { position, isStep, stepCount, frames, route, line, isAsOf } = view;
  const isFirst = position < (isStep ? 1 : 0);
  const isLast = position >= stepCount - 1;
  // Stepping over and out mean something only once the script has calls.
  const hasCalls = lastRun.value?.timeline?.hasCalls && route.grain === "statements";
  const stepper = (icon: IconName, label: string, how: Step, backwards: boolean) =>
    (how === "into" || hasCalls) && (
      <IconButton
        icon={icon}
        label={label}
        inactive={(backwards ? isFirst : isLast) || (how === "out" && frames.length === 1)}
        onClick={() => step(how, backwards)}
      />
    );
  const place = `${formatNumber(position + 1)} of ${formatNumber(stepCount)}`;
  const isSteering = isAsOf && !cursor.value && !playing.value;
  return (
    <div class="transport">
      {stepper("out-back", "Step back out", "out", true)}
      {stepper("over-back", "Step back over", "over", true)}
      {stepper("previous", "Previous step", "into", true)}
      <IconButton
        icon={playing.value ? "pause" : "play"}
        label={playing.value ? "Pause" : "Play"}
        onClick={togglePlay}
      />
      {stepper("next", "Next step", "into", false)}
      {stepper("over", "Step over", "over", false)}
      {stepper("out", "Step out", "out", false)}
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${place}, line ${line}`}
        min={1}
        max={stepCount}
        value={(awaitedPosition.value ?? position) + 1}
        onInput={({ currentTarget }) => goToPosition(currentTarget.valueAsNumber - 1)}
      />
      <span class="position">
        {!isStep && "after "}
        {place}
      </span>
      <span class="unseen" role="status">
        {isSteering && `Line ${line}: ${headingOf(view)}`}
      </span>
    </div>
  );
}
