import { byId, element, fill, marked, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { badge } from "../common/states.js";
import { counted, shortFolder } from "../common/text.js";
import { listName, nameOf } from "./model.js";

/** @import { Note } from "./model.js" */
/** @import { Selection } from "./select.js" */

const rows = walkWithArrows(byId("rows"));
/** Rows are made so many at a time, as the last comes near. */
const batch = 12;
const gistLength = 170;

let addRows = () => {};
let chosenId = "";
const nearEnd = new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && addRows(), { root: rows, rootMargin: "100px" });

/** @param {Selection} selection */
export function showList({ found, words, narrowed }) {
  rows.scrollTop = 0;
  const order = words.length > 0 ? "best match first" : "latest first";
  fill(
    byId("tally"),
    found.length > 1 ? `${counted(found.length, "note")} · ${order}` : counted(found.length, "note"),
    narrowed && element("a", { href: "#all=1" }, "Clear"),
  );
  fill(rows, found.length === 0 && element("p.hint", {}, "No note matches. Try fewer words, or clear the filters."));
  let made = 0;
  addRows = () => {
    nearEnd.disconnect();
    const added = found.slice(made, (made += batch)).map((note) => row(note, words));
    rows.append(...added);
    if (made < found.length) nearEnd.observe(added[added.length - 1]);
  };
  addRows();
}

/** @param {Note | undefined} note */
export function markChosen(note) {
  chosenId = note?.id ?? "";
  rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
  document.getElementById(`row-${chosenId}`)?.setAttribute("aria-current", "true");
}

/**
 * @param {Note} note
 * @param {string[]} words
 */
function row(note, words) {
  const { dir } = nameOf(note);
  const paths = note.paths ?? [];
  const files = paths.length > 1 ? counted(paths.length, "file") : paths[0]?.split("/").pop();
  const place = note.type === "file" ? shortFolder(dir, 30) : (note.covers?.join(", ") ?? files);
  return element(
    "a.row",
    { id: `row-${note.id}`, href: linkTo({ note: note.id }), "aria-current": note.id === chosenId },
    element("b", {}, marked(listName(note), words)),
    note.text && element("p.gist", {}, marked(gist(note.text, words), words)),
    element("p.meta", {}, label(note), element("span.clip.hint", {}, place), badge(note.states[0])),
  );
}

/** @param {Note} note */
export function label(note) {
  return element("span.tag", {}, note.private && "private ", note.kind ?? note.type);
}

/**
 * Gives the start of a text, or the part where the first word is found.
 * @param {string} text
 * @param {string[]} words
 */
function gist(text, words) {
  const lower = text.toLowerCase();
  const at = words.map((word) => lower.indexOf(word)).find((place) => place >= 0) ?? 0;
  const start = at > 60 ? text.lastIndexOf(" ", at - 25) + 1 : 0;
  const end = start + gistLength;
  return (start > 0 ? "…" : "") + text.slice(start, end).replace(/`/g, "") + (end < text.length ? "…" : "");
}

/**
 * A note in one line, for the lists of the reading pane.
 * @param {Note} note
 */
export function line(note) {
  const { dir } = nameOf(note);
  const title = element("span.clip", {}, listName(note), " ", dir && element("span.hint", {}, shortFolder(dir)));
  return element("a.line", { href: linkTo({ note: note.id }), title: note.title }, label(note), title, badge(note.states[0]));
}
