// What a run writes into the editor: results at the ends of lines, the chosen step, and errors.

import { type Diagnostic, forceLinting, linter } from "@codemirror/lint";
import {
  type ChangeDesc,
  type EditorState,
  type Line,
  MapMode,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Problem } from "../run/protocol.ts";
import type { Step } from "../run/trace.ts";
import { explain } from "../ui/problems.ts";

const RESULTS_PER_LINE = 3;

/** A line's result, tied to the last character of the last operation there. */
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

/** Whether a step's outcome would only repeat a literal that is there to read, on one line or many. */
function restates({ op, outcome, place }: Step, line: Line): boolean {
  const written = line.text.replaceAll(" ", "").includes(outcome.replace(/ |….*/g, ""));
  return op === "literal" && (written || place?.line !== line.number);
}

/** The last outcome of each operation on one line, from left to right. */
function describeLine(steps: Step[], line: Line): string {
  const sites = new Map<string, { step: Step; times: number }>();
  for (const step of steps) {
    const site = `${step.place?.start} ${step.place?.end} ${step.op}`;
    sites.set(site, { step, times: (sites.get(site)?.times ?? 0) + 1 });
  }
  // A line that changes or makes a list also reads and writes out others, which would be noise.
  const all = [...sites.values()];
  const calls = all.filter(({ step }) => step.op !== "literal");
  const main = calls.filter(({ step }) => step.op !== "[]");
  const shown = [main, calls, all.slice(-1)].find((group) => group.length > 0) ?? [];
  return shown
    .filter(({ step }) => step.effect !== "failed" && !restates(step, line))
    .slice(-RESULTS_PER_LINE)
    .map(({ step, times }) => (times > 1 ? `${step.outcome} (${times} times)` : step.outcome))
    .join("  ·  ");
}

export function markResults({ doc }: EditorState, steps: Step[]): TransactionSpec {
  const byLine = new Map<number, Step[]>();
  for (const step of steps) {
    if (!step.place) continue;
    const { number } = doc.lineAt(step.place.end);
    if (!byLine.has(number)) byLine.set(number, []);
    byLine.get(number)?.push(step);
  }
  const marks = [...byLine].flatMap(([number, onLine]) => {
    const text = describeLine(onLine, doc.line(number));
    return text ? { text, end: Math.max(...onLine.map(({ place }) => place?.end ?? 0)) } : [];
  });
  return { effects: setResults.of(marks) };
}

export function markStep(span: { start: number; end: number } | undefined): TransactionSpec {
  const mark = Decoration.mark({ class: "step-span" });
  return { effects: setStep.of(Decoration.set(span ? mark.range(span.start, span.end) : [])) };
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
