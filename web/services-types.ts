// What `lint`, `complete` and `describe` give. docs/editors.md is their guide.
import type { Span } from "./error.ts";
import type { Language } from "./types.ts";

export interface LintOptions {
  /** The name that each diagnostic carries. */
  file?: string;
}

export interface Diagnostic extends Span {
  /** A source with an error does not compile. One with only warnings does. */
  severity: "error" | "warning";
  message: string;
  /** What to write instead. Every warning has one. */
  hint?: string;
  /** Which warning it is. */
  rule?:
    | "undefined-name"
    | "grouping"
    | "date-format"
    | "host-global"
    | "dropped-result"
    | "if-value";
}

export interface Completion {
  name: string;
  kind:
    | "variable"
    | "constant"
    | "function"
    | "class"
    | "module"
    | "method"
    | "property"
    | "keyword";
  /** Of a variable or property, its class, if that is known. Of a module, the module's own name. */
  type?: string;
  /** Of a function or method, and of any built-in. */
  signature?: string;
  doc?: string;
  /** Of a built-in: the `owner` of its entry in steep-lang/reference. */
  owner?: string;
  /** Of a built-in: the `name` of that entry. An import may have given it another. */
  member?: string;
  /** Of a List member: how the other language says it. */
  counterpart?: string;
}

export interface Description extends Completion {
  /** Where the name is in the source. */
  start: number;
  end: number;
  /** Where the source gave it its value. Its `doc` is the comment above that line. */
  definition?: Pick<Span, "line" | "column" | "start">;
}

/** What steep-lang/codemirror needs. An instance is one; so is a stand-in for one in a worker. */
export interface EditorServices {
  readonly language: Language;
  lint(source: string): Diagnostic[] | Promise<Diagnostic[]>;
  complete(source: string, offset: number): Completion[] | Promise<Completion[]>;
  describe(
    source: string,
    offset: number,
  ): Description | undefined | Promise<Description | undefined>;
}

export interface EditorOptions {
  /** The address of a name's page in a manual, which its hover then links to. */
  link?(description: Description): string | undefined;
}
