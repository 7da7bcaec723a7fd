import { readDetails } from "../common/page.js";

/** @import { File } from "./model.js" */
/** @import { Note } from "./notes.js" */

/**
 * All but kinds and notes have an entry for each file. A step is a number less the one before it.
 * @typedef {object} Details
 * @property {string[]} kinds of symbols and of links
 * @property {string[]} symbols a line for each name; a tab stands for a leading part of the name before
 * @property {number[][]} symbolFacts for each symbol its kind, and its line as a step
 * @property {number[][]} links the files that it depends on, as steps
 * @property {number[][]} linkKinds
 * @property {number[][]} used for each link and then for the file itself: 1 + 4 × a symbol's step + the way of its use; then 0
 * @property {(number[] | null)[]} users for each of those: its own symbols that hold the use, as steps from -2; then 0
 * @property {number[][]} together for each later file that was edited with it: its step from this one, and in how many commits
 * @property {Note[]} notes
 */

/**
 * The users are places among the symbols of the file `from`, and -1 is its top level. A large page has none for tests.
 * @typedef {{from: number, to: number, symbol: number, way: number, users?: number[]}} Use
 */

/** The ways in which a symbol is used. */
export const ways = { called: 0, calledThrough: 1, named: 2, imported: 3 };

/** @type {Details} */
let details = { kinds: [], symbols: [], symbolFacts: [], links: [], linkKinds: [], used: [], users: [], together: [], notes: [] };

export async function loadDetails() {
  const read = await readDetails();
  for (const links of read.links ?? []) for (let i = 1; i < links.length; i++) links[i] += links[i - 1];
  if (read.links) details = read;
}

export function allNotes() {
  return details.notes;
}

/** @param {File} file */
export function symbolNames(file) {
  /** @type {string[]} */
  let previous = [];
  const lines = symbolText(file).split("\n").slice(0, -1);
  return lines.map((line) => {
    const shared = line.lastIndexOf("\t") + 1;
    previous = [...previous.slice(0, shared), ...line.slice(shared).split(".")];
    return previous.join(".");
  });
}

/**
 * Gives the parts of a file's symbol names in one text, which is quicker to search than the names.
 * @param {File} file
 */
export function symbolText(file) {
  return details.symbols[file.id] ?? "";
}

/** @param {File} file */
export function symbolsOf(file) {
  const facts = details.symbolFacts[file.id];
  let line = 0;
  return symbolNames(file).map((name, i) => ({ name, kind: details.kinds[facts[2 * i]], line: (line += facts[2 * i + 1]) }));
}

/**
 * Gives the links from a file, and then those to it. One pass over all takes a millisecond or two, so they have no index.
 * @param {File} file
 */
export function linksAround({ id }) {
  const link = (/** @type {number} */ from, /** @type {number} */ i) => ({ from, to: details.links[from][i], kind: details.kinds[details.linkKinds[from][i]] });
  const found = (details.links[id] ?? []).map((_, i) => link(id, i));
  for (const [from, links] of details.links.entries()) {
    const i = links.indexOf(id);
    if (i >= 0) found.push(link(from, i));
  }
  return found;
}

/**
 * Gives the uses that one file has of the symbols of another, or of its own.
 * @param {number} from
 * @param {number} to
 * @returns {Use[]}
 */
export function usesBetween(from, to) {
  const [links, packed] = [details.links[from], details.users[from]];
  const found = [];
  let [link, symbol, at] = [0, 0, 0];
  for (const code of details.used[from]) {
    if (code === 0) {
      if (links[link++] === to) break;
      symbol = 0;
      continue;
    }
    symbol += (code - 1) >> 2;
    const start = at;
    if (packed) at = packed.indexOf(0, at) + 1;
    if ((links[link] ?? from) !== to) continue;
    let user = -2;
    found.push({ from, to, symbol, way: (code - 1) & 3, users: packed?.slice(start, at - 1).map((step) => (user += step)) });
  }
  return found;
}

/**
 * Reports whether the page knows which of a file's symbols holds each of its uses.
 * @param {File} file
 */
export function knowsUsers(file) {
  return details.users[file.id] !== null;
}

/**
 * @param {File} file
 */
export function partnersOf({ id }) {
  const found = [];
  for (const [first, pairs] of details.together.entries()) {
    for (let at = 0, other = first; at < pairs.length; at += 2) {
      other += pairs[at];
      if (first === id || other === id) found.push({ other: first === id ? other : first, commits: pairs[at + 1] });
    }
  }
  return found;
}
