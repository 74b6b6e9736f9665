import { preference } from "../keep/preferences.ts";

/** A value for the CSS `color-scheme`: "light", "dark", or empty to follow the system. */
const scheme = preference<string>("color scheme", "");

/** Switches to the opposite of the system's scheme, or back to following it. */
export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const opposite = system === "dark" ? "light" : "dark";
  scheme.value = scheme.value === opposite ? "" : opposite;
}

export function startTheme(): void {
  scheme.subscribe((value) => {
    document.documentElement.style.colorScheme = value;
  });
}
