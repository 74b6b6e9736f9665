// What a learner might miss about an operation: who else sees the objects that it touched.

import type { Operation } from "steep-lang/debug/slim";
import type { Holders, View } from "../run/views.ts";
import { namesOf, titleOfFrame } from "./names.ts";
import type { Shared, Sharing } from "./sharing.ts";
import { Tag } from "./Value.tsx";

/** The most that one note names. */
const MOST_NAMED = 6;

const and = new Intl.ListFormat("en");

function Names({ of }: { of: string[] }) {
  return and
    .formatToParts(of.slice(0, MOST_NAMED))
    .map(({ type, value }, at) => (type === "element" ? <code key={at}>{value}</code> : value));
}

const nounOf = ({ type }: Shared) => (type === "list" ? "list" : "record");

/** All its names, and where the furthest of them are. */
function Aliases({ holder: { names }, view }: { holder: Holders; view: View }) {
  const distinct = names.filter(
    ({ name }, at) => names.findIndex((one) => one.name === name) === at,
  );
  if (distinct.length < 2) return null;
  const outermost = distinct[distinct.length - 1].frame;
  const there = distinct.filter(({ frame }) => frame === outermost).map(({ name }) => name);
  const home = view.frames.find(({ frame }) => frame === outermost)?.name;
  return (
    <p class="note">
      <Names of={distinct.map(({ name }) => name)} /> are the same list
      {there.length < distinct.length && home && (
        <>
          {" "}
          (<Names of={there} /> {there.length === 1 ? "is" : "are"}{" "}
          {home === "<script>" ? "at the top level" : `in ${titleOfFrame(home)}`})
        </>
      )}
      .
    </p>
  );
}

/** The objects that hold it, if it is in more than one place. */
function Containers({ holder, view }: { holder: Holders; view: View }) {
  const places = holder.heldBy.filter(({ id }) => id !== holder.id);
  if (places.length < 2) return null;
  const names = [...new Set(places.map(({ id }) => namesOf(view, id)[0]))];
  return (
    <p class="note">
      This {nounOf(holder)} is held in {places.length} places
      {names.every(Boolean) && (
        <>
          , by <Names of={names} />
        </>
      )}
      : a change to it shows in all of them.
    </p>
  );
}

export function Notes({
  operation,
  sharing,
  view,
}: {
  operation: Operation;
  sharing: Sharing;
  view: View;
}) {
  const { before, result, effect, resultMarks, after } = operation;
  const { repeated, inherited, tags } = sharing;
  const holderOf = (id?: number) => view.holders.find((holder) => holder.id === id);
  // A new list has no other names, and those of the old one are then beside the point.
  const subject = resultMarks && !after ? undefined : holderOf(before?.id);
  const item = effect === "read" && result?.id !== before?.id ? holderOf(result?.id) : undefined;
  return (
    <>
      {subject?.holdsItself && <p class="note">This list holds itself.</p>}
      {subject && <Aliases holder={subject} view={view} />}
      {subject && <Containers holder={subject} view={view} />}
      {item && !repeated.some(({ id }) => id === item.id) && (
        <Containers holder={item} view={view} />
      )}
      {repeated.slice(0, MOST_NAMED).map((shared) => (
        <p key={shared.id} class="note">
          <Tag id={shared.id} tags={tags} /> is the same {nounOf(shared)} in {shared.times} places:
          a change to one shows in all.
        </p>
      ))}
      {inherited.length > 0 && (
        <p class="note">
          The {nounOf(inherited[0])}s inside are shared with the old list, not copied.{" "}
          {inherited.slice(0, MOST_NAMED).map(({ id }) => (
            <Tag key={id} id={id} tags={tags} />
          ))}
        </p>
      )}
    </>
  );
}
