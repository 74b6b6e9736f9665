// The thing being edited: what a draft, a link, an example and an opened file all come down to.

export const LANGUAGES = {
  tea: { title: "Tea", extensions: [".tea"] },
  ghost: { title: "Ghost", extensions: [".gs", ".ghost"] },
} as const;

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as Language[];

export interface Script {
  name: string;
  language: Language;
  source: string;
  stdin: string;
}

/** The most that is read from a file or unpacked from a link. */
export const MAX_SCRIPT_BYTES = 1_000_000;

/** Picks a script's fields out of stored data, which may be anything. */
export function asScript(data: unknown): Script | undefined {
  const { name, language, source, stdin } = Object(data);
  const texts = [name, source, stdin].every((field) => typeof field === "string");
  return texts && LANGUAGE_NAMES.includes(language) ? { name, language, source, stdin } : undefined;
}

export function languageOfFile(file: string): Language | undefined {
  return LANGUAGE_NAMES.find((language) =>
    LANGUAGES[language].extensions.some((extension) => file.toLowerCase().endsWith(extension)),
  );
}

export function otherLanguage(language: Language): Language {
  return language === "tea" ? "ghost" : "tea";
}
