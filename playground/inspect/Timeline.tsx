// The list of steps, with the controls that move through it and choose what it lists.

import { useEffect } from "preact/hooks";
import type { Summary } from "steep-lang/debug/slim";
import { count } from "../format.ts";
import type { Timeline as Recorded, Run } from "../run/protocol.ts";
import type { Grain, View } from "../run/views.ts";
import { fetchRows, rowAt, stepsKey } from "../state/rows.ts";
import { inSync } from "../state/runs.ts";
import { cursor, goToPosition, outlook, see, speed } from "../state/timeline.ts";
import { Choice } from "../ui/Choice.tsx";
import { useWindow } from "../ui/useWindow.ts";
import { asUsedIn, oneLine, titleOfFrame } from "./names.ts";
import { ACCESSES } from "./operations.ts";
import { KEYS_HELP, onTimelineKey, Transport } from "./Transport.tsx";

const SPEEDS = [1, 4, 16];

/** Browsers limit an element's height, so the list scrolls through two bands of this many rows. */
const BAND = 20_000;

const GRAINS: { value: Grain; title: string }[] = [
  { value: "operations", title: "Lists" },
  { value: "statements", title: "Statements" },
];

function Narrowing({ view: { lists } }: { view: View }) {
  const { list, showsReads } = outlook.value;
  const offered = list ? [list, ...lists.filter(({ name }) => name !== list.name)] : lists;
  return (
    <>
      <select
        aria-label="Narrow to one list"
        value={list?.name ?? ""}
        onChange={({ currentTarget: { value } }) =>
          see({ list: offered.find(({ name }) => name === value) })
        }
      >
        <option value="">All lists</option>
        {offered
          .map(({ name }) => name)
          .sort()
          .map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
      </select>
      <label class="toggle" title="List the steps that only read">
        <input
          type="checkbox"
          checked={showsReads}
          onChange={({ currentTarget }) => see({ showsReads: currentTarget.checked })}
        />
        Reads
      </label>
    </>
  );
}

function Filters({ view, hasOperations }: { view: View; hasOperations: boolean }) {
  const { grain } = outlook.value;
  return (
    <div class="filters">
      {hasOperations && (
        <Choice
          label="Step through"
          options={GRAINS}
          value={grain}
          onChange={(grain) => see({ grain })}
        />
      )}
      {hasOperations && grain === "operations" && <Narrowing view={view} />}
      <span class="spacer" />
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
    </div>
  );
}

function Dot({ effect, label }: { effect: string; label: string }) {
  return <span class="dot" data-effect={effect} role="img" aria-label={label} title={label} />;
}

function RowText({ row, source }: { row: Summary; source: string | undefined }) {
  const { kind, span, depth, frame = "", op, access = "read", holders = [], value } = row;
  const code = source?.slice(span.start, span.end);
  if (kind === "statement") {
    return <span class="code">{oneLine(code ?? "Other code", true)}</span>;
  }
  if (kind === "return") {
    return (
      <span class="code result">
        {depth > 1 ? `↩ ${titleOfFrame(frame)} returns ${value?.text}` : "The end"}
      </span>
    );
  }
  return (
    <>
      <span class="operation">
        {kind === "error" ? (
          <Dot effect="failed" label="Failed" />
        ) : (
          <Dot effect={access} label={ACCESSES[access]} />
        )}
        <span class="op">{op ?? "error"}</span>
      </span>
      <span class="subject">{asUsedIn(code ?? "", holders)[0]}</span>
      <span class="result">{value?.text}</span>
    </>
  );
}

function StepList({ run, view }: { run: Run; view: View }) {
  const { position, isStep, stepCount } = view;
  const first = Math.max(0, Math.round(position / BAND) - 1) * BAND;
  const length = Math.min(stepCount - first, 2 * BAND);
  const { scroller, positions: within, style } = useWindow(length, Math.max(position - first, 0));
  const positions = within.map((at) => first + at);
  useEffect(() => void fetchRows(positions), [positions[0], positions.at(-1), stepsKey.value]);

  const cursorLine = inSync.value ? cursor.value?.line : undefined;
  return (
    <div
      ref={scroller}
      class="step-list"
      role="listbox"
      aria-label="Steps"
      aria-description={KEYS_HELP}
      tabIndex={0}
      aria-activedescendant={
        isStep && positions.includes(position) ? `step-${position}` : undefined
      }
    >
      <div style={style}>
        {positions.map((at) => {
          const row = rowAt(at);
          const isOwn = row?.span.file === run.file;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the timeline has the keys.
            <div
              key={at}
              id={`step-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={isStep && at === position}
              aria-posinset={at + 1}
              aria-setsize={stepCount}
              aria-label={row ? undefined : `Step ${at + 1}`}
              class={isOwn && row?.line === cursorLine ? "at-cursor" : undefined}
              data-precedes={(!isStep && at === position) || undefined}
              style={{ "--depth": (row?.depth ?? 1) - 1 }}
              onClick={() => {
                // The row may be scrolled away and dropped, and would take the focus with it.
                scroller.current?.focus({ preventScroll: true });
                goToPosition(at);
              }}
            >
              <span class="line">{isOwn && row?.line}</span>
              {row && <RowText row={row} source={isOwn ? run.script.source : undefined} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function Caveats({ timeline: { length, cutAt, differs } }: { timeline: Recorded }) {
  return (
    <>
      {cutAt !== undefined && (
        <p class="cut">
          The recording ends after {count(length, "moment")}, at line {cutAt}. The script ran on.
        </p>
      )}
      {differs && (
        <p class="cut">
          A long script runs again to be recorded, and this time it printed something else.
        </p>
      )}
    </>
  );
}

export function Timeline({ run, timeline, view }: { run: Run; timeline: Recorded; view: View }) {
  return (
    <section
      class="timeline"
      aria-label="Timeline"
      onKeyDown={(event) => onTimelineKey(event, view)}
    >
      <div class="timeline-head">
        <Transport view={view} />
        <Filters view={view} hasOperations={timeline.hasOperations} />
      </div>
      {view.stepCount > 0 ? (
        <StepList run={run} view={view} />
      ) : (
        <p class="empty">No step passes the filters.</p>
      )}
      <Caveats timeline={timeline} />
    </section>
  );
}
