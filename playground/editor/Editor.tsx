// CodeMirror, tied to the workspace and the timeline in both directions.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  type ViewUpdate,
} from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../run/protocol.ts";
import { diagnosis, inSync } from "../state/runs.ts";
import { allSteps, chosen, cursor, moveCursor } from "../state/timeline.ts";
import { edit, opening, script } from "../state/workspace.ts";
import { complete, hoverDocs } from "./assist.ts";
import { markLayers, markProblems, markResults, markStep } from "./marks.ts";
import { highlighting, SYNTAX } from "./syntax.ts";

const syntax = new Compartment();
const language = computed(() => script.value.language);
const view = new EditorView();

function onUpdate({ docChanged, selectionSet, state }: ViewUpdate): void {
  if (docChanged) edit({ source: state.doc.toString() });
  if (!docChanged && !selectionSet) return;
  const { head } = state.selection.main;
  moveCursor(state.doc.lineAt(head).number, head);
}

const extensions = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  indentUnit.of("  "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ override: [complete], icons: false }),
  search({ top: true }),
  tooltips({ position: "fixed" }),
  placeholder("Write a script, and its list operations appear beside it."),
  highlighting,
  hoverDocs,
  markLayers,
  keymap.of([
    { key: "Mod-Enter", run: () => true }, // The page runs the script; no blank line is wanted.
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
    indentWithTab,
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

/** Marks are set only while their spans fit the text; in between they follow the edits. */
function followState(): (() => void)[] {
  return [
    opening.subscribe(() => {
      const all = [extensions, syntax.of(SYNTAX[language.value])];
      view.setState(EditorState.create({ doc: script.value.source, extensions: all }));
      view.scrollDOM.scrollTo(0, 0);
    }),
    language.subscribe((name) => view.dispatch({ effects: syntax.reconfigure(SYNTAX[name]) })),
    effect(() => {
      if (inSync.value) view.dispatch(markResults(view.state, allSteps.value));
    }),
    effect(() => {
      if (!inSync.value) return;
      const place = chosen.value?.place;
      view.dispatch(markStep(place));
      if (place && !cursor.peek()) bringIntoView(place.start);
    }),
    diagnosis.subscribe(({ source, problems }) => {
      if (source === script.value.source) view.dispatch(markProblems(view.state, problems));
    }),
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
  return <div class="editor" ref={host} />;
}
