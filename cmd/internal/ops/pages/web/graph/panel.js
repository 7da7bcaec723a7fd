import { breakable, byId, element, fill, prose, section } from "../common/dom.js";
import { route } from "../common/page.js";
import { badge } from "../common/states.js";
import { counted } from "../common/text.js";
import { notesOn, symbolsOf } from "./details.js";

/** @import { File } from "./model.js" */
/** @import { Note } from "./details.js" */

/**
 * Shows a file's notes and symbols.
 * @param {File} file
 */
export function showPanel(file) {
  const notes = notesOn(file);
  const symbols = symbolsOf(file);
  const names = new Set(symbols.map(({ name }) => name));
  const asked = route().get("symbol");
  const symbolRows = symbols.map(({ name, kind, line }) => {
    const owner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    const member = names.has(owner) && name !== owner;
    return element(
      member ? "div.item.member" : "div.item",
      { title: `${kind} ${name}`, "aria-current": name === asked },
      element("span.clip.mono", {}, member ? name.slice(owner.length) : name),
      element("span.count", {}, `${kind} · ${line}`),
    );
  });
  const noNotes = element("p.hint", {}, "None yet. ", element("code", {}, "coldstart kb add"), " writes one.");
  const panel = fill(
    byId("panel"),
    element("h1", {}, file.name),
    element("p.hint.mono", {}, breakable(file.path)),
    element("p.facts", {}, [file.role, counted(file.commits, "commit"), counted(file.neighbours, "connection")].join(" · ")),
    section("Notes", notes.length > 0 ? notes.map((note) => noteCard(note, file)) : [noNotes]),
    section(counted(symbols.length, "symbol"), symbolRows),
  );
  const found = /** @type {HTMLElement | null} */ (panel.querySelector("[aria-current]"));
  panel.scrollTop = found ? found.offsetTop - panel.clientHeight / 2 : 0;
}

/**
 * @param {Note} note
 * @param {File} file
 */
function noteCard(note, file) {
  const claims = note.claims.filter((claim) => claim.file === file.id);
  return element(
    "article.note",
    {},
    element("p", {}, element("span.tag", {}, note.label), " ", claims[0].contested && badge("contested")),
    note.label !== "file" && element("h3", {}, note.title),
    prose(note.prose),
    claims.map(({ symbols, state, text }) =>
      element("div.claim", {}, element("p", {}, badge(state), " ", symbols && element("code", {}, symbols.join(", "))), prose(text)),
    ),
  );
}
