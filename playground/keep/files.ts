// Scripts to and from the user's disk.

import { count } from "../format.ts";
import { LANGUAGES, languageOfFile, MAX_SCRIPT_BYTES, type Script } from "../script.ts";

export const EXTENSIONS = Object.values(LANGUAGES).flatMap(({ extensions }) => extensions);

/** Rejects with a message for the user. */
export async function readScriptFile(file: File): Promise<Script> {
  const refusal = (reason: string) => new Error(`${file.name} was not opened: ${reason}.`);
  const language = languageOfFile(file.name);
  if (!language) throw refusal(`its name must end in one of ${EXTENSIONS.join(", ")}`);
  if (file.size > MAX_SCRIPT_BYTES) throw refusal(`it is over ${count(MAX_SCRIPT_BYTES, "byte")}`);

  const bytes = await file.arrayBuffer();
  try {
    const source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { name: file.name.replace(/\.\w+$/, ""), language, source, stdin: "" };
  } catch {
    throw refusal("it is not UTF-8 text. If it is UTF-16 or another encoding, save it as UTF-8");
  }
}

export function downloadScript({ name, language, source }: Script): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([source]));
  link.download = (name.trim() || "script") + LANGUAGES[language].extensions[0];
  link.click();
  URL.revokeObjectURL(link.href);
}
