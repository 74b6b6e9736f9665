// steep-lang/reference: every built-in, for editors. It is apart so that others need not load it.
import members from "./members.json";
import type { Language, Member } from "./types.ts";

/** Each language's globals, types and modules. */
export const reference: Record<Language, Member[]> = members as Record<Language, Member[]>;
