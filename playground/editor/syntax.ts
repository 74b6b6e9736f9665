// Highlighting, brackets and indentation. The engine does the real parsing; this only has to tell
// tokens apart, so one tokenizer serves both languages.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { keywords } from "steep-lang/reference";
import type { Language } from "../script.ts";

interface Dialect {
  keywords: string[];
  constants: string[];
  lineComment: RegExp;
  commentsNest: boolean;
  number: RegExp;
  quote: RegExp;
  /** The quotes within which `${` starts an expression. */
  interpolating: string[];
  /** Whether a string in single quotes may run over several lines. */
  stringsSpanLines: boolean;
}

export const DIALECTS: Record<Language, Dialect> = {
  tea: {
    keywords: keywords.tea,
    constants: ["true", "false", "nil"],
    lineComment: /^(\/\/|#!).*/,
    commentsNest: true,
    number: /^(0[xbo][\da-f_]+|\d[\d_]*(\.\d[\d_]*)?(e[+-]?\d+)?)/i,
    quote: /^("""|'''|```|["'`])/,
    interpolating: ['"', "'", "`"],
    stringsSpanLines: false,
  },
  ghost: {
    keywords: keywords.ghost,
    constants: ["true", "false", "null"],
    lineComment: /^(\/\/|#).*/,
    commentsNest: false,
    number: /^\d+(\.\d+)?(e-?\d+)?/,
    quote: /^["'`]/,
    interpolating: ["`"],
    stringsSpanLines: true,
  },
};

/** Something opened and not yet closed. Frames never change, so states can share them. */
interface Frame {
  kind: "bracket" | "interpolation" | "string" | "comment";
  closer: string;
  /** The indentation of the line that opened it. */
  indent: number;
  outer?: Frame;
}

interface State {
  open?: Frame;
  afterDot: boolean;
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

function enter(stream: StringStream, state: State, kind: Frame["kind"], closer: string): void {
  state.open = { kind, closer, indent: stream.indentation(), outer: state.open };
}

function readComment(stream: StringStream, state: State, dialect: Dialect): string {
  if (stream.match("*/")) state.open = state.open?.outer;
  else if (dialect.commentsNest && stream.match("/*")) enter(stream, state, "comment", "*/");
  else stream.match(/^.[^*/]*/s);
  return "comment";
}

function readString(stream: StringStream, state: State, dialect: Dialect, frame: Frame): string {
  if (dialect.interpolating.includes(frame.closer) && stream.match("${")) {
    enter(stream, state, "interpolation", "}");
    return "operator";
  }
  const raw = frame.closer.length === 3;
  if (stream.match(frame.closer)) state.open = frame.outer;
  else if (raw || !stream.match(/^\\./)) stream.match(/^.[^"'`\\$]*/s);
  return "string";
}

function readCode(stream: StringStream, state: State, dialect: Dialect): string | null {
  if (stream.eatSpace()) return null;
  const { afterDot, open } = state;
  state.afterDot = false;

  if (stream.match(dialect.lineComment)) return "comment";
  if (stream.match("/*")) {
    enter(stream, state, "comment", "*/");
    return "comment";
  }
  if (stream.match(dialect.quote)) {
    enter(stream, state, "string", stream.current());
    return "string";
  }
  if (stream.match(dialect.number)) return "number";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
    if (afterDot) return "propertyName";
    if (dialect.constants.includes(stream.current())) return "atom";
    if (dialect.keywords.includes(stream.current())) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : "variableName";
  }
  if (stream.match(/^(\.\.[.=]?|[-+*/%&|^~<>=!?])/)) return "operator";

  const character = stream.next() ?? "";
  if (character in CLOSERS) enter(stream, state, "bracket", CLOSERS[character]);
  if (character === open?.closer) {
    state.open = open.outer;
    if (open.kind === "interpolation") return "operator";
  }
  state.afterDot = character === ".";
  return "punctuation";
}

function define(dialect: Dialect): StreamLanguage<State> {
  return StreamLanguage.define<State>({
    startState: () => ({ afterDot: false }),
    token(stream, state) {
      const unterminated = state.open?.kind === "string" && state.open.closer.length === 1;
      if (stream.sol() && unterminated && !dialect.stringsSpanLines) state.open = state.open?.outer;
      if (state.open?.kind === "comment") return readComment(stream, state, dialect);
      if (state.open?.kind === "string") return readString(stream, state, dialect, state.open);
      return readCode(stream, state, dialect);
    },
    indent({ open }, textAfter, { unit }) {
      if (!open) return 0;
      // Inside a string, indentation would become part of its value.
      if (open.kind !== "bracket") return 0;
      return textAfter.startsWith(open.closer) ? open.indent : open.indent + unit;
    },
    languageData: {
      commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    },
  });
}

export const SYNTAX = { tea: define(DIALECTS.tea), ghost: define(DIALECTS.ghost) };

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "code-keyword" },
    { tag: [tags.number, tags.atom], class: "code-number" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.comment, class: "code-comment" },
    { tag: [tags.propertyName, tags.function(tags.variableName)], class: "code-member" },
  ]),
);
