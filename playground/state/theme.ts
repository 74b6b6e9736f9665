// The colour scheme. This is loaded before the first paint, so it uses nothing but storage.

import { readRecord, writeRecord } from "../keep/storage.ts";

/** Holds a value for the CSS `color-scheme`: "light", "dark", or empty to follow the system. */
const KEY = "preference:color scheme";

const { style } = document.documentElement;

/** Switches to the opposite of the system's scheme, or back to following it. */
export function toggleTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  writeRecord(KEY, { value: style.colorScheme });
}

export function startTheme(): void {
  style.colorScheme = String(readRecord(KEY).value ?? "");
}
