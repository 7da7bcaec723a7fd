import { byId, element, fill, marked } from "../common/dom.js";
import { linkTo, searchBox } from "../common/page.js";
import { number, shortFolder, wordsOf } from "../common/text.js";
import { lookOf, swatch } from "./colouring.js";
import { symbolNames, symbolText } from "./details.js";
import { files, nameOf } from "./model.js";

/** @import { File } from "./model.js" */
/** @typedef {{file: File, symbol: string, score: number}} Match */

const list = byId("matches");
const mostShown = 30;
/** Fewer letters are in nearly every symbol, so they must be a whole name. */
const shortestSymbol = 3;

/** @type {{file: File, path: string, symbols: string}[] | undefined} in lower case */
let haystacks;
let active = 0;

/**
 * @param {string} name in lower case
 * @param {string} word
 */
function fit(name, word) {
  if (name === word || name.startsWith(word + ".")) return 30;
  if (name.startsWith(word)) return 20;
  return name.includes(word) ? 10 : 0;
}

/**
 * Finds the paths that hold every word, and the symbols that hold some word and, with their path, all.
 * @param {string[]} words
 */
function search(words) {
  haystacks ??= files.map((file) => ({ file, path: file.path.toLowerCase(), symbols: symbolText(file).toLowerCase() }));
  const parts = words.flatMap((word) => word.split("."));
  const isShort = words.join("").length < shortestSymbol;
  const last = words[words.length - 1];
  const lastName = last.slice(last.lastIndexOf("/") + 1);
  const lastPart = parts[parts.length - 1];
  /** @type {Match[]} */
  const matches = [];
  for (const { file, path, symbols } of haystacks) {
    const standing = (file.role === "source" ? 6 : 0) + Math.log10(1 + file.neighbours);
    // A path that was pasted may start above the repository.
    const isMeant = path === last || (last.startsWith("/") && last.endsWith("/" + path));
    const inPath = isMeant || words.every((word) => path.includes(word));
    if (inPath) matches.push({ file, symbol: "", score: (isMeant ? 99 + path.length : fit(file.name.toLowerCase(), lastName)) + standing + 3 });
    if (isShort ? !symbols.includes(lastPart + "\n") : !parts.every((part) => symbols.includes(part) || path.includes(part))) continue;
    for (const symbol of new Set(symbolNames(file))) {
      const name = symbol.toLowerCase();
      const own = name.slice(name.lastIndexOf(".") + 1);
      const isNamed = isShort ? own === lastPart : parts.some((part) => own.includes(part));
      const repeatsPath = inPath && /[./]/.test(last);
      if (isNamed && !repeatsPath && words.every((word) => name.includes(word) || path.includes(word))) {
        matches.push({ file, symbol, score: fit(own, lastPart) + standing });
      }
    }
  }
  return matches.sort((a, b) => b.score - a.score);
}

/**
 * Reads PATH:SYMBOL as two words, Type::member and Type#member as Type.member, and a backslash as a slash.
 * @param {string} word
 */
function asInGraph(word) {
  return word.replaceAll("\\", "/").replace(/^[a-z]:\//, "/").replace(/(?<=\w)(::|#)(?=\w)/g, ".").split(":").filter(Boolean);
}

function showMatches() {
  const words = wordsOf(searchBox.value).flatMap(asInGraph);
  if (words.length === 0) return expand(false);
  const matches = search(words);
  const options = matches.slice(0, mostShown).map(({ file, symbol }, i) =>
    element(
      "a.item",
      { id: `match-${i}`, role: "option", tabindex: -1, href: linkTo({ file: file.path, symbol }), title: file.path },
      swatch(lookOf(file, "folder")),
      element(symbol ? "span.clip.mono" : "b.clip", {}, marked(symbol || nameOf(file), words)),
      element("span.count.clip", {}, symbol ? nameOf(file) : shortFolder(file.dir)),
    ),
  );
  const more = matches.length > mostShown && `${number(matches.length - mostShown)} more; add a word to narrow them.`;
  const remark = matches.length === 0 ? "No path or symbol matches." : more;
  fill(list, options, remark && element("p.hint", {}, remark));
  expand(true);
  activate(0);
}

/** @param {boolean} open */
function expand(open) {
  list.hidden = !open;
  searchBox.setAttribute("aria-expanded", String(open));
}

/** @param {number} wanted */
function activate(wanted) {
  const options = list.querySelectorAll("a");
  active = (wanted + options.length) % options.length;
  options.forEach((option, i) => option.setAttribute("aria-selected", String(i === active)));
  options[active]?.scrollIntoView({ block: "nearest" });
  searchBox.setAttribute("aria-activedescendant", options[active]?.id ?? "");
}

/** @param {() => void} onSame is called when the match that was chosen is open already */
export function startSearch(onSame) {
  searchBox.addEventListener("input", showMatches);
  searchBox.addEventListener("focus", showMatches);
  searchBox.addEventListener("blur", () => expand(false));
  searchBox.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (event.key === "Escape") expand(false);
    else if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter") list.querySelectorAll("a")[active]?.click();
    else return;
    event.preventDefault();
  });
  // A press must not take the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    searchBox.blur();
    if (link.href === location.href) onSame();
  });
  if (document.activeElement === searchBox) showMatches();
}
