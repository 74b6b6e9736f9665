// What to call a list operation, and what to say about it.

import { reference } from "steep-lang/reference";
import type { ListEvent, Preview } from "steep-lang/slim";
import type { Step } from "../run/trace.ts";
import type { Language } from "../script.ts";
import { listNames, nameOfList } from "../state/timeline.ts";

interface Explanation {
  doc: string;
  counterpart?: string;
}

const arithmetic = (op: string): Explanation => ({
  doc: `Applies ${op} element by element, stretching a number or a shorter shape to fit.`,
  counterpart: `map((x) => x ${op} n)`,
});

const IN_BOTH: Record<string, Explanation> = {
  literal: { doc: "Makes a new list of the values written.", counterpart: "[a, b]" },
  "==": { doc: "Whether two lists have equal contents, to any depth.", counterpart: "a == b" },
  "!=": { doc: "Whether two lists differ in their contents, at any depth.", counterpart: "a != b" },
};

/** Operations that are written as syntax, and so have no row in a method table. */
const SYNTAX: Record<Language, Record<string, Explanation>> = {
  tea: {
    ...IN_BOTH,
    in: { doc: "Whether an element of the list equals the value.", counterpart: "contains(value)" },
    "[]": {
      doc: "Reads one element, counting from the end if the index is negative. A range copies a slice.",
      counterpart: "xs[i] or slice(start, end)",
    },
    "[]=": {
      doc: "Replaces one element. The index must be in range.",
      counterpart: "xs[i] = value",
    },
    "+": { doc: "Joins two lists end to end, as a new list.", counterpart: "concat(other)" },
  },
  ghost: {
    ...IN_BOTH,
    "[]": {
      doc: "Reads one element, or gives null if the index is out of range.",
      counterpart: "xs[i]",
    },
    "[]=": {
      doc: "Replaces one element. Past the end, the list grows and any gap holds null.",
      counterpart: "xs[i] = value",
    },
    "..": {
      doc: "Makes a list of the whole numbers between two ends, both included.",
      counterpart: "[...a..=b]",
    },
    ...Object.fromEntries([..."+-*/%"].map((op) => [op, arithmetic(op)])),
  },
};

export function explainOperation(op: string, language: Language): Explanation | undefined {
  const member = reference[language].find(({ owner, name }) => owner === "List" && name === op);
  return member ?? SYNTAX[language][op];
}

/** A longer list without a name goes by its tag, or it would crowd out the operation. */
const LONGEST_SPELLED = 24;

function spellValue({ type, text, id }: Preview): string {
  if (type === "function") return "function";
  if (type !== "list" || id === undefined) return text;
  return listNames.value.has(id) || text.length > LONGEST_SPELLED ? nameOfList(id) : text;
}

/** Tea's slice arrives as a range, such as `1..inf..1` for `1:`. */
function spellIndex(index: Preview): string {
  const [start, end, step] = index.text.split("..");
  if (index.type !== "range" || end.startsWith("=")) return spellValue(index);
  return `${start}:${end.endsWith("inf") ? "" : end}${step === "1" ? "" : `:${step}`}`;
}

/** The step written out as code, with its arguments' values in place of their expressions. */
export function spell({ op, args, before, result }: ListEvent): string {
  const texts = args.map(spellValue);
  const receiver = before ? spellValue(before) : "List";
  if (op === "literal") return result?.text ?? "[]";
  if (op === "[]") return `${receiver}[${spellIndex(args[0])}]`;
  if (op === "[]=") return `${receiver}[${texts[0]}] = ${texts[1]}`;
  if (/^\w/.test(op) && op !== "in") return `${receiver}.${op}(${texts.join(", ")})`;
  return before ? `${receiver} ${op} ${texts[0]}` : (result?.text ?? op);
}

export const EFFECTS: Record<Step["effect"], string> = {
  changed: "Changed in place",
  made: "Made a new list",
  read: "Only read",
  failed: "Failed",
};
