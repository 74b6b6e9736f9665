// The top-level variables as the run left them. The values stay in the worker, and each opened
// branch fetches one window of its items.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Preview } from "steep-lang/slim";
import { clamp, count, formatNumber } from "../format.ts";
import { MAX_ITEMS, type Run } from "../run/protocol.ts";
import { engine } from "../state/runs.ts";
import { IconButton } from "../ui/Icon.tsx";
import { Scroller } from "../ui/Scroller.tsx";
import { lengthOf } from "./changes.ts";
import { Tag, Value } from "./Value.tsx";

/** The path by which each list or map was first met, to tell when another path leads to it too. */
type FirstPaths = Map<number, string>;

function Pager({
  label,
  offset,
  length,
  onMove,
}: {
  label: string;
  offset: number;
  length: number;
  onMove(offset: number): void;
}) {
  if (length <= MAX_ITEMS) return null;
  const move = (to: number) => onMove(clamp(Math.trunc(to) || 0, 0, length - 1));
  const atEnd = offset + MAX_ITEMS >= length;
  return (
    <div class="pager">
      <IconButton
        icon="previous"
        label={`Earlier in ${label}`}
        inactive={offset === 0}
        onClick={() => move(offset - MAX_ITEMS)}
      />
      <IconButton
        icon="next"
        label={`Later in ${label}`}
        inactive={atEnd}
        onClick={() => move(atEnd ? offset : offset + MAX_ITEMS)}
      />
      from
      <input
        type="number"
        aria-label={`First index shown of ${label}`}
        min={0}
        max={length - 1}
        value={offset}
        onChange={({ currentTarget }) => move(currentTarget.valueAsNumber)}
      />
      of {formatNumber(length)}
    </div>
  );
}

interface NodeProps {
  name: string;
  path: string;
  value: Preview;
  paths: FirstPaths;
}

function Branch({ id, path, value, paths }: NodeProps & { id: number }) {
  const [offset, setOffset] = useState(0);
  const [page, setPage] = useState<Preview | null>();
  useEffect(() => {
    void engine.ask("inspect", id, offset).then((found) => setPage(found ?? null));
  }, [id, offset, paths]);

  return (
    <div class="branch">
      <Pager label={path} offset={offset} length={lengthOf(value)} onMove={setOffset} />
      {page === null && <p class="aside">Run the script again to look inside.</p>}
      <ul>
        {page?.items?.map((item, at) => {
          const key = page.keys?.[at];
          const name = key ?? String((page.offset ?? 0) + at);
          return (
            <Node
              key={at}
              name={name}
              path={key ? `${path}.${key}` : `${path}[${name}]`}
              value={item}
              paths={paths}
            />
          );
        })}
      </ul>
    </div>
  );
}

function Node(props: NodeProps) {
  const { name, path, value, paths } = props;
  const { id, type, length } = value;
  const [open, setOpen] = useState(false);
  if (id !== undefined && !paths.has(id)) paths.set(id, path);
  const firstPath = id === undefined ? path : paths.get(id);

  const line = (
    <>
      <code class="name">{name}</code> <Value value={value} />{" "}
      <span class="about">
        {firstPath !== path && (
          <em>
            same {type} as {firstPath}{" "}
          </em>
        )}
        {length === undefined ? type : count(length, type === "list" ? "item" : "key")}{" "}
        {id !== undefined && <Tag id={id} />}
      </span>
    </>
  );
  if (id === undefined || !length) return <li class="leaf">{line}</li>;
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{line}</summary>
        {open && <Branch {...props} id={id} />}
      </details>
    </li>
  );
}

export function Variables({ run: { variables } }: { run: Run }) {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < variables.length ? wanted : 0;
  const paths = useMemo<FirstPaths>(() => new Map(), [variables]);
  if (variables.length === 0) return <p class="empty">The script left no top-level variables.</p>;
  return (
    <Scroller label="Final variables" class="variables">
      <Pager label="the variables" offset={offset} length={variables.length} onMove={setOffset} />
      <ul>
        {variables.slice(offset, offset + MAX_ITEMS).map(({ name, value }) => (
          <Node key={name} name={name} path={name} value={value} paths={paths} />
        ))}
      </ul>
    </Scroller>
  );
}
