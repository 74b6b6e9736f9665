// CodeMirror, tied to the workspace and the timeline in both directions.

import { autocompletion } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import { computed, type ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changesBetween } from "../difference.ts";
import type { Place, Problem } from "../run/protocol.ts";
import type { View } from "../run/views.ts";
import { diagnosis, inSync, isCurrent, lastRun, outdated, spanNow } from "../state/runs.ts";
import { cursor, view as moment, moveCursor } from "../state/timeline.ts";
import { edit, opening, script } from "../state/workspace.ts";
import { SUPPORT } from "./assist.ts";
import { type Extent, markLayers, markProblems, markResults, markStep } from "./marks.ts";
import { highlighting } from "./syntax.ts";

const NONE: Problem[] = [];

const syntax = new Compartment();
const searching = new Compartment();
const view = new EditorView();
let shownOpening: object | undefined;

function onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
  if (docChanged) edit({ source: state.doc.toString() });
  if (!docChanged && !selectionSet) return;
  const { head } = state.selection.main;
  moveCursor(state.doc.lineAt(head).number, head);
}

/** If the download fails, the browser's own search has the key. */
async function addSearch(): Promise<void> {
  const loaded = await import("./search.ts").catch(() => undefined);
  if (loaded) view.dispatch({ effects: searching.reconfigure(loaded.findAndReplace) });
}

const extensions = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  drawSelection(),
  EditorState.allowMultipleSelections.of(true),
  EditorView.lineWrapping,
  bracketMatching(),
  indentUnit.of("  "),
  autocompletion({ icons: false }),
  searching.of([]),
  EditorView.domEventHandlers({ focus: () => void addSearch() }),
  tooltips({ position: "fixed" }),
  placeholder("Write a script, and what it does appears beside it."),
  highlighting,
  markLayers,
  keymap.of([
    { key: "Mod-Enter", run: () => true }, // The page runs the script; no blank line is wanted.
    indentWithTab,
    ...defaultKeymap,
    ...historyKeymap,
    ...lintKeymap,
  ]),
  EditorView.contentAttributes.of({
    "aria-label": "Script",
    "aria-description": "Press Escape and then Tab to leave the editor.",
    tabindex: "0",
  }),
  EditorView.updateListener.of(onUpdate),
];

/** Scrolls the editor alone: on a phone, the page must stay with the controls being used. */
function bringIntoView(position: number): void {
  const { top, bottom } = view.lineBlockAt(position);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom + view.defaultLineHeight > scrollTop + clientHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 3;
  }
}

/** Puts the cursor at `place`, as when the user follows an error to its line. */
export function jumpTo({ start }: Place): void {
  const anchor = Math.min(start, view.state.doc.length);
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
  view.focus();
}

/** Takes in an edit from another tab. The cursor keeps its place, and Undo can take the edit back. */
function showText(text: string): void {
  const shown = view.state.doc.toString();
  if (text === shown) return;
  view.dispatch({ changes: changesBetween(shown, text), annotations: isolateHistory.of("full") });
}

/** A statement with a body, such as a loop, is marked by its first line. */
function firstLineOf({ start, end }: Extent): Extent {
  return { start, end: Math.min(end, view.state.doc.lineAt(start).to) };
}

function showMoment(shown: View | undefined): void {
  if (shown && inSync.value) view.dispatch(markResults(view.state, shown.lines));
  const locate = (span: View["span"]) =>
    span.file === lastRun.value?.file ? spanNow(span) : undefined;
  const whole = shown && locate(shown.span);
  const span = whole && shown.kind === "statement" ? firstLineOf(whole) : whole;
  // In a recursion, many frames wait at one call.
  const callers = new Map(shown?.frames.slice(0, -1).map(({ span }) => [span.start, locate(span)]));
  const calls = [...callers.values()].flatMap((call) => (call ? firstLineOf(call) : []));
  view.dispatch(markStep(view.state, span, calls));
  if (span && !cursor.value) bringIntoView(span.start);
}

function startAfresh(): void {
  const all = [extensions, syntax.of(SUPPORT[script.value.language])];
  view.setState(EditorState.create({ doc: script.value.source, extensions: all }));
  view.scrollDOM.scrollTo(0, 0);
  if (view.hasFocus) void addSearch();
}

/** Brings the view's text and language up to date. Marks must not be set before this. */
function showScript(): void {
  if (shownOpening !== opening.value) startAfresh();
  shownOpening = opening.value;
  showText(script.value.source);
  const wanted = SUPPORT[script.value.language];
  if (syntax.get(view.state) !== wanted) view.dispatch({ effects: syntax.reconfigure(wanted) });
}

/** Calls `update` whenever `state` changes, with the script already in the view. */
function follow<T>(state: ReadonlySignal<T>, update: (value: T) => void): () => void {
  return state.subscribe((value) => {
    showScript();
    update(value);
  });
}

/** Results are set only while their spans fit the text; in between they follow the edits. */
function followState(): (() => void)[] {
  const problems = computed(() => (isCurrent(diagnosis.value) ? diagnosis.value.problems : NONE));
  return [
    script.subscribe(showScript),
    opening.subscribe(showScript),
    follow(inSync, (fits) => fits && showMoment(moment.value)),
    follow(moment, showMoment),
    follow(problems, (found) => markProblems(view, found)),
  ];
}

export function Editor() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    host.current?.append(view.dom);
    const disposers = followState();
    return () => {
      for (const dispose of disposers) dispose();
    };
  }, []);
  return <div class={outdated.value ? "editor has-outdated-marks" : "editor"} ref={host} />;
}
