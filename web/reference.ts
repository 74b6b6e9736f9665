// steep-lang/reference: what the built-ins and opcodes do, for editors.
// It is apart so that others need not load it.
import members from "./members.json";
import meanings from "./opcodes.json";
import type { Language, Member } from "./types.ts";

/** Each language's globals, types and modules. */
export const reference: Record<Language, Member[]> = members as Record<Language, Member[]>;

/** What each `op` of a listing does. */
export const opcodes: Record<string, string> = meanings;
