// What to say about a list operation.

import type { Access } from "steep-lang/debug/slim";
import type { Language } from "../script.ts";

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
    "not in": {
      doc: "Whether no element of the list equals the value.",
      counterpart: "!xs.contains(value)",
    },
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
  const ownedBy = (wanted: string) =>
    LIST_MEMBERS[language].find(({ owner, name }) => owner === wanted && name === op);
  return ownedBy("List") ?? SYNTAX[language][op] ?? ownedBy("steep:lists");
}

export const ACCESSES: Record<Access, string> = {
  change: "Changed in place",
  make: "Made a new list",
  read: "Only read",
};
