import { byId, element, fill } from "../shared/dom.js";
import { linkTo, readOverview, route, searchBox, startBar, whenLoaded } from "../shared/page.js";
import { showFilters } from "./filters.js";
import { home } from "./home.js";
import { markChosen, showList } from "./list.js";
import { loadNotes, nameOf, noteNamed, notes } from "./model.js";
import { article } from "./note.js";
import { select } from "./select.js";

/** @import { Selection } from "./select.js" */

const { name } = readOverview();
const [desk, reader, rows] = ["desk", "reader", "rows"].map(byId);

/** The list stays as it is, scroll and all, while only the note changes. @type {{address: string, selection: Selection} | undefined} */
let listed;

function show() {
  const asked = route();
  const address = linkTo({ note: "" });
  if (listed?.address !== address) {
    listed = { address, selection: select() };
    showFilters(listed.selection);
    showList(listed.selection);
  }
  const { found, narrowed } = listed.selection;
  const id = asked.get("note");
  const note = id ? noteNamed(id) : narrowed ? found[0] : undefined;
  if (searchBox.value !== (asked.get("q") ?? "")) searchBox.value = asked.get("q") ?? "";
  const wasReading = reader.contains(document.activeElement);
  desk.dataset.view = notes.length === 0 ? "empty" : id ? "note" : narrowed || asked.has("all") ? "list" : "home";
  document.title = `${id && note ? nameOf(note).name + " · " : ""}${name} · notebook`;
  markChosen(note);
  const unknown = id && element("article", {}, element("a.back", { href: "#" }, "← Notes"), element("p.lead", {}, `${id} is not in this page.`));
  fill(reader, note ? article(note) : unknown || (!narrowed && home()));
  reader.scrollTop = 0;
  // A narrow screen shows one pane at a time, and the focus must not stay in the hidden one.
  if (wasReading || (id && rows.offsetParent === null)) reader.focus();
}

/** A search is one step of the browser's history, however many keys it takes. */
function followSearch() {
  const address = linkTo({ q: searchBox.value, note: "" });
  history[route().has("q") && !route().has("note") ? "replaceState" : "pushState"](null, "", address);
  show();
}

function followKeys() {
  searchBox.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const first = rows.querySelector("a");
    first?.focus();
    if (event.key === "Enter") first?.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") location.hash = route().has("note") ? linkTo({ note: "" }) : "";
  });
}

startBar(name);
whenLoaded(async () => {
  await loadNotes();
  desk.hidden = false;
  searchBox.addEventListener("input", followSearch);
  addEventListener("hashchange", show);
  followKeys();
  if (searchBox.value) followSearch();
  else show();
});
