import { signal } from "@preact/signals";

/** Something that the user must hear of, shown under the toolbar until dismissed. */
export const notice = signal<string>();
