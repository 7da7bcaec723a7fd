import { route } from "../common/page.js";
import { wordsOf } from "../common/text.js";
import { isCurrent, notes } from "./model.js";

/** @import { Note } from "./model.js" */
/** @typedef {"state" | "type" | "kind" | "folder"} Filter */

/** @type {Filter[]} */
const filters = ["state", "type", "kind", "folder"];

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
      const weight = 3 * Number(names.includes(word)) + 2 * Number(code.includes(word)) + Number(prose.includes(word));
      score += weight;
      return weight > 0;
    });
    if (holdsAll) hits.push({ note, score });
  }
  return hits.sort((a, b) => b.score - a.score).map(({ note }) => note);
}

/** @type {Record<Filter, (note: Note, value: string) => boolean>} */
const passes = {
  state: (note, state) => (state ? note.states.includes(state) : isCurrent(note)),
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
  /**
   * Gives the matches that pass the filters; leaving one out gives the notes that it has to choose from.
   * @param {Filter} [except]
   */
  const passing = (except) =>
    filters
      .filter((filter) => filter !== except && (chosen[filter] || filter === "state"))
      .reduce((left, filter) => left.filter((note) => passes[filter](note, chosen[filter])), matches);
  return { words, chosen, passing, found: passing(), narrowed: words.length > 0 || filters.some((filter) => chosen[filter]) };
}

/** @typedef {ReturnType<typeof select>} Selection */
