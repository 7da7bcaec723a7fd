import { route } from "../shared/page.js";
import { wordsOf } from "../shared/text.js";
import { isCurrent, notes } from "./model.js";

/** @import { Note } from "./model.js" */
/** @typedef {"state" | "type" | "kind" | "folder"} Filter */

/** @type {Filter[]} */
export const filters = ["state", "type", "kind", "folder"];

/** @type {{note: Note, names: string, code: string, prose: string}[] | undefined} in lower case */
let haystacks;

/** @param {Note} note */
function haystack(note) {
  const symbols = note.claims?.flatMap((claim) => claim.symbols ?? []) ?? [];
  return {
    note,
    names: [note.title, note.id, ...(note.aliases ?? [])].join("\n").toLowerCase(),
    code: [...(note.paths ?? []), ...symbols].join("\n").toLowerCase(),
    prose: note.text.toLowerCase(),
  };
}

/**
 * Gives the notes that hold every word, weighing the fields as kb search does.
 * @param {string[]} words
 */
function search(words) {
  if (words.length === 0) return notes;
  haystacks ??= notes.map(haystack);
  const hits = [];
  for (const { note, names, code, prose } of haystacks) {
    const scores = words.map((word) => 3 * Number(names.includes(word)) + 2 * Number(code.includes(word)) + Number(prose.includes(word)));
    if (!scores.includes(0)) hits.push({ note, score: scores.reduce((a, b) => a + b) });
  }
  return hits.sort((a, b) => b.score - a.score).map(({ note }) => note);
}

/** @type {Record<Filter, (note: Note, value: string) => boolean>} */
const passes = {
  state: (note, state) => (state ? note.states.includes(state) : isCurrent(note)),
  type: (note, type) => !type || note.type === type,
  kind: (note, kind) => !kind || note.kind === kind,
  folder: (note, folder) => !folder || (note.paths ?? []).some((path) => path === folder || path.startsWith(folder + "/")),
};

/** Gives what the address asks for. A filter's choices are the notes that all the other filters let through. */
export function select() {
  const asked = route();
  const words = wordsOf(asked.get("q") ?? "");
  const chosen = /** @type {Record<Filter, string>} */ (Object.fromEntries(filters.map((filter) => [filter, asked.get(filter) ?? ""])));
  /** @type {Record<Filter, Note[]>} */
  const choices = { state: [], type: [], kind: [], folder: [] };
  const found = [];
  for (const note of search(words)) {
    const failed = filters.filter((filter) => !passes[filter](note, chosen[filter]));
    if (failed.length === 0) found.push(note);
    if (failed.length <= 1) for (const filter of failed.length ? failed : filters) choices[filter].push(note);
  }
  return { words, chosen, choices, found, narrowed: words.length > 0 || filters.some((filter) => chosen[filter]) };
}

/** @typedef {ReturnType<typeof select>} Selection */
