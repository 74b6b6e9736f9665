// What a run writes into the editor: results at the ends of lines, the chosen step, and errors.

import { type Diagnostic, forceLinting, linter } from "@codemirror/lint";
import {
  type ChangeDesc,
  type EditorState,
  MapMode,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Line } from "steep-lang/debug/slim";
import type { Problem } from "../run/protocol.ts";
import { explain } from "../ui/problems.ts";
import { describeLine } from "./results.ts";

/** A line's result, tied to the last character of its code. */
interface Result {
  end: number;
  text: string;
}

const setResults = StateEffect.define<Result[]>();
const setProblems = StateEffect.define<Diagnostic[]>();
const setStep = StateEffect.define<DecorationSet>();

/** A result goes wherever its code goes, and is deleted with it. */
function followEdits(results: Result[], changes: ChangeDesc): Result[] {
  if (changes.empty) return results;
  return results.flatMap(({ end, text }) => {
    const moved = changes.mapPos(end, -1, MapMode.TrackBefore);
    return moved === null ? [] : { end: moved, text };
  });
}

const results = StateField.define<Result[]>({
  create: () => [],
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setResults))?.value ?? followEdits(marks, changes),
});

const resultLines = EditorView.decorations.compute([results], (state) => {
  const lines = state.field(results).map(({ end, text }) => {
    const { from } = state.doc.lineAt(end);
    return Decoration.line({ attributes: { "data-result": text } }).range(from);
  });
  return Decoration.set(lines, true);
});

const chosenStep = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setStep))?.value ?? marks.map(changes),
  provide: (self) => EditorView.decorations.from(self),
});

const runProblems = StateField.define<Diagnostic[]>({
  create: () => [],
  update: (found, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setProblems))?.value ?? (docChanged ? [] : found),
  provide: (self) =>
    linter(({ state }) => state.field(self), {
      delay: 0,
      needsRefresh: ({ startState, state }) => startState.field(self) !== state.field(self),
    }),
});

export const markLayers = [runProblems, results, resultLines, chosenStep];

export function markResults({ doc }: EditorState, lines: Line[]): TransactionSpec {
  const marks = lines.flatMap((line) => {
    const { from, text: code } = doc.line(Math.min(line.line, doc.lines));
    const text = describeLine(line, code);
    return text ? { text, end: from + code.trimEnd().length } : [];
  });
  return { effects: setResults.of(marks) };
}

export interface Extent {
  start: number;
  end: number;
}

/** Marks the code of the moment and its line, and more faintly the calls that it is inside. */
export function markStep(
  { doc }: EditorState,
  span: Extent | undefined,
  calls: Extent[],
): TransactionSpec {
  const marks = calls.map(({ start, end }) =>
    Decoration.mark({ class: "call-span" }).range(start, end),
  );
  if (span) {
    marks.push(
      Decoration.line({ class: "step-line" }).range(doc.lineAt(span.start).from),
      Decoration.mark({ class: "step-span" }).range(span.start, span.end),
    );
  }
  return { effects: setStep.of(Decoration.set(marks, true)) };
}

/** The editor finds syntax errors itself. These are the problems that only a run finds. */
export function markProblems(view: EditorView, problems: Problem[]): void {
  const { length } = view.state.doc;
  const diagnostics = problems.flatMap((problem) => {
    if (!problem.place || problem.kind === "exit" || problem.kind === "syntax") return [];
    return {
      from: Math.min(problem.place.start, length),
      to: Math.min(problem.place.end, length),
      severity: "error" as const,
      message: [explain(problem), problem.hint].filter(Boolean).join("\n"),
    };
  });
  if (diagnostics.length === 0 && view.state.field(runProblems).length === 0) return;
  view.dispatch({ effects: setProblems.of(diagnostics) });
  if (diagnostics.length > 0) forceLinting(view);
}
