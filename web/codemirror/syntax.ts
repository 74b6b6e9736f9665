// Highlighting, brackets and indentation. The engine does the real parsing; this only has to tell
// tokens apart, so one tokenizer serves both languages.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import keywords from "../generated/keywords.json";
import type { Language } from "../types.ts";
import dialects from "./dialects.json";

/** How a language's tokens are written. The TextMate grammars are made from the same data. */
function readDialect(language: Language) {
  const { lineComment, number, rawQuotes, ...rest } = dialects[language];
  const anchored = (pattern: string) => new RegExp(`^(?:${pattern})`);
  return {
    ...rest,
    keywords: keywords[language],
    lineComment: anchored(lineComment),
    number: anchored(number),
    quote: anchored([...rawQuotes, "[\"'`]"].join("|")),
  };
}

type Dialect = ReturnType<typeof readDialect>;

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

function define(name: Language): StreamLanguage<State> {
  const dialect = readDialect(name);
  return StreamLanguage.define<State>({
    name,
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

export const SYNTAX: Record<Language, StreamLanguage<unknown>> = {
  tea: define("tea"),
  ghost: define("ghost"),
};
