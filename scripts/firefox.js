// Firefox for the checks in .ci/run: the one that FIREFOX names, else one on PATH. Playwright drives
// only its own patched build, so this one is driven by Puppeteer, over WebDriver BiDi.
import puppeteer from "puppeteer-core";
import { findProgram, stop } from "./commands.js";

/** Gives a Puppeteer browser. */
export function launchFirefox() {
  const executablePath = process.env.FIREFOX || findProgram("firefox-esr", "firefox");
  if (!executablePath) stop("no Firefox on PATH or in FIREFOX; Debian's package is firefox-esr");
  return puppeteer.launch({ browser: "firefox", executablePath });
}
