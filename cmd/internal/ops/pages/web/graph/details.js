import { readDetails } from "../common/page.js";
import { files } from "./model.js";

/** @import { File, Folder } from "./model.js" */

/** @typedef {{file: number, symbols?: string[], state: string, contested?: boolean, text?: string}} Claim */
/** @typedef {{title: string, label: string, prose?: string, claims: Claim[]}} Note */

/**
 * All but kinds and notes have an entry for each file.
 * @typedef {object} Details
 * @property {string[]} kinds of symbols and of uses
 * @property {string[]} symbols a line for each name; a tab stands for a leading part of the name before
 * @property {number[][]} symbolFacts for each symbol its kind, and its line less that of the one before
 * @property {number[][]} uses for each file used: the file, the kind, how many of its symbols are called, and those
 * @property {number[][]} together for each later file that was edited with it: the file, and in how many commits
 * @property {Note[]} notes
 */

/** @typedef {{kind: string, sign: string, verb: string, detail: string, weight: number}} Relation */
/** @typedef {{file: File, relations: Relation[], weight: number}} Neighbour */

export const relationKinds = { imports: "imports", calls: "calls", together: "edited together", note: "same note" };

/** @type {Details} */
let details = { kinds: [], symbols: [], symbolFacts: [], uses: [], together: [], notes: [] };

export async function loadDetails() {
  details = await readDetails();
}

/** @param {File} file */
export function symbolNames(file) {
  /** @type {string[]} */
  let previous = [];
  const lines = (details.symbols[file.id] ?? "").split("\n").slice(0, -1);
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

/** @param {File} file */
export function notesOn(file) {
  return details.notes.filter((note) => note.claims.some((claim) => claim.file === file.id));
}

/**
 * Gives all that a file is connected to, the closest first. Each relation is worded from the file's side.
 * @param {File} file
 * @returns {Neighbour[]}
 */
export function neighboursOf(file) {
  /** @type {Map<number, Neighbour>} */
  const found = new Map();
  for (const [other, relation] of [...codeRelations(file), ...historyRelations(file), ...noteRelations(file)]) {
    const neighbour = found.get(other) ?? { file: files[other], relations: [], weight: 0 };
    neighbour.relations.push(relation);
    neighbour.weight += relation.weight * (neighbour.file.role === "source" ? 1 : 0.5);
    found.set(other, neighbour);
  }
  return [...found.values()].sort((a, b) => b.weight - a.weight || a.file.id - b.file.id);
}

/**
 * One pass over all edges takes a millisecond or two, so none are indexed by their far end.
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* codeRelations(file) {
  const ownNames = symbolNames(file);
  for (const { from, to, kind, called } of usesAround(file.id)) {
    const outward = from === file.id;
    const [other, sign] = outward ? [to, "→"] : [from, "←"];
    const onlyNamed = kind === "package" || kind === "use";
    if (!onlyNamed || called.length === 0) {
      const imported = kind === "import" || kind === "re-export";
      const verbs = imported ? ["imports", "imported by"] : ["uses", "used by"];
      yield [other, { kind: "imports", sign, verb: verbs[outward ? 0 : 1], detail: imported || onlyNamed ? "" : `· ${kind}`, weight: 1 }];
    }
    if (called.length > 0) {
      const names = outward ? symbolNames(files[to]) : ownNames;
      const calls = [...new Set(called.map((symbol) => names[symbol].split(".").pop() + "()"))];
      const [verb, detail] = outward ? ["calls", calls.join(", ")] : ["called by", "· " + calls.join(", ")];
      yield [other, { kind: "calls", sign, verb, detail, weight: 1 + Math.log2(calls.length) }];
    }
  }
}

/**
 * Gives the pairs of source files in different main folders between which the most symbols are called.
 * @param {number} most
 * @param {Folder} [folder] at one end
 */
export function bridges(most, folder) {
  const found = [];
  for (const [id, uses] of details.uses.entries()) {
    for (let at = 0; at < uses.length; at += 3 + uses[at + 2]) {
      const [from, to, calls] = [files[id], files[uses[at]], uses[at + 2]];
      const wanted = from.folder !== to.folder && (!folder || from.folder === folder || to.folder === folder);
      if (wanted && calls > 0 && from.role === "source" && to.role === "source") found.push({ from, to, calls });
    }
  }
  return found.sort((a, b) => b.calls - a.calls).slice(0, most);
}

/** @param {number} id */
function usesAround(id) {
  const found = [];
  for (let from = 0; from < details.uses.length; from++) {
    const uses = details.uses[from];
    for (let at = 0; at < uses.length; at += 3 + uses[at + 2]) {
      if (from === id || uses[at] === id) {
        found.push({ from, to: uses[at], kind: details.kinds[uses[at + 1]], called: uses.slice(at + 3, at + 3 + uses[at + 2]) });
      }
    }
  }
  return found.sort((a, b) => Number(b.from === id) - Number(a.from === id));
}

/**
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* historyRelations(file) {
  for (const [first, pairs] of details.together.entries()) {
    for (let at = 0; at < pairs.length; at += 2) {
      if (first !== file.id && pairs[at] !== file.id) continue;
      const commits = pairs[at + 1];
      const detail = `· ${commits} of ${file.commits} commits`;
      yield [first === file.id ? pairs[at] : first, { kind: "together", sign: "↔", verb: "edited together", detail, weight: Math.log2(commits) }];
    }
  }
}

/**
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* noteRelations(file) {
  for (const note of notesOn(file)) {
    for (const other of new Set(note.claims.map((claim) => claim.file))) {
      if (other !== file.id) yield [other, { kind: "note", sign: "§", verb: "same note", detail: `· ${note.title}`, weight: 5 }];
    }
  }
}

/**
 * @param {Neighbour[]} neighbours
 * @param {string[]} hidden kinds of relation
 */
export function without(neighbours, hidden) {
  return neighbours
    .map((neighbour) => ({ ...neighbour, relations: neighbour.relations.filter(({ kind }) => !hidden.includes(kind)) }))
    .filter(({ relations }) => relations.length > 0);
}
