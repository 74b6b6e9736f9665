// One list operation: what it means, its drawing and what it gave.

import type { OperationView as Operation, View } from "../run/views.ts";
import { LANGUAGES, type Language, otherLanguage } from "../script.ts";
import { Broadcast, isAboutShapes } from "./Broadcast.tsx";
import { Drawing } from "./Drawing.tsx";
import { drawnIn } from "./Memory.tsx";
import { Notes } from "./Notes.tsx";
import { explainOperation } from "./operations.ts";
import { figuresOf } from "./rows.ts";
import { sharingOf } from "./sharing.ts";
import { Value } from "./Value.tsx";

interface Props {
  operation: Operation;
  view: View;
  language: Language;
}

function Explanation({ operation, language }: Props) {
  const explanation = explainOperation(operation.op, language);
  if (!explanation) return null;
  return (
    <p class="doc">
      {explanation.doc}{" "}
      {explanation.counterpart && (
        <span class="counterpart">
          In {LANGUAGES[otherLanguage(language)].title}: <code>{explanation.counterpart}</code>
        </span>
      )}
    </p>
  );
}

function Outcome({ operation, isDrawn }: { operation: Operation; isDrawn: boolean }) {
  const { result, before, effect } = operation;
  if (!result || isDrawn || effect === "store") return null;
  const isItself = result.id !== undefined && result.id === before?.id;
  return <p class="outcome">Gives {isItself ? "the list itself" : <Value value={result} />}</p>;
}

export function OperationView(props: Props) {
  const { operation, view } = props;
  // Among statements, the list's own box shows all that there is to see of one item.
  const { effect, marks } = operation;
  const isAddition = effect === "splice" && marks.removed.length === 0;
  const isOneItem = isAddition || ["read", "store", "measure"].includes(effect);
  if (view.route.grain === "statements" && isOneItem && drawnIn(view).has(operation.before?.id)) {
    return <Outcome operation={operation} isDrawn={false} />;
  }
  const isShapes = isAboutShapes(operation);
  const figures = isShapes ? [] : figuresOf(operation);
  const sharing = sharingOf(operation);
  const isDrawn = figures.some(({ rows }) => rows.some(({ list }) => list === operation.result));
  return (
    <>
      <Explanation {...props} />
      {isShapes && <Broadcast operation={operation} />}
      {figures.map((figure, at) => (
        <Drawing
          key={at}
          label={at === 0 ? "Drawing" : "Drawing of the result"}
          {...figure}
          view={view}
          tags={sharing.tags}
        />
      ))}
      <Outcome operation={operation} isDrawn={isShapes || isDrawn} />
      <Notes operation={operation} sharing={sharing} view={view} />
    </>
  );
}
