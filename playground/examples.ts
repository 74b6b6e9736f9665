// The gallery. Each file in examples/ starts with a comment of the form `// Title: what it shows`,
// and files that differ only in their extension tell the same story in the two languages.

import { type Language, languageOfFile, type Script } from "./script.ts";

export interface Example extends Script {
  file: string;
  summary: string;
}

export const EXAMPLES: Example[] = EXAMPLE_FILES.map(({ file, text }) => {
  const [, name, summary] = /^\/\/ (.+?): (.+)/.exec(text) ?? [];
  const language = languageOfFile(file);
  if (!name || !language) throw new Error(`${file} is not a well-formed example`);
  return { file, name, summary, language, source: text, stdin: "" };
});

export function examplesIn(language: Language): Example[] {
  return EXAMPLES.filter((example) => example.language === language);
}

/** The example of the same name in `language`, or else the first one there. */
export function translation(name: string, language: Language): Example {
  const examples = examplesIn(language);
  return examples.find((example) => example.name === name) ?? examples[0];
}
