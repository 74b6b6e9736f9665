// What keys do while a program is typed. The rule is that typing a program gives that program, so
// the editor closes no brackets, takes no completion unasked, and only offers its indentation.

import {
  acceptCompletion,
  autocompletion,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { getIndentation, indentString } from "@codemirror/language";
import { EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";

const offerIndentation = StateEffect.define();

/** Whether the cursor is just after indentation that Enter made, and nothing has happened since. */
const isOffering = StateField.define<boolean>({
  create: () => false,
  update: (was, { effects, docChanged, selection }) =>
    effects.some((effect) => effect.is(offerIndentation)) || (was && !docChanged && !selection),
});

const breakLine: Command = (view) =>
  insertNewlineAndIndent({
    state: view.state,
    dispatch: (transaction) => view.dispatch(transaction, { effects: offerIndentation.of(null) }),
  });

/** A space replaces the offered indentation with the user's own; a closing bracket takes it back. */
const answerOffer = EditorState.transactionFilter.of((transaction) => {
  const { startState, newDoc, newSelection } = transaction;
  const isAnswer = startState.field(isOffering) && transaction.isUserEvent("input.type");
  if (!isAnswer || newSelection.ranges.length > 1) return transaction;

  const { head } = startState.selection.main;
  const { from } = startState.doc.lineAt(head);
  const typed = newDoc.sliceString(head, head + 1);
  if (!/[ \t)\]}]/.test(typed)) return transaction;
  const columns = typed.trim() ? getIndentation(transaction.state, from) : 0;
  const changes = { from, to: head, insert: indentString(startState, columns ?? 0) };
  return [transaction, { changes, sequential: true }];
});

/** Takes the chosen completion, or else the first. */
const takeCompletion: Command = (view) => {
  if (currentCompletions(view.state).length === 0) return false;
  view.dispatch({ effects: setSelectedCompletion(selectedCompletionIndex(view.state) ?? 0) });
  return acceptCompletion(view);
};

export const typing: Extension = [
  isOffering,
  answerOffer,
  // With nothing chosen at first, Enter passes the list by, and so needs no delay to guard it.
  autocompletion({ selectOnOpen: false, interactionDelay: 0 }),
  Prec.high(
    keymap.of([
      { key: "Enter", run: breakLine, shift: breakLine },
      { key: "Tab", run: takeCompletion },
    ]),
  ),
];
