import { route } from "../common/page.js";
import { wordsOf } from "../common/text.js";
import { covers } from "./covers.js";
import { isCurrent, notes } from "./model.js";

/** @import { Note } from "./model.js" */
/** @typedef {"state" | "type" | "kind" | "folder"} Filter */

/** @type {Filter[]} */
const filters = ["state", "type", "kind", "folder"];

/** @type {{note: Note, names: string, code: string, prose: string}[] | undefined} in lower case */
let haystacks;

/** @param {Note} note */
function haystack(note) {
  const labels = note.claims?.flatMap((claim) => claim.label?.match(/(?<=(?:→|now) ).*/) ?? []) ?? [];
  return {
    note,
    names: [note.title, note.id, ...(note.aliases ?? [])].join("\n").toLowerCase(),
    code: [...(note.paths ?? []), ...(note.code ?? []), ...labels].join("\n").toLowerCase(),
    prose: note.text.toLowerCase(),
  };
}

export function prepareSearch() {
  return (haystacks ??= notes.map(haystack));
}

/**
 * Gives the notes that hold every word, weighing the fields as kb search does.
 * @param {string[]} words
 */
function search(words) {
  if (words.length === 0) return notes;
  const hits = [];
  for (const { note, names, code, prose } of prepareSearch()) {
    let score = 0;
    const holdsAll = words.every((word) => {
      const weight = 3 * Number(names.includes(word)) + 2 * Number(code.includes(word)) + Number(prose.includes(word)) || Number(isAbout(note, code, word));
      score += weight;
      return weight > 0;
    });
    if (holdsAll) hits.push({ note, score });
  }
  return hits.sort((a, b) => Number(isCurrent(b.note)) - Number(isCurrent(a.note)) || b.score - a.score).map(({ note }) => note);
}

/**
 * Reports whether a word is a path that a note covers, or Type.member where the note names the member alone.
 * @param {Note} note
 * @param {string} code
 * @param {string} word
 */
function isAbout(note, code, word) {
  if (!/[./:#]/.test(word)) return false;
  const member = word.match(/^\w+(?:\.|::|#)(\w+)$/)?.[1];
  return Boolean(member && `\n${code}\n`.includes(`\n${member}\n`)) || (note.covers ?? []).some((pattern) => covers(pattern.toLowerCase(), word));
}

/** @type {Record<Filter, (note: Note, value: string) => boolean>} */
const passes = {
  state: (note, state) => note.states.includes(state),
  type: (note, type) => note.type === type,
  kind: (note, kind) => note.kind === kind,
  folder: (note, folder) => (note.paths ?? []).some((path) => path === folder || path.startsWith(folder + "/")),
};

/** Gives what the address asks for. */
export function select() {
  const asked = route();
  const words = wordsOf(asked.get("q") ?? "");
  const chosen = /** @type {Record<Filter, string>} */ (Object.fromEntries(filters.map((filter) => [filter, asked.get(filter) ?? ""])));
  const matches = search(words);
  // As in kb search, a superseded note is found by its words, since it leads to what holds now.
  const isListed = (/** @type {Note} */ note) => isCurrent(note) || (words.length > 0 && note.states[0] === "superseded");
  const listed = matches.filter(isListed);
  /**
   * Gives the matches that pass the filters; leaving one out gives the notes that it has to choose from.
   * @param {Filter} [except]
   */
  const passing = (except) =>
    filters
      .filter((filter) => filter !== except && chosen[filter])
      .reduce((left, filter) => left.filter((note) => passes[filter](note, chosen[filter])), chosen.state || except === "state" ? matches : listed);
  return { words, chosen, passing, found: passing(), narrowed: words.length > 0 || filters.some((filter) => chosen[filter]) };
}

/** @typedef {ReturnType<typeof select>} Selection */
