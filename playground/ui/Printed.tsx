// What a run has printed. Each line leads to the moment that printed it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../format.ts";
import type { Output, Stretch } from "../run/protocol.ts";
import { isCurrent, lastRun, unfinishedRun } from "../state/runs.ts";
import { go, view } from "../state/timeline.ts";
import { Scroller } from "./Scroller.tsx";

export const shownRun = () => unfinishedRun.value ?? lastRun.value;

/** Keeps the end of a long run's output in view, unless the user has scrolled away from it. */
function useFollowing(output: Output | undefined, isGrowing: boolean) {
  const text = useRef<HTMLPreElement>(null);
  const lastHeight = useRef(0);
  useLayoutEffect(() => {
    const box = text.current?.parentElement;
    if (!box) return;
    const wasAtEnd = box.scrollTop + box.clientHeight >= lastHeight.current - 2;
    if (wasAtEnd && (isGrowing || lastHeight.current > 0)) box.scrollTop = box.scrollHeight;
    lastHeight.current = isGrowing ? box.scrollHeight : 0;
  }, [output, isGrowing]);
  return text;
}

/** Scrolls the output alone, to where the moment has got to. */
function revealBorder(box: HTMLElement | null | undefined): void {
  if (!box) return;
  const top = box.querySelector<HTMLElement>(".printed-later")?.offsetTop ?? box.scrollHeight;
  if (top < box.scrollTop + 20 || top > box.scrollTop + box.clientHeight - 20) {
    box.scrollTop = top - box.clientHeight * 0.6;
  }
}

/** The text that was printed from one offset up to another. */
function between(stretches: Stretch[], start: number, end: number) {
  return stretches.map(({ text, style, at }) => {
    const part = text.slice(Math.max(start - at, 0), Math.max(end - at, 0));
    return (
      part && (
        <span key={at} style={style || undefined} data-at={Math.max(at, start)}>
          {part}
        </span>
      )
    );
  });
}

function Tail({
  output: { hidden, tail },
  start,
  end,
}: {
  output: Output;
  start: number;
  end: number;
}) {
  if (hidden === 0) return null;
  const [first, last] = [tail[0], tail[tail.length - 1]];
  if (end <= first.at || start >= last.at + last.text.length) return null;
  return (
    <>
      {start <= first.at && <p class="aside">… {count(hidden, "character")} not shown …</p>}
      <pre>{between(tail, start, end)}</pre>
    </>
  );
}

const goToPrinter = (offset: number) => go({ to: "printer", offset });

function onClick({ target }: MouseEvent): void {
  const { at } = (target as HTMLElement).dataset;
  if (at && !unfinishedRun.value && getSelection()?.isCollapsed) goToPrinter(Number(at));
}

export function Printed() {
  const run = shownRun();
  const moment = !unfinishedRun.value && view.value?.isAsOf ? view.value : undefined;
  const output = moment?.output ?? run?.output;
  const printed = moment && !moment.output ? moment.printed : Infinity;
  const hasLater = printed < (lastRun.value?.timeline?.printed ?? 0);
  const border = hasLater ? printed : Infinity;
  const text = useFollowing(output, unfinishedRun.value !== undefined);
  useLayoutEffect(() => moment && revealBorder(text.current?.parentElement), [moment?.printed]);

  function onKeyDown({ key, shiftKey }: KeyboardEvent) {
    if (key === "Enter" && !unfinishedRun.value) go({ to: "printing", backwards: shiftKey });
  }

  return (
    <Scroller
      label="Printed text"
      class={run && !isCurrent(run) ? "output outdated" : "output"}
      aria-description="Enter goes to the next step that prints, and Shift-Enter to the one before."
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {output?.head.length === 0 && !unfinishedRun.value && (
        <p class="aside">{moment?.output ? "Nothing is on the screen." : "Nothing was printed."}</p>
      )}
      <pre ref={text}>{output && between(output.head, 0, border)}</pre>
      {output && <Tail output={output} start={0} end={border} />}
      {output && hasLater && (
        <div class="printed-later">
          <p class="aside">Printed later</p>
          <pre>{between(output.head, border, Infinity)}</pre>
          <Tail output={output} start={border} end={Infinity} />
        </div>
      )}
    </Scroller>
  );
}
