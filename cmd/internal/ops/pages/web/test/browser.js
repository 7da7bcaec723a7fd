import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const inFirefox = process.env.PAGES_BROWSER === "firefox";

/** Starts Chromium, or Firefox if PAGES_BROWSER says so. */
export function launch() {
  if (!inFirefox) return chromium.launch({ executablePath: program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]) });
  // This channel drives an ordinary Firefox. Playwright 1.66 sends it a command that Firefox ESR 153 lacks.
  const executablePath = program("FIREFOX", ["firefox-esr", "firefox"]);
  return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } });
}

/**
 * Gives the program that a variable names, or else the first of some on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
function program(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = process.env[variable] || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`no ${names[0]} is on PATH; install it, or name one in ${variable}`);
  return path;
}
