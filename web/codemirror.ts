// steep-lang/codemirror: Tea and Ghost in CodeMirror 6. docs/editors.md is its guide.
import { defaultHighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { completion, diagnostics, hover } from "./codemirror/assist.ts";
import { SYNTAX } from "./codemirror/syntax.ts";
import { typing } from "./codemirror/typing.ts";
import type { EditorOptions, EditorServices } from "./services-types.ts";
import type { Language } from "./types.ts";

export type { EditorOptions, EditorServices } from "./services-types.ts";

/** Highlighting and indentation alone, which need no engine. The theme chooses the colours. */
export function steepSyntax(language: Language): Extension {
  return [SYNTAX[language], syntaxHighlighting(defaultHighlightStyle, { fallback: true })];
}

/** Highlighting, indentation, completion, hover and diagnostics. `services` is usually an instance. */
export function steepSupport(services: EditorServices, options: EditorOptions = {}): Extension {
  return [
    steepSyntax(services.language),
    typing,
    SYNTAX[services.language].data.of({ autocomplete: completion(services) }),
    hover(services, options),
    diagnostics(services),
  ];
}
