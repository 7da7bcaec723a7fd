import { breakable, byId, element, fill, section, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted } from "../common/text.js";
import { symbolsOf } from "./details.js";
import { noteCard, notesOn } from "./notes.js";

/** @import { File } from "./model.js" */

const panel = walkWithArrows(byId("panel"));

/**
 * Shows a file's notes and symbols.
 * @param {File} file
 * @param {string} chosen the name of a symbol, if one is open
 */
export function showPanel(file, chosen) {
  const notes = notesOn(file);
  const symbols = symbolsOf(file);
  const names = new Set(symbols.map(({ name }) => name));
  const symbolRows = symbols.map(({ name, kind, line }, i) => {
    const owner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    const member = names.has(owner) && name !== owner;
    return element(
      member ? "a.item.member" : "a.item",
      { id: `symbol-${file.id}-${i}`, href: linkTo({ symbol: name }), title: `${kind} ${name}`, "aria-current": name === chosen },
      element("span.clip.mono", {}, member ? name.slice(owner.length) : name),
      element("span.count", {}, `${kind} · ${line}`),
    );
  });
  const noNotes = element("p.hint", {}, "None yet. ", element("code", {}, "coldstart kb add"), " writes one.");
  const top = panel.dataset.path === file.path ? panel.scrollTop : 0;
  panel.dataset.path = file.path;
  fill(
    panel,
    element("h1", {}, file.name),
    element("p.hint.mono", {}, breakable(file.path)),
    element("p.facts", {}, [file.role, counted(file.commits, "commit"), counted(file.neighbours, "connection")].join(" · ")),
    section("Notes", notes.length > 0 ? notes.map((note) => noteCard(note, file)) : [noNotes]),
    section(counted(symbols.length, "symbol"), symbolRows),
  );
  // Only the panel scrolls. On a narrow screen it lies below the symbol's users, which must stay in sight.
  const row = /** @type {HTMLElement | null} */ (panel.querySelector("[aria-current]"));
  const outOfSight = row && (row.offsetTop < top || row.offsetTop + row.offsetHeight > top + panel.clientHeight);
  panel.scrollTop = outOfSight ? row.offsetTop - panel.clientHeight / 2 : top;
}
