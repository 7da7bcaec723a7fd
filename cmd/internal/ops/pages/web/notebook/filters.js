import { byId, element, fill, section, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { stateOf, states } from "../common/states.js";
import { number, shortFolder } from "../common/text.js";

/** @import { Note } from "./model.js" */
/** @import { Filter, Selection } from "./select.js" */

const panel = walkWithArrows(byId("filters"));
const mostFolders = 30;

/** @type {Selection | undefined} */
let shown;

/** @param {Selection} selection */
export function showFilters(selection) {
  if (selection === shown) return;
  shown = selection;
  const { chosen, passing, found } = selection;
  /** @type {(filter: Filter, value: string, count: number, ...label: (Node | string)[]) => HTMLElement} */
  const choice = (filter, value, count, ...label) => {
    const on = chosen[filter] === value;
    const href = linkTo({ [filter]: on ? "" : value, note: "", all: "1" });
    return element("a.item", { id: `${filter}-${value}`, href, title: value, "aria-current": on }, label, element("span.count", {}, number(count)));
  };
  const clip = (/** @type {string} */ text) => element("span.name", {}, text);
  const plain = (/** @type {"type" | "kind"} */ filter) =>
    tally(passing(filter), (note) => [note[filter]], chosen[filter]).map(([value, count]) => choice(filter, value, count, clip(value)));
  const order = Object.keys(states);
  const byState = tally(passing("state"), (note) => note.states, chosen.state).sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
  const below = subfolders(found, chosen.folder);
  fill(
    panel,
    section("State", byState.map(([state, count]) => {
      const { sign, label, tone } = stateOf(state);
      return choice("state", state, count, element(`span.sign.${tone}`, { "aria-hidden": "true" }, sign), clip(label));
    })),
    section("Type", plain("type")),
    section("Kind", plain("kind")),
    section("Folder", [
      chosen.folder && choice("folder", chosen.folder, found.length, clip(shortFolder(chosen.folder, 22))),
      ...below.slice(0, mostFolders).map(([folder, count]) => {
        const name = chosen.folder ? "↳ " + shortFolder(folder.slice(chosen.folder.length + 1), 20) : shortFolder(folder, 22);
        return choice("folder", folder, count, clip(name));
      }),
      below.length > mostFolders && element("p.hint", {}, `${number(below.length - mostFolders)} more; search finds paths`),
    ]),
  );
}

/**
 * Counts the notes by value, the commonest first. The chosen value stays, so that it can be let go.
 * @param {Note[]} among
 * @param {(note: Note) => Iterable<string | undefined>} valuesOf
 * @param {string} chosen
 */
function tally(among, valuesOf, chosen = "") {
  const counts = new Map(chosen ? [[chosen, 0]] : []);
  for (const note of among) {
    for (const value of valuesOf(note)) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
}

/**
 * Counts the notes in each folder below one, and goes on down while there is no choice to make.
 * @param {Note[]} among
 * @param {string} parent
 * @returns {[string, number][]}
 */
function subfolders(among, parent) {
  const prefix = parent && parent + "/";
  const childOf = (/** @type {string} */ path) => (path.startsWith(prefix) ? path.slice(0, Math.max(0, path.indexOf("/", prefix.length))) : "");
  const childrenOf = (/** @type {Note} */ note) => new Set(note.paths?.map((path) => childOf(note.covers?.includes(path) ? path + "/" : path)));
  const children = tally(among, childrenOf).filter(([folder]) => !/[*?{]/.test(folder));
  const deeper = children.length === 1 ? subfolders(among, children[0][0]) : [];
  return deeper.length > 0 ? deeper : children;
}
