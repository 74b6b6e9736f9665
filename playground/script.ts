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
  /** Every line ends in LF, as in the editor, so that the engine's spans count in its text. */
  source: string;
  stdin: string;
  origin?: Origin;
}

/** What it takes to give an opened file back as it was. */
export interface Origin {
  file: string;
  byteOrderMark: boolean;
  /** One for each line if they differ; otherwise just the first. */
  lineEnds: string[];
}

export const LINE_END = /\r\n?|\n/g;

/** The most that is read from a file or unpacked from a link. */
export const MAX_SCRIPT_BYTES = 1_000_000;

/** Picks a script's fields out of stored data, which may be anything. */
export function asScript(data: unknown): Script | undefined {
  const { name, language, source, stdin } = Object(data);
  const texts = [name, source, stdin].every((field) => typeof field === "string");
  if (!texts || !LANGUAGE_NAMES.includes(language)) return undefined;
  return { name, language, source: source.replace(LINE_END, "\n"), stdin };
}

export function runsAlike(a: Script, b: Script): boolean {
  return a.source === b.source && a.language === b.language && a.stdin === b.stdin;
}

export function isSameScript(a: Script, b: Script): boolean {
  const haveOneOrigin = JSON.stringify(a.origin) === JSON.stringify(b.origin);
  return runsAlike(a, b) && a.name === b.name && haveOneOrigin;
}

export function titleOf({ name }: Script): string {
  return name.trim() || "Untitled";
}

export function languageOfFile(file: string): Language | undefined {
  return LANGUAGE_NAMES.find((language) =>
    LANGUAGES[language].extensions.some((extension) => file.toLowerCase().endsWith(extension)),
  );
}

export function otherLanguage(language: Language): Language {
  return language === "tea" ? "ghost" : "tea";
}
