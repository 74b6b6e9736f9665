// Everything about the moment on show: its code, its list operation, and its frames and objects.

import { formatNumber } from "../format.ts";
import type { View } from "../run/views.ts";
import type { Language } from "../script.ts";
import { go, inquiry } from "../state/timeline.ts";
import { IconButton } from "../ui/Icon.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { Callback } from "./Callback.tsx";
import { Memory } from "./Memory.tsx";
import { oneLine, titleOfFrame } from "./names.ts";
import { OperationView } from "./OperationView.tsx";
import { ACCESSES } from "./operations.ts";

export function headingOf({ kind, text, frames, summary }: View): string {
  if (kind !== "return") return oneLine(text, kind === "statement") || summary.op || "Other code";
  return frames.length > 1
    ? `${titleOfFrame(summary.frame ?? "")} returns ${summary.value?.text}`
    : "The end";
}

/** Each has a colour, by its first part, and words. */
function badgesOf({ kind, operation, summary: { access = "read" } }: View): [string, string][] {
  if (kind === "error") return [["failed", "Failed"]];
  if (kind === "statement") return [["read", "About to run"]];
  if (kind === "return") return [];
  const badges: [string, string][] = [];
  if (operation?.after)
    badges.push(["change", operation.afterMarks ? ACCESSES.change : "Changed its items"]);
  if (access === "make")
    badges.push([access, operation?.result?.keys ? "Made a map" : ACCESSES.make]);
  return badges.length > 0 ? badges : [[access, ACCESSES[access]]];
}

/** Goes between the times that this code ran. */
function Passes({ view: { site, passCount } }: { view: View }) {
  if (passCount < 2) return null;
  return (
    <span class="passes">
      <IconButton
        icon="previous"
        label="The time before"
        inactive={site.pass === 0}
        onClick={() => go({ to: "pass", backwards: true })}
      />
      time {formatNumber(site.pass + 1)} of {formatNumber(passCount)}
      <IconButton
        icon="next"
        label="The time after"
        inactive={site.pass === passCount - 1}
        onClick={() => go({ to: "pass", backwards: false })}
      />
    </span>
  );
}

/** The answer to "where did this come from?". */
export function Answer() {
  const asked = inquiry.value;
  return (
    <div role="status">
      {asked && (
        <p class="answer">
          <span>
            {asked.to === undefined ? "No step gave " : "This step gives "}
            <code>{asked.about}</code> its value, <code>{asked.value}</code>
          </span>
          {asked.to !== undefined && asked.to !== asked.from && (
            <button type="button" onClick={() => go({ to: "moment", index: asked.from })}>
              Go back
            </button>
          )}
        </p>
      )}
    </div>
  );
}

/** A plain operation at the top level says all there is to say without it. */
function needsMemory({ operation, route, frames, holders }: View): boolean {
  if (!operation || route.grain === "statements" || frames.length > 1) return true;
  return holders.some(({ names, heldBy }) => names.length + heldBy.length > 1);
}

export function Stage({ view, language }: { view: View; language: Language }) {
  const { operation, kind, value, route } = view;
  const heading = headingOf(view);
  const memory = needsMemory(view) && <Memory view={view} />;
  const callback = operation && <Callback operation={operation} />;
  const drawn = operation && (
    <OperationView operation={operation} view={view} language={language} />
  );
  return (
    <article class="step" data-grain={route.grain} data-index={view.index}>
      <div class="step-head">
        <h2 title={heading}>{heading}</h2>
        <Passes view={view} />
        {badgesOf(view).map(([effect, words]) => (
          <span key={words} class="effect" data-effect={effect}>
            {words}
          </span>
        ))}
      </div>
      {kind === "error" && <p class="problem">{operation?.error ?? value?.text}</p>}
      {/* Whichever every step has comes first, so that it stays put. */}
      {route.grain === "statements" ? (
        <>
          {memory}
          {drawn && (
            <Scroller label="List operation" class="operation-view">
              {drawn}
              {callback}
            </Scroller>
          )}
        </>
      ) : (
        <Scroller label="List operation" class="operation-view">
          {drawn}
          {memory}
          {callback}
        </Scroller>
      )}
    </article>
  );
}
