// Everything about one step: what it was, what it did, and what that means.

import type { ListEvent } from "steep-lang/slim";
import type { Run } from "../run/protocol.ts";
import { eventOf, isList, type Step } from "../run/trace.ts";
import { LANGUAGES, otherLanguage } from "../script.ts";
import { listNames } from "../state/timeline.ts";
import { type Aliases, aliasesOf } from "./aliases.ts";
import { Broadcast, isAboutShapes } from "./Broadcast.tsx";
import { Calls } from "./Calls.tsx";
import { changesOf } from "./changes.ts";
import { Drawing } from "./Drawing.tsx";
import { EFFECTS, explainOperation, spell } from "./operations.ts";
import { Tag, Value } from "./Value.tsx";

/** The most lists that one note about sharing names. */
const MOST_NAMED = 6;

const and = new Intl.ListFormat("en");

function Sharing({ aliases: { repeated, inherited }, step }: { aliases: Aliases; step: Step }) {
  const names = listNames.value.get(step.lists[0]) ?? [];
  return (
    <>
      {[...repeated].slice(0, MOST_NAMED).map(([id, times]) => (
        <p key={id} class="note">
          <Tag id={id} /> is the same list in {times} places: a change to one shows in all.
        </p>
      ))}
      {inherited.length > 0 && (
        <p class="note">
          The new list shares{" "}
          {inherited.slice(0, MOST_NAMED).map((id) => (
            <Tag key={id} id={id} />
          ))}
          {inherited.length > MOST_NAMED && " and more"} with the old one: inner lists are not
          copied.
        </p>
      )}
      {names.length > 1 && (
        <p class="note">
          When the run ends,{" "}
          {and
            .formatToParts(names.slice(0, MOST_NAMED))
            .map(({ type, value }) =>
              type === "element" ? <code key={value}>{value}</code> : value,
            )}{" "}
          hold this same list.
        </p>
      )}
    </>
  );
}

function Outcome({ event: { error, result, before }, step }: { event: ListEvent; step: Step }) {
  if (error !== undefined) return <p class="problem">{error}</p>;
  if (!result || step.effect === "made" || step.op === "[]=") return null;
  const itself = isList(result) && result.id === before?.id;
  return <p class="outcome">Gives {itself ? "the list itself" : <Value value={result} />}</p>;
}

export function StepView({ run, step }: { run: Run; step: Step }) {
  const { language } = run.script;
  const event = eventOf(run.trace, step);
  const { before, after, result } = event;
  const changes = changesOf(event, step.effect);
  const aliases = step.effect === "made" ? aliasesOf(result, before) : aliasesOf(after ?? before);
  const explanation = explainOperation(step.op, language);

  return (
    <article class="step">
      <div class="step-head">
        <h2>{spell(event)}</h2>
        <span class="effect" data-effect={step.effect}>
          {EFFECTS[step.effect]}
        </span>
      </div>
      {explanation && (
        <p class="doc">
          {explanation.doc}{" "}
          {explanation.counterpart && (
            <span class="counterpart">
              In {LANGUAGES[otherLanguage(language)].title}: <code>{explanation.counterpart}</code>
            </span>
          )}
        </p>
      )}
      {isAboutShapes(event) ? (
        <Broadcast event={event} />
      ) : (
        changes.rows.length > 0 && <Drawing changes={changes} aliased={aliases.all} />
      )}
      <Outcome event={event} step={step} />
      <Sharing aliases={aliases} step={step} />
      <Calls event={event} />
    </article>
  );
}
