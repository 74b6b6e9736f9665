// Names the items of the lists that wasm/reports/services.c makes, and adds the docs of built-ins, which
// are not in the wasm.
import { checkCount, checkType } from "./checks.ts";
import { misuse, type Span } from "./error.ts";
import { MEMBERS_JSON } from "./generated/members-text.ts";
import type { Completion, Description, Diagnostic } from "./services-types.ts";
import type { Language, Member } from "./types.ts";

type SpanItems = [file: string, line: number, column: number, start: number, end: number];

export type ProblemItems = [
  span: SpanItems,
  message: string,
  hint: string | null,
  rule: Diagnostic["rule"] | null,
];

/** As in core/services/names.h. */
export type NameItems = [
  name: string,
  kind: Completion["kind"],
  owner: string | null,
  row: string | null,
  detail: string | null,
];

export type DescriptionItems = [name: NameItems, span: SpanItems, definition: SpanItems | null];

type MemberItems = [
  owner: string,
  name: string,
  kind: Member["kind"],
  signature: string,
  doc: string,
  counterpart?: string,
];

function toMember([owner, name, kind, signature, doc, counterpart]: MemberItems): Member {
  return { owner, name, kind, signature, doc, ...(counterpart && { counterpart }) };
}

const rows: Partial<Record<Language, Map<string, Member>>> = {};

function findRow(language: Language, owner: string, name: string): Member | undefined {
  rows[language] ??= new Map(
    (JSON.parse(MEMBERS_JSON)[language] as MemberItems[])
      .map(toMember)
      .map((row) => [`${row.owner}.${row.name}`, row]),
  );
  return rows[language].get(`${owner}.${name}`);
}

const toSpan = ([file, line, column, start, end]: SpanItems): Span => ({
  file,
  line,
  column,
  start,
  end,
});

/** The text on each side of `offset`. */
export function splitAt(source: string, offset: number): string[] {
  checkType(source, "string", "source");
  if (!Number.isInteger(checkCount(offset, "offset")) || offset > source.length) {
    misuse("`offset` must be a place in the source");
  }
  // Each half of a surrogate pair would cross as a character of its own, three bytes long.
  const at = (source.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
  return [source.slice(0, at), source.slice(at)];
}

export function toDiagnostic([span, message, hint, rule]: ProblemItems): Diagnostic {
  const severity = rule ? "warning" : "error";
  return { severity, message, ...toSpan(span), ...(hint && { hint }), ...(rule && { rule }) };
}

export function toCompletion(language: Language, items: NameItems): Completion {
  const [name, kind, owner, member, detail] = items;
  const row = owner !== null && member !== null && findRow(language, owner, member);
  if (row) return { ...row, name, member };
  if (!detail) return { name, kind };
  return detail.startsWith("(") ? { name, kind, signature: detail } : { name, kind, type: detail };
}

/** The `//` lines directly above the line that `start` is on. */
function commentAbove(source: string, start: number): string {
  const above = source.slice(0, start).split(/\r\n?|\n/);
  above.pop();
  const first = above.findLastIndex((line) => !/^\s*\/\//.test(line)) + 1;
  return above
    .slice(first)
    .map((line) => line.replace(/^\s*\/+/, "").trim())
    .join(" ");
}

export function toDescription(
  language: Language,
  source: string,
  [name, span, place]: DescriptionItems,
): Description {
  const { start, end } = toSpan(span);
  const description: Description = { ...toCompletion(language, name), start, end };
  if (!place) return description;
  const [, line, column, offset] = place;
  description.definition = { line, column, start: offset };
  const comment = commentAbove(source, offset);
  if (comment) description.doc ??= comment;
  return description;
}
