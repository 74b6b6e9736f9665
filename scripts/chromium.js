// The browser for tests and benchmarks: the one that CHROMIUM names, else one on PATH, else
// Playwright's own.
import { existsSync } from "node:fs";
import { findProgram, log, run } from "./commands.js";

const executablePath =
  process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome");

// Imported late, because the set-up loads this file before any package is installed.
const playwright = () => import("playwright");

export async function ensureChromium() {
  if (executablePath || existsSync((await playwright()).chromium.executablePath())) return;
  log("No Chromium on PATH or in CHROMIUM: downloading Playwright's");
  run("npx", ["playwright", "install", "chromium"]);
}

/** @param {import("playwright").LaunchOptions} [options] */
export async function launchChromium(options) {
  return (await playwright()).chromium.launch({ executablePath, ...options });
}
