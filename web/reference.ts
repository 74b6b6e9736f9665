// steep-lang/reference: what the built-ins and opcodes do, for editors.
// It is apart so that others need not load it.
import words from "./generated/keywords.json";
import members from "./generated/members.json";
import meanings from "./generated/opcodes.json";
import type { Language, Member } from "./types.ts";

/** Each language's globals, types and modules. */
export const reference: Record<Language, Member[]> = members as Record<Language, Member[]>;

/** Each language's reserved words, constants such as `true` included. */
export const keywords: Record<Language, string[]> = words;

/** What each `op` of a listing does. */
export const opcodes: Record<string, string> = meanings;
