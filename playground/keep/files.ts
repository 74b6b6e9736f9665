// Scripts to and from the user's disk. A file that is not edited comes back byte for byte.

import { count } from "../format.ts";
import {
  LANGUAGES,
  LINE_END,
  languageOfFile,
  MAX_SCRIPT_BYTES,
  type Origin,
  type Script,
} from "../script.ts";

export const EXTENSIONS = Object.values(LANGUAGES).flatMap(({ extensions }) => extensions);

const BYTE_ORDER_MARK = "\ufeff";

const stemOf = (file: string) => (languageOfFile(file) ? file.replace(/\.\w+$/, "") : file);

/** Picks an origin out of stored data, which may be anything. */
export function asOrigin(data: unknown): Origin | undefined {
  const { file, byteOrderMark, lineEnds } = Object(data);
  if (typeof file !== "string" || !Array.isArray(lineEnds)) return undefined;
  return { file, byteOrderMark: byteOrderMark === true, lineEnds };
}

function takeApart(file: string, text: string): { source: string; origin: Origin } {
  const byteOrderMark = text.startsWith(BYTE_ORDER_MARK);
  const ends = text.match(LINE_END) ?? [];
  const lineEnds = new Set(ends).size > 1 ? ends : ends.slice(0, 1);
  const source = text.slice(byteOrderMark ? 1 : 0).replace(LINE_END, "\n");
  return { source, origin: { file, byteOrderMark, lineEnds } };
}

function putTogether({ source, origin }: Script): string {
  if (!origin) return source;
  const { byteOrderMark, lineEnds } = origin;
  // Mixed line ends can be told apart only for as long as the lines are as many as they were.
  const areAllKnown = source.split("\n").length === lineEnds.length + 1;
  let line = 0;
  const text = source.replaceAll("\n", () => lineEnds[areAllKnown ? line++ : 0] ?? "\n");
  return byteOrderMark ? BYTE_ORDER_MARK + text : text;
}

function fileNameOf({ name, language, origin }: Script): string {
  const file = origin && languageOfFile(origin.file) === language ? origin.file : undefined;
  if (file && stemOf(file) === name) return file;
  const typed = name.trim();
  if (languageOfFile(typed) === language) return typed;
  const extension = file?.slice(stemOf(file).length) ?? LANGUAGES[language].extensions[0];
  return (stemOf(typed) || "script") + extension;
}

/** Rejects with a message for the user. */
export async function readScriptFile(file: File): Promise<Script> {
  const refusal = (reason: string) => new Error(`${file.name} was not opened: ${reason}.`);
  const language = languageOfFile(file.name);
  if (!language) throw refusal(`its name must end in one of ${EXTENSIONS.join(", ")}`);
  if (file.size > MAX_SCRIPT_BYTES) throw refusal(`it is over ${count(MAX_SCRIPT_BYTES, "byte")}`);

  const bytes = await file.arrayBuffer();
  try {
    // `ignoreBOM` leaves the mark in the text.
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return { name: stemOf(file.name), language, stdin: "", ...takeApart(file.name, text) };
  } catch {
    throw refusal("it is not UTF-8 text. If it is UTF-16 or another encoding, save it as UTF-8");
  }
}

export function downloadScript(script: Script): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([putTogether(script)]));
  link.download = fileNameOf(script);
  link.click();
  URL.revokeObjectURL(link.href);
}
