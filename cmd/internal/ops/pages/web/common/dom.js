import { number } from "./text.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element, such as "a.row.selected". Children that are not nodes become text, never markup.
 * @param {string} selector
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Child | Child[])[]} children
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, String(value));
  }
  return fill(made, ...children);
}

/**
 * Replaces what an element holds. A link or button with the id of the one that had the focus gets it.
 * @param {HTMLElement} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) parent.append(child instanceof Node ? child : String(child));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return parent;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Shows Markdown that was rendered, without raw HTML, when the page was made. Nothing else becomes markup.
 * @param {string | undefined} html
 */
export function prose(html) {
  if (!html) return null;
  const made = element("div.prose");
  // eslint-disable-next-line no-restricted-properties
  made.innerHTML = html;
  return made;
}

/**
 * Gives a text with the first place of each word marked.
 * @param {string} text
 * @param {string[]} words in lower case
 * @returns {Child[]}
 */
export function marked(text, words) {
  const lower = text.toLowerCase();
  if (lower.length !== text.length) return [text];
  const spans = words.map((word) => ({ start: lower.indexOf(word), length: word.length })).sort((a, b) => a.start - b.start);
  const parts = [];
  let done = 0;
  for (const { start, length } of spans) {
    if (start < done) continue;
    parts.push(text.slice(done, start), element("mark", {}, text.slice(start, start + length)));
    done = start + length;
  }
  return [...parts, text.slice(done)];
}

/**
 * Gives a path that wraps after its slashes.
 * @param {string} path
 */
export function breakable(path) {
  return path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr")]);
}

/**
 * Lets the up and down keys move among the links and folds of a list.
 * @param {HTMLElement} list
 */
export function walkWithArrows(list) {
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const stops = /** @type {HTMLElement[]} */ ([...list.querySelectorAll("a[href], summary")]).filter(isShown);
    stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    event.preventDefault();
  });
  return list;
}

/**
 * Shows the first of some items, and the rest behind a fold that counts them.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 * @param {(item: Item) => HTMLElement} show
 */
export function capped(items, most, show) {
  const rest = items.slice(most);
  const more = element("details.rest", {}, element("summary.more", {}, `${number(rest.length)} more`));
  more.addEventListener("toggle", () => rest.forEach((item) => more.append(show(item))), { once: true });
  return [...items.slice(0, most).map(show), rest.length > 0 && more];
}

/** Reports whether the focus is nowhere, or on something that has been hidden. */
export function focusIsLost() {
  const focused = document.activeElement;
  return !focused || focused === document.body || focused.getClientRects().length === 0;
}

/** @param {Element} target */
export function isShown(target) {
  const folder = target.tagName === "SUMMARY" ? target.parentElement?.parentElement : target;
  return !folder?.closest("details:not([open])");
}

/**
 * A titled part of a panel, or nothing if it would be empty.
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, content) {
  return content.some(Boolean) ? element("section", {}, element("h2.heading", {}, title), content) : null;
}
