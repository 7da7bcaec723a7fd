import { byId, element, fill } from "./dom.js";

/** The small part of the page's data, which is there at once. */
export function readOverview() {
  return JSON.parse(byId("overview").textContent);
}

/** The large part, which follows the script in the file. */
export async function readDetails() {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const binary = atob(byId("details").textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * Runs what needs the details, and tells the reader if they cannot be had.
 * @param {() => Promise<void>} start
 */
export function whenLoaded(start) {
  start().then(
    () => {
      document.body.dataset.ready = "true";
      performance.mark("ready");
    },
    (error) => {
      const advice = "This page could not be read. The file may have been cut short, or the browser may be from before 2023.";
      fill(document.body, element("p.failure", { role: "alert" }, advice));
      throw error;
    },
  );
}

/** The view is in the address, which gives each a link, and the back button its meaning. */
export function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Gives the address of the present view with some changes. An empty value takes its key away.
 * @param {Record<string, string | string[]>} changes
 */
export function linkTo(changes) {
  const changed = route();
  for (const [key, values] of Object.entries(changes)) {
    changed.delete(key);
    for (const value of [values].flat().filter(Boolean)) changed.append(key, value);
  }
  return "#" + changed.toString().replaceAll("%2F", "/");
}

const themeKey = "coldstart-theme";

export const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * Sets up the bar at the top: the repository's name, the key for search, and the theme.
 * @param {string} name
 * @param {() => void} onTheme
 */
export function startBar(name, onTheme = () => {}) {
  fill(byId("name"), name);
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== searchBox && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      searchBox.select();
      searchBox.focus();
    }
  });
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (/** @type {boolean} */ dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", String(dark));
  };
  const choose = (/** @type {boolean} */ dark) => {
    setDark(dark);
    // Going back to the system's theme follows the system again.
    withStorage((storage) => (dark === systemDark.matches ? storage.removeItem(themeKey) : storage.setItem(themeKey, dark ? "dark" : "light")));
    onTheme();
  };
  const chosen = withStorage((storage) => storage.getItem(themeKey));
  setDark(chosen ? chosen === "dark" : systemDark.matches);
  systemDark.addEventListener("change", () => choose(systemDark.matches));
  byId("theme").addEventListener("click", () => choose(root.dataset.theme !== "dark"));
}

/**
 * A browser may refuse its storage to a local file. The theme then lasts until the page is left.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
