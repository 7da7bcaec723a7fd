import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the Chromium that CHROMIUM names, or the first on PATH. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no Chromium is on PATH; install one, or name it in CHROMIUM");
  return chromium.launch({ executablePath });
}
