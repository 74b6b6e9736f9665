// Frames and objects: each call's variables, with an arrow to each list, map or instance that they hold.

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Preview } from "steep-lang/slim";
import { count, formatNumber } from "../format.ts";
import type { Box, FrameView, Part, View } from "../run/views.ts";
import { outlook, see } from "../state/timeline.ts";
import { Scroller } from "../ui/Scroller.tsx";
import { Arrows } from "./Arrows.tsx";
import { Pointers, pointersAt } from "./Caption.tsx";
import { namesOf, partOf, titleOfFrame } from "./names.ts";
import { Pager } from "./Pager.tsx";
import { figuresOf, isList, lengthOf, type Mark } from "./rows.ts";
import { AMONG_PLACES, Origin, type Question, SIGNS, Value } from "./Value.tsx";

interface Scene {
  view: View;
  /** The ids of the objects that have a box. */
  drawn: Set<number | undefined>;
  /** What the moment's operation has done, by a list's id and a position. */
  marks: Map<string, Mark>;
}

const idsIn = (boxes: Box[]): number[] =>
  boxes.flatMap(({ id, children }) => [id, ...idsIn(children)]);

export const drawnIn = ({ frames }: View) =>
  new Set<number | undefined>(frames.flatMap(({ boxes }) => idsIn(boxes)));

function sceneOf(view: View): Scene {
  const rows = view.operation ? figuresOf(view.operation).flatMap((figure) => figure.rows) : [];
  const marks = new Map<string, Mark>();
  for (const { list, cells } of rows.filter(({ isPast }) => !isPast)) {
    for (const { index, mark } of cells)
      if (mark && mark !== "left out") marks.set(`${list.id} ${index}`, mark);
  }
  return { view, marks, drawn: drawnIn(view) };
}

/** Where an arrow starts. */
const Dot = ({ value }: { value: Preview }) => <span class="arrow-start" data-to={value.id} />;

function Held({ scene, ...question }: Omit<Question, "at"> & { scene: Scene }) {
  const { value } = question;
  return (
    <Origin {...question} at={scene.view.index}>
      {scene.drawn.has(value.id) ? <Dot value={value} /> : undefined}
    </Origin>
  );
}

function open(id: number, offset: number | undefined): void {
  const { [id]: _, ...others } = outlook.value.opened;
  see({ opened: offset === undefined ? others : { ...others, [id]: offset } });
}

function PartView({ box, part, scene }: { box: Box; part: Part; scene: Scene }) {
  const { position, key, value } = part;
  const [name = box.value.type] = namesOf(scene.view, box.id);
  const mark = scene.marks.get(`${box.id} ${position}`);
  return (
    <li class="part" data-mark={mark} data-position={position}>
      <span class="index">
        {key ?? position}
        {mark && (
          <b role="img" aria-label={mark}>
            {SIGNS[mark]}
          </b>
        )}
      </span>
      <Held
        scene={scene}
        about={partOf(name, position, key)}
        value={value}
        place={{ id: box.id, position }}
      />
      <Pointers view={scene.view} list={box.id} position={position} />
    </li>
  );
}

