import { readDetails } from "../common/page.js";
import { distinctNames, grouped } from "../common/text.js";

/** @import { Claim, Contest, Remedy } from "../common/claims.js" */

/** @typedef {{time: string, head?: string, concurrent?: boolean, changes: string[]}} Change */

/**
 * @typedef {object} Note
 * @property {string} id
 * @property {string} type file, flow, lesson, or write for one that is held
 * @property {string} [kind] of a lesson
 * @property {string} title
 * @property {string[]} states the most pressing first
 * @property {string} updated
 * @property {boolean} [private]
 * @property {string[]} [paths] files, folders and globs
 * @property {string} [home] the file of a file note, if its first claim has left it
 * @property {string[]} [covers] those of its paths that are folders or globs
 * @property {string[]} [code] the symbols and other names that kb search knows it by
 * @property {string[]} [aliases]
 * @property {string} text all its prose, plain and on one line
 * @property {string} [prose] rendered; a file's summary is among its claims
 * @property {[label: string, text: string][]} [facts]
 * @property {string[]} [invariants] rendered
 * @property {Claim[]} [claims]
 * @property {Contest[]} [contests]
 * @property {string[]} [found] the files that break an absence
 * @property {string[]} [links] ids
 * @property {string} [supersededBy]
 * @property {Change[]} [history] oldest first
 * @property {Remedy[]} [remedies] for the note as a whole
 * @property {string} [spec] of a held write
 */

/** @type {Note[]} the latest written first */
export const notes = [];
/** @type {string[]} */
export const diffs = [];
/** @type {Map<string, Note>} */
const byName = new Map();

export async function loadNotes() {
  const details = await readDetails();
  for (const diff of details.diffs) diffs.push(diff);
  for (const note of details.notes) notes.push(note);
  notes.sort((a, b) => Number(a.updated < b.updated) - Number(a.updated > b.updated));
  // As on the command line, an id's random digits may be left out while the rest is unique.
  for (const [short, bearers] of grouped(notes, ({ id }) => id.replace(/-[0-9a-f]{6}$/, ""))) {
    if (bearers.length === 1) byName.set(short, bearers[0]);
  }
  for (const note of notes) byName.set(note.id, note);
}

/** @param {string} id */
export function noteNamed(id) {
  return byName.get(id);
}

/** @param {string} path */
export function fileNoteAt(path) {
  return notes.find((note) => note.type === "file" && isCurrent(note) && note.paths?.includes(path));
}

/** @param {Note} note */
export function isCurrent(note) {
  return note.states[0] !== "retracted" && note.states[0] !== "superseded";
}

/**
 * Gives a file note's name and folder, and another note's title.
 * @param {Note} note
 */
export function nameOf(note) {
  const path = note.type === "file" ? (note.home ?? note.paths?.[0]) : undefined;
  if (!path) return { name: note.title, dir: "" };
  const cut = path.lastIndexOf("/") + 1;
  return { name: path.slice(cut), dir: path.slice(0, cut) };
}

/** @type {Map<string, string> | undefined} */
let fileNames;

/**
 * Gives a note's name for a list, where no two files may look alike.
 * @param {Note} note
 */
export function listName(note) {
  const pathOf = (/** @type {Note} */ one) => nameOf(one).dir + nameOf(one).name;
  if (note.type !== "file") return note.title;
  fileNames ??= distinctNames([...new Set(notes.filter(({ type }) => type === "file").map(pathOf))]);
  return fileNames.get(pathOf(note)) ?? note.title;
}

/**
 * Gives the notes that bear on one, each once, under the closest tie.
 * @param {Note} note
 * @returns {[tie: string, notes: Note[]][]}
 */
export function relatedTo(note) {
  const seen = new Set([note]);
  const unseen = (/** @type {Note[]} */ found) => found.filter((other) => !seen.has(other) && seen.add(other));
  const named = (/** @type {string[]} */ ids) => ids.flatMap((id) => noteNamed(id) ?? []);
  const current = notes.filter(isCurrent);
  const paths = new Set(note.paths);
  return [
    ["Superseded by", unseen(named([note.supersededBy ?? ""]))],
    ["Supersedes", unseen(notes.filter((other) => other.supersededBy && noteNamed(other.supersededBy) === note))],
    ["Links to", unseen(named(note.links ?? []))],
    ["Linked from", unseen(current.filter((other) => other.links?.some((id) => noteNamed(id) === note)))],
    ["On the same files", unseen(current.filter((other) => other.paths?.some((path) => paths.has(path))))],
  ];
}
