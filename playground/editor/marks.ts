// What a run writes into the editor: results at the ends of lines, the chosen step, and errors.

import { setDiagnostics } from "@codemirror/lint";
import {
  type EditorState,
  type Line,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Place, Problem } from "../run/protocol.ts";
import type { Step } from "../run/trace.ts";
import { explain } from "../ui/problems.ts";

const RESULTS_PER_LINE = 3;

/** Decorations that follow edits until they are replaced. */
function layer() {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return {
    field,
    set: (marks: DecorationSet): TransactionSpec => ({ effects: replace.of(marks) }),
  };
}

const results = layer();
const chosenStep = layer();

export const markLayers = [results.field, chosenStep.field];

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
    const line = doc.line(number);
    const result = describeLine(onLine, line);
    return result
      ? Decoration.line({ attributes: { "data-result": result } }).range(line.from)
      : [];
  });
  return results.set(Decoration.set(marks, true));
}

export function markStep(place: Place | undefined): TransactionSpec {
  const mark = Decoration.mark({ class: "step-span" });
  const visible = place && place.end > place.start;
  return chosenStep.set(Decoration.set(visible ? mark.range(place.start, place.end) : []));
}

export function markProblems(state: EditorState, problems: Problem[]): TransactionSpec {
  const diagnostics = problems.flatMap((problem) => {
    if (!problem.place || problem.kind === "exit") return [];
    return {
      from: Math.min(problem.place.start, state.doc.length),
      to: Math.min(problem.place.end, state.doc.length),
      severity: "error" as const,
      message: [explain(problem), problem.hint].filter(Boolean).join("\n"),
    };
  });
  return setDiagnostics(state, diagnostics);
}
