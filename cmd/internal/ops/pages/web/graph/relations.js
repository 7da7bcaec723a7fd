import { linksAround, partnersOf, symbolNames, usesBetween, ways } from "./details.js";
import { files } from "./model.js";
import { notesAnchoredAt } from "./notes.js";

/** @import { Use } from "./details.js" */
/** @import { File } from "./model.js" */

/** @typedef {{kind: string, sign: string, verb: string, detail: string, weight: number}} Relation */
/** @typedef {{file: File, relations: Relation[], weight: number}} Neighbour */

export const relationKinds = { imports: "imports", calls: "calls", together: "edited together", note: "same note" };

/**
 * Gives all that a file is connected to, the closest first.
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
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* codeRelations(file) {
  const ownNames = symbolNames(file);
  for (const { from, to, kind } of linksAround(file)) {
    const outward = from === file.id;
    const [other, sign] = outward ? [to, "→"] : [from, "←"];
    const calls = usesBetween(from, to).filter(isCall);
    const onlyNamed = kind === "package" || kind === "use";
    if (!onlyNamed || calls.length === 0) {
      const imported = kind === "import" || kind === "re-export";
      const verbs = imported ? ["imports", "imported by"] : ["uses", "used by"];
      yield [other, { kind: "imports", sign, verb: verbs[outward ? 0 : 1], detail: imported || onlyNamed ? "" : `· ${kind}`, weight: 1 }];
    }
    if (calls.length > 0) {
      const names = outward ? symbolNames(files[to]) : ownNames;
      calls.sort((a, b) => (b.users?.length ?? 0) - (a.users?.length ?? 0));
      const called = [...new Set(calls.map(({ symbol }) => spelling(names[symbol]) + "()"))];
      const through = calls.every(({ way }) => way === ways.calledThrough) ? " through an interface" : "";
      const [verb, detail] = outward ? ["calls", called.join(", ")] : ["caller", `of ${called.join(", ")}`];
      yield [other, { kind: "calls", sign, verb, detail: detail + through, weight: 1 + Math.log2(called.length) }];
    }
  }
}

/**
 * Gives a symbol's name as a call spells it: a constructor by its type.
 * @param {string} name
 */
function spelling(name) {
  return name.replace(/\.(constructor|__init__|__construct|initialize)$/, "").split(".").pop();
}

/** @param {Use} use */
export function isCall({ way }) {
  return way === ways.called || way === ways.calledThrough;
}

/**
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* historyRelations(file) {
  for (const { other, commits } of partnersOf(file)) {
    const detail = `· ${commits} of ${file.commits} commits`;
    yield [other, { kind: "together", sign: "↔", verb: "edited together", detail, weight: Math.log2(commits) }];
  }
}

/**
 * @param {File} file
 * @returns {Generator<[number, Relation]>}
 */
function* noteRelations(file) {
  for (const note of notesAnchoredAt(file)) {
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
