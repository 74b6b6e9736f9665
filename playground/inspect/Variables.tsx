// The variables as trees. The values stay in the worker, and each opened branch fetches one window
// of its items. Branches are known by their paths, so they stay open across steps, tabs and edits.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Page, Place } from "steep-lang/debug/slim";
import type { Preview } from "steep-lang/slim";
import { count } from "../format.ts";
import { MAX_ITEMS } from "../run/protocol.ts";
import type { Scopes, View } from "../run/views.ts";
import { engine } from "../state/runs.ts";
import { askOrigin } from "../state/timeline.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { partOf, titleOfFrame } from "./names.ts";
import { Pager } from "./Pager.tsx";
import { ORIGIN_QUESTION, Value } from "./Value.tsx";

const CHARACTERS_PER_PAGE = 2000;
/** A longer string may not fit on its line. */
const SHORT_STRING = 24;

/** The offset of each open branch, by its key. */
const offsets = signal<Record<string, number | undefined>>({});

function setOffset(key: string, offset: number | undefined): void {
  offsets.value = { ...offsets.value, [key]: offset };
}

interface Scope {
  ticket: number;
  index: number;
  /** The path by which each object was first met, to tell when another path leads to it too. */
  firstPaths: Map<number, string>;
}

interface NodeProps {
  name: string;
  path: string;
  /** The path, made distinct from those of other frames. */
  branch: string;
  value: Preview;
  place: Place;
  scope: Scope;
}

/** The start of the last page, for an offset that a shorter value no longer reaches. */
const within = (offset: number, length: number, size: number) =>
  offset < length ? offset : Math.max(0, length - size);

function Branch({ path, branch, value, place, scope }: NodeProps) {
  const { ticket, index } = scope;
  const size = value.id === undefined ? CHARACTERS_PER_PAGE : MAX_ITEMS;
  const [page, setPage] = useState<Page | null>();
  const length = value.length ?? page?.length ?? 0;
  const offset = within(offsets.value[branch] ?? 0, length, size);
  useEffect(() => {
    void engine
      .ask("inspect", ticket, index, place, { offset, maxItems: size })
      .then((found) => setPage(found ?? null));
  }, [ticket, index, offset]);

  return (
    <div class="branch">
      <Pager
        label={path}
        offset={offset}
        length={length}
        size={size}
        onMove={(to) => setOffset(branch, to)}
      />
      {page === null && <p class="aside">Run the script again to look inside.</p>}
      {page?.content !== undefined && <pre class="content">{page.content}</pre>}
      <ul>
        {page?.items?.map((item, at) => {
          const position = (page.offset ?? 0) + at;
          const key = page.keys?.[at];
          const suffix = partOf("", position, key);
          return (
            <Node
              key={position}
              name={key ?? String(position)}
              path={path + suffix}
              branch={branch + suffix}
              value={item}
              place={{ id: page.id ?? 0, position }}
              scope={scope}
            />
          );
        })}
      </ul>
    </div>
  );
}

function Node(props: NodeProps) {
  const { name, path, branch, value, place, scope } = props;
  const { id, type, length, text } = value;
  if (id !== undefined && !scope.firstPaths.has(id)) scope.firstPaths.set(id, path);
  const firstPath = id === undefined ? path : scope.firstPaths.get(id);
  const opens = Boolean(length) || (type === "string" && text.length > SHORT_STRING);
  const isOpen = opens && offsets.value[branch] !== undefined;

  const line = (
    <>
      <code class="name">{name}</code> <Value value={value} />{" "}
      <span class="about">
        {firstPath !== path && (
          <em>
            same {type} as {firstPath}{" "}
          </em>
        )}
        {length === undefined ? type : count(length, type === "list" ? "item" : "key")}
      </span>
    </>
  );
  return (
    <li>
      <div class="variable">
        {opens ? (
          <button
            type="button"
            class="summary"
            aria-expanded={isOpen}
            onClick={() => setOffset(branch, isOpen ? undefined : 0)}
          >
            <Icon name="next" />
            {line}
          </button>
        ) : (
          <span class="summary leaf">{line}</span>
        )}
        <IconButton
          icon="undo"
          label={`${path}: ${ORIGIN_QUESTION}`}
          onClick={() => askOrigin(path, text, place, scope.index)}
        />
      </div>
      {isOpen && <Branch {...props} />}
    </li>
  );
}

function Frame({
  frame: { frame, variables },
  branch,
  scope,
}: {
  frame: Scopes["frames"][number];
  branch: string;
  scope: Scope;
}) {
  const offset = within(offsets.value[branch] ?? 0, variables.length, MAX_ITEMS);
  return (
    <>
      <Pager
        label="the variables"
        offset={offset}
        length={variables.length}
        onMove={(to) => setOffset(branch, to)}
      />
      {variables.length === 0 && <p class="aside">No variables.</p>}
      <ul>
        {variables.slice(offset, offset + MAX_ITEMS).map(({ name, value }) => (
          <Node
            key={name}
            name={name}
            path={name}
            branch={`${branch} ${name}`}
            value={value}
            place={{ frame, name }}
            scope={scope}
          />
        ))}
      </ul>
    </>
  );
}

export function Variables({ view: { ticket, scopes, isAsOf } }: { view: View }) {
  const scope = { ticket, index: scopes.index, firstPaths: new Map() };
  const depth = scopes.frames[0].frame;
  return (
    <Scroller label="Values of the variables" class="variables">
      {scopes.frames.toReversed().map((frame) => {
        const branch = `${depth - frame.frame} ${frame.name}`;
        return (
          <div key={branch}>
            <h2>
              {titleOfFrame(frame.name)}{" "}
              {frame.frame === 0 && <small>{isAsOf ? "at this step" : "at the end"}</small>}
            </h2>
            <Frame frame={frame} branch={branch} scope={scope} />
          </div>
        );
      })}
    </Scroller>
  );
}
