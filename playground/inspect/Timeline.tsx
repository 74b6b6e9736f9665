// The list of steps, and the controls that move through it.

import { computed } from "@preact/signals";
import { count, formatNumber } from "../format.ts";
import { MAX_STEPS } from "../run/protocol.ts";
import { inSync, lastRun } from "../state/runs.ts";
import {
  allSteps,
  cursor,
  goTo,
  listNames,
  nameOfList,
  onlyList,
  playing,
  position,
  showReads,
  speed,
  steps,
  togglePlay,
} from "../state/timeline.ts";
import { IconButton } from "../ui/Icon.tsx";
import { useWindow } from "../ui/useWindow.ts";
import { EFFECTS } from "./operations.ts";

const SPEEDS = [1, 4, 16];
const PAGE = 10;
/** The most lists offered to narrow to; a loop may make thousands. */
const MOST_LISTS = 50;

/** The lists of the trace, those with a name first. */
const lists = computed(() => {
  const ids = [...new Set(allSteps.value.flatMap((step) => step.lists))];
  const unnamed = (id: number) => Number(!listNames.value.has(id));
  return ids.sort((a, b) => unnamed(a) - unnamed(b)).slice(0, MOST_LISTS);
});

function Transport() {
  const last = steps.value.length - 1;
  return (
    <div class="transport">
      <IconButton
        icon="previous"
        label="Previous step"
        inactive={position.value <= 0}
        onClick={() => goTo(position.value - 1)}
      />
      <IconButton
        icon={playing.value ? "pause" : "play"}
        label={playing.value ? "Pause" : "Play"}
        onClick={togglePlay}
      />
      <IconButton
        icon="next"
        label="Next step"
        inactive={position.value >= last}
        onClick={() => goTo(position.value + 1)}
      />
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={last + 1}
        value={position.value + 1}
        onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber - 1)}
      />
      <span class="position">
        {formatNumber(position.value + 1)} of {formatNumber(last + 1)}
      </span>
    </div>
  );
}

function Filters() {
  // The chosen step's lists are always on offer, however many others there are.
  const offered = new Set([...lists.value, ...(steps.value[position.value]?.lists ?? [])]);
  return (
    <div class="filters">
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => {
          speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {times}×
          </option>
        ))}
      </select>
      <select
        aria-label="Narrow to one list"
        value={onlyList.value ?? ""}
        onChange={({ currentTarget: { value } }) => {
          onlyList.value = value ? Number(value) : undefined;
        }}
      >
        <option value="">All lists</option>
        {[...offered].map((id) => (
          <option key={id} value={id}>
            {nameOfList(id)}
          </option>
        ))}
      </select>
      <label class="toggle" title="List the steps that only read">
        <input
          type="checkbox"
          checked={showReads.value}
          onChange={({ currentTarget }) => {
            showReads.value = currentTarget.checked;
          }}
        />
        Reads
      </label>
    </div>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const move = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -PAGE,
    PageDown: PAGE,
    Home: -Infinity,
    End: Infinity,
  }[event.key];
  if (move !== undefined) goTo(position.value + move);
  else if (event.key === " ") togglePlay();
  else return;
  event.preventDefault();
}

/** "name = " for a list that was made from another and is held by a variable. */
function assignment(lists: number[]): string {
  const name = listNames.value.get(lists[lists.length - 1])?.[0];
  return name && lists.length > 1 ? `${name} = ` : "";
}

function StepList() {
  const { scroller, rows, style } = useWindow(steps.value, position.value);
  const cursorLine = inSync.value ? cursor.value?.line : undefined;
  const drawn = rows.some(({ index }) => index === position.value);
  return (
    <div
      ref={scroller}
      class="step-list"
      role="listbox"
      aria-label="List operations"
      tabIndex={0}
      aria-activedescendant={drawn ? `step-${position.value}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={style}>
        {rows.map(({ index, item: { op, effect, depth, place, lists, outcome } }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list box has the keys.
          <div
            key={index}
            id={`step-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === position.value}
            aria-posinset={index + 1}
            aria-setsize={steps.value.length}
            class={place && place.line === cursorLine ? "at-cursor" : undefined}
            onClick={() => goTo(index)}
          >
            <span class="line">{place?.line}</span>
            <span class="operation" style={{ "--depth": depth }}>
              <span
                class="dot"
                data-effect={effect}
                role="img"
                aria-label={EFFECTS[effect]}
                title={EFFECTS[effect]}
              />
              <span class="op">{op}</span>
            </span>
            <span class="subject">{lists.length > 0 && nameOfList(lists[0])}</span>
            <span class="result">
              {effect === "made" && assignment(lists)}
              {outcome}
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

export function Timeline() {
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="timeline-head">
        <Transport />
        <Filters />
      </div>
      {steps.value.length > 0 && <StepList />}
      {lastRun.value?.trace.truncated && (
        <p class="cut">
          The trace was cut after {count(MAX_STEPS, "operation")}, at line{" "}
          {allSteps.value.findLast(({ place }) => place)?.place?.line}. The script ran on.
        </p>
      )}
    </section>
  );
}