function BoxView({ box, scene }: { box: Box; scene: Scene }) {
  const { id, value, parts, isOpened, children } = box;
  const length = lengthOf(value);
  const names = [...new Set(namesOf(scene.view, id))].sort();
  const title = isList(value) || value.type === "map" ? value.type : value.text;
  const label = names.length > 0 ? `${title} held by ${names.join(" and ")}` : title;
  const hasRows = !isList(value) || parts.some((part) => scene.drawn.has(part.value.id));
  const gap = <li class="gap">{hasRows ? "⋮" : "…"}</li>;
  const outside = (position: number) =>
    pointersAt(scene.view, id, position).length > 0 && (
      <li class="part outside" data-position={position}>
        <span class="index">{position}</span>
        <span class="origin-gap" />
        <Pointers view={scene.view} list={id} position={position} />
      </li>
    );
  return (
    <div class="family">
      <div class={hasRows ? "box has-rows" : "box"} data-box={id}>
        {/* A whole list needs no title to be known for one. */}
        <p class="box-title" hidden={isList(value) && !isOpened && parts.length === length}>
          {title}
          {parts.length < length && ` of ${formatNumber(length)}`}
          {(isOpened || parts.length < length) && (
            <button
              type="button"
              aria-expanded={isOpened}
              onClick={() => open(id, isOpened ? undefined : 0)}
            >
              {isOpened ? "Close" : "Open"}
            </button>
          )}
        </p>
        {isOpened && (
          <Pager
            label={names[0] ?? title}
            offset={parts[0]?.position ?? 0}
            length={length}
            onMove={(to) => open(id, to)}
          />
        )}
        <ol class="parts" aria-label={label}>
          {outside(-1)}
          {length === 0 && <li class="gap">empty</li>}
          {parts.map((part, at) => (
            <Fragment key={part.position}>
              {part.position > (parts[at - 1]?.position ?? -1) + 1 && gap}
              <PartView box={box} part={part} scene={scene} />
            </Fragment>
          ))}
          {(parts.at(-1)?.position ?? -1) < length - 1 && gap}
          {outside(length)}
        </ol>
      </div>
      {children.length > 0 && <Boxes boxes={children} scene={scene} />}
    </div>
  );
}

function Boxes({ boxes, scene }: { boxes: Box[]; scene: Scene }) {
  return (
    <div class="boxes">
      {boxes.map((box) => (
        <BoxView key={box.id} box={box} scene={scene} />
      ))}
    </div>
  );
}

function Frame({
  frame: { frame, name, line, variables },
  scene,
}: {
  frame: FrameView;
  scene: Scene;
}) {
  const { kind, value, frames } = scene.view;
  const returned = frame === 0 && frames.length > 1 && kind === "return" ? value : undefined;
  return (
    <table class={frame === 0 ? "frame current" : "frame"}>
      <caption>
        {titleOfFrame(name)} <small>line {line}</small>
      </caption>
      <tbody>
        {variables.map(({ name, value, isCaptured, isJustWritten }) => (
          <tr key={name} data-mark={isJustWritten ? "changed" : undefined}>
            <th scope="row">
              {name}
              {isCaptured && <small> captured</small>}
              {isJustWritten && <span class="unseen">, just written</span>}
            </th>
            <td>
              <Held scene={scene} about={name} value={value} place={{ frame, name }} />
            </td>
          </tr>
        ))}
        {returned && (
          <tr data-mark="added">
            <th scope="row">returns</th>
            <td>
              {scene.drawn.has(returned.id) ? <Dot value={returned} /> : <Value value={returned} />}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Scrolls this region alone, and only as far as it takes to show the frame that is running. */
function revealCurrent(region: Element | null | undefined): void {
  const frame = region?.querySelector(".frame.current");
  if (!region || !frame) return;
  const [outer, inner] = [region, frame].map((element) => element.getBoundingClientRect());
  const hidden = Math.min(inner.bottom + 12 - outer.bottom, inner.top - 8 - outer.top);
  if (hidden > 0 || inner.top < outer.top) region.scrollTop += hidden;
}

export function Memory({ view }: { view: View }) {
  const scene = sceneOf(view);
  const canvas = useRef<HTMLDivElement>(null);
  const isOutermostFirst = view.route.grain === "statements";
  useLayoutEffect(() => {
    if (isOutermostFirst) revealCurrent(canvas.current?.parentElement);
  }, [view.index, view.ticket, isOutermostFirst]);
  const depth = view.frames[0].frame;
  const frames = isOutermostFirst ? view.frames : view.frames.toReversed();
  return (
    <Scroller label="Frames and objects" class="memory" {...AMONG_PLACES}>
      <div class="canvas" ref={canvas}>
        {frames.map((frame, at) => {
          const skipped = at > 0 ? Math.abs(frames[at - 1].frame - frame.frame) - 1 : 0;
          return (
            <Fragment key={depth - frame.frame}>
              {skipped > 0 && <p class="skipped">⋮ {count(skipped, "more call")}</p>}
              <Frame frame={frame} scene={scene} />
              <Boxes boxes={frame.boxes} scene={scene} />
            </Fragment>
          );
        })}
        <Arrows view={view} />
      </div>
    </Scroller>
  );
}
