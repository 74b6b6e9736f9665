// What to write beside a line, out of all that the engine says it has done.

import type { Line } from "steep-lang/debug/slim";
import { formatNumber } from "../format.ts";
import { DEFINITION } from "../run/views.ts";

const RESULTS_PER_LINE = 3;

/** The name in a line that begins by assigning to it. */
const ASSIGNMENT = /^\s*(?:\w+\s+)?([\p{L}\d_.]+)\s*=(?![=>])/u;

/** The variables of a loop that begins on a line. */
const LOOP_VARIABLES = /\bfor\b(.*?)\bin\b/;

const squeeze = (text: string) => text.replace(/\s|….*/g, "").replaceAll("'", '"');

/** `code` is the text of the line. */
export function describeLine({ count, writes, operation }: Line, code: string): string {
  const values = writes.filter(({ value }) => !DEFINITION.test(value.type));
  const assigned = values.filter(({ isParameter }) => !isParameter);
  // A callback's parameters are noise beside the result of the operation that called it.
  const written = assigned.length > 0 || operation ? assigned : values;

  // A value that is there to read in the code, on this line or from it on, needs no repeating.
  const opensLiteral = /=\s*[[{]\s*$/.test(code);
  const isInCode = (text: string) => squeeze(code).includes(squeeze(text));
  const parts = written
    .filter(({ name, value }) => !opensLiteral && !isInCode(`${name} = ${value.text}`))
    .map(({ name, value, count }) => {
      const isEvident = written.length === 1 && ASSIGNMENT.exec(code)?.[1] === name;
      return { text: isEvident ? value.text : `${name} = ${value.text}`, count };
    });
  // What is assigned mostly is the operation's result, unless that changed its list, or the
  // variable only counts a loop around it.
  const looped = LOOP_VARIABLES.exec(code)?.[1].split(/[\s,()]+/);
  const isAssigned = assigned.some(
    ({ name, count }) => !looped?.includes(name) || count > (operation?.count ?? 0),
  );
  if (operation?.value && (operation.access === "change" || !isAssigned)) {
    const { op, value, count } = operation;
    const isRepeated = parts.some(({ text }) => text === value.text);
    if (!isRepeated && (op !== "literal" || !isInCode(value.text)))
      parts.push({ text: value.text, count });
  }

  const shown = parts.slice(-RESULTS_PER_LINE);
  const times = shown.at(-1)?.count ?? count;
  const text = shown.map((part) => part.text).join("  ·  ");
  if (times < 2) return text;
  return text ? `${text} (${formatNumber(times)} times)` : `${formatNumber(times)} times`;
}
