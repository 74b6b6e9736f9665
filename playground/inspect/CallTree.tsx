// The calls of a run as a tree, with their arguments and results. Choosing one goes there.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Call } from "steep-lang/debug/slim";
import type { CallRow, Unfolded, View } from "../run/views.ts";
import { engine } from "../state/runs.ts";
import { go } from "../state/timeline.ts";
import { Icon } from "../ui/Icon.tsx";
import { titleOfFrame } from "./names.ts";
import { Value } from "./Value.tsx";

const MORE_CALLS = 50;
/** Deeper calls are indented no further, or there would be no room left for them. */
const DEEPEST_INDENT = 14;
/** The types of a result that is not worth showing. */
const NOTHING = ["nil", "null"];

/** One line of the tree: a call, or the offer of more of `row`'s calls. */
interface Entry {
  row: CallRow;
  level: number;
  isOffer?: boolean;
}

function entriesUnder(parent: CallRow, level: number): Entry[] {
  const entriesOf = (row: CallRow) => [{ row, level }, ...entriesUnder(row, level + 1)];
  return [
    ...parent.children.slice(0, parent.listed).flatMap(entriesOf),
    ...(parent.hasMore ? [{ row: parent, level, isOffer: true }] : []),
    ...parent.children.slice(parent.listed).flatMap(entriesOf),
  ];
}

const idOf = ({ row, isOffer }: Entry) =>
  `call-${row.key.replace(" ", "-")}${isOffer ? "-more" : ""}`;

const tenseOf = ({ start, end }: Call, index: number) =>
  end < index ? "past" : start > index ? "future" : "present";

function Signature({
  call: { name, args, result, start, end },
  length,
}: {
  call: Call;
  length: number;
}) {
  const visitEnd = (event: Event) => {
    event.stopPropagation();
    go({ to: "moment", index: end });
  };
  return (
    <>
      <span class="signature">
        <b>{titleOfFrame(name)}</b>(
        {args.map(({ name, value }, at) => (
          <span key={name} title={name}>
            {at > 0 && ", "}
            <Value value={value} />
          </span>
        ))}
        )
      </span>
      {!NOTHING.includes(result?.type ?? "") && (
        // biome-ignore lint/a11y: the tree has the keys, and Shift-Enter does this.
        <span class="returned" title="Go to its end" onClick={visitEnd}>
          {result ? (
            <>
              → <Value value={result} />
            </>
          ) : (
            "never returns"
          )}
        </span>
      )}
      <span
        class="extent"
        style={{ "--start": start / length, "--size": (end - start + 1) / length }}
      />
    </>
  );
}

export function CallTree({ view: { ticket, index } }: { view: View }) {
  const [root, setRoot] = useState<CallRow>();
  const [folds, setFolds] = useState<{ ticket: number; unfolded: Unfolded }>();
  const [focus, setFocus] = useState<string>();
  const unfolded = folds?.ticket === ticket ? folds.unfolded : undefined;
  useEffect(() => {
    void engine
      .ask("calls", ticket, index, unfolded ?? {})
      .then((found) => found && setRoot(found));
  }, [ticket, index, unfolded]);
  useEffect(() => setFocus(undefined), [index]);

  const entries = root ? entriesUnder(root, 1) : [];
  const current = entries.findLast(
    ({ row, isOffer }) => !isOffer && tenseOf(row.call, index) === "present",
  );
  const active = entries.find((entry) => idOf(entry) === focus) ?? current ?? entries[0];
  const activeId = active && idOf(active);

  const tree = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [box, line] = [tree.current, activeId && document.getElementById(activeId)];
    if (!box || !line) return;
    const top = line.offsetTop - box.scrollTop;
    if (top < 0 || top + line.offsetHeight > box.clientHeight)
      box.scrollTop += top - box.clientHeight / 2;
  }, [activeId]);

  const list = ({ key }: CallRow, count: number) =>
    setFolds({ ticket, unfolded: { ...unfolded, [key]: count } });
  const toggle = (row: CallRow) => list(row, row.listed > 0 ? 0 : MORE_CALLS);

  function choose({ row, isOffer }: Entry, atEnd = false) {
    if (isOffer) list(row, row.listed + MORE_CALLS);
    else go({ to: "moment", index: atEnd ? row.call.end : row.call.start });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!active) return;
    const at = entries.indexOf(active);
    const next = {
      ArrowUp: entries[at - 1],
      ArrowDown: entries[at + 1],
      Home: entries[0],
      End: entries.at(-1),
    }[event.key];
    const folds = event.key === (active.row.listed > 0 ? "ArrowLeft" : "ArrowRight");
    if (next) setFocus(idOf(next));
    else if (folds && !active.isOffer) toggle(active.row);
    else if (event.key === "Enter") choose(active, event.shiftKey);
    else return;
    event.preventDefault();
  }

  if (!root) return null;
  return (
    <div
      ref={tree}
      class="call-tree"
      role="tree"
      aria-label="Calls"
      aria-description="Enter goes to the start of a call, and Shift-Enter to its end."
      aria-activedescendant={activeId}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {entries.map((entry) => {
        const { row, level, isOffer } = entry;
        const isBranch = !isOffer && row.call.hasCalls;
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the tree has the keys.
          <div
            key={idOf(entry)}
            id={idOf(entry)}
            role="treeitem"
            tabIndex={-1}
            class={entry === active ? "active" : undefined}
            aria-level={level}
            aria-selected={entry === current}
            aria-expanded={isBranch ? row.listed > 0 : undefined}
            data-tense={isOffer ? undefined : tenseOf(row.call, index)}
            style={{ "--level": Math.min(level - 1, DEEPEST_INDENT) }}
            onClick={({ target }) =>
              isBranch && (target as Element).closest(".twisty") ? toggle(row) : choose(entry)
            }
          >
            <span class="twisty">{isBranch && <Icon name="next" />}</span>
            {isOffer ? (
              <span class="offer">More calls…</span>
            ) : (
              <Signature call={row.call} length={root.call.end + 1} />
            )}
          </div>
        );
      })}
    </div>
  );
}
