// What to write beside a line, out of all that the engine says it has done.

import type { Line } from "steep-lang/debug/slim";
import { formatNumber } from "../format.ts";
import { DEFINITION } from "../run/views.ts";

const RESULTS_PER_LINE = 3;

const squeeze = (text: string) => text.replace(/\s|….*/g, "").replaceAll("'", '"');

/** `code` is the text of the line. */
export function describeLine({ count, writes, operation }: Line, code: string): string {
  const assigned = writes.filter(({ isParameter }) => !isParameter);
  // A callback's parameters are noise beside the result of the operation that called it.
  const written = assigned.length > 0 || operation ? assigned : writes;
  const parts = written
    .filter(({ value }) => !DEFINITION.test(value.type))
    .map(({ name, value, count }) => ({ text: `${name} = ${value.text}`, count }));

  // What is assigned mostly is the operation's result, unless that changed its list.
  if (operation?.value && (operation.access === "change" || assigned.length === 0)) {
    const { op, value, count } = operation;
    if (op !== "literal" || !squeeze(code).includes(squeeze(value.text)))
      parts.push({ text: value.text, count });
  }
  // A value that is there to read in the code, on one line or over many, needs no repeating.
  const isLiteral = operation?.op === "literal" && /[[{(]\s*$/.test(code);
  const shown = parts
    .filter(
      ({ text, count }) =>
        count > 1 ||
        !(isLiteral || (text.includes(" = ") && squeeze(code).includes(squeeze(text)))),
    )
    .slice(-RESULTS_PER_LINE);
  const times = shown.at(-1)?.count ?? count;
  const text = shown.map((part) => part.text).join("  ·  ");
  if (times < 2) return text;
  return text ? `${text} (${formatNumber(times)} times)` : `${formatNumber(times)} times`;
}
