import { byId, element, fill, focusIsLost } from "../common/dom.js";
import { linkTo, readOverview, route, searchBox, startBar, whenLoaded } from "../common/page.js";
import { showFilters } from "./filters.js";
import { home } from "./home.js";
import { markChosen, showList } from "./list.js";
import { loadNotes, nameOf, noteNamed, notes } from "./model.js";
import { article } from "./note.js";
import { prepareSearch, select } from "./select.js";

/** @import { Selection } from "./select.js" */

const { name } = readOverview();
const [desk, reader, rows] = ["desk", "reader", "rows"].map(byId);

/** While keys come faster than this many milliseconds apart, only the list follows them. */
const typingPause = 120;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;
/** The list stays as it is, scroll and all, while only the note changes. @type {{address: string, selection: Selection} | undefined} */
let listed;

function showMatches() {
  const asked = route();
  const address = linkTo({ note: "" });
  if (listed?.address !== address) {
    listed = { address, selection: select() };
    showList(listed.selection);
  }
  desk.dataset.view = notes.length === 0 ? "empty" : asked.has("note") ? "note" : listed.selection.narrowed || asked.has("all") ? "list" : "home";
  return listed.selection;
}

function show() {
  clearTimeout(pause);
  reader.scrollTop = 0;
  const selection = showMatches();
  const { found, narrowed } = selection;
  const [id, query] = [route().get("note"), route().get("q") ?? ""];
  const note = id ? noteNamed(id) : narrowed ? found[0] : undefined;
  if (searchBox.value !== query) searchBox.value = query;
  document.title = `${id && note ? nameOf(note).name + " · " : ""}${name} · notebook`;
  showFilters(selection);
  markChosen(note);
  const unknown = id && element("article", {}, element("a.back", { href: "#" }, "← Notes"), element("p.lead", {}, `${id} is not in this page.`));
  fill(reader, note ? article(note) : unknown || ((!narrowed || notes.length === 0) && home()));
}

/**
 * A note that was opened gets the focus, and gives it back to its row when it is closed.
 * @param {HashChangeEvent} event
 */
function follow({ oldURL }) {
  show();
  const closed = new URLSearchParams(new URL(oldURL).hash.slice(1)).get("note");
  if (route().has("note")) return reader.focus();
  if (!focusIsLost() && document.activeElement !== reader) return;
  const row = (closed && document.getElementById(`row-${noteNamed(closed)?.id}`)) || rows.querySelector("a");
  (row && rows.offsetParent !== null ? row : reader).focus();
}

/** A search is one step of the browser's history, however many keys it takes. */
function followSearch() {
  const address = linkTo({ q: searchBox.value, note: "" });
  history[route().has("q") && !route().has("note") ? "replaceState" : "pushState"](null, "", address);
  showMatches();
  clearTimeout(pause);
  pause = setTimeout(show, typingPause);
}

function followKeys() {
  searchBox.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const first = rows.querySelector("a");
    first?.focus();
    if (event.key === "Enter") first?.click();
  });
  // The row of the note that is open already changes no address.
  rows.addEventListener("click", (event) => /** @type {Element} */ (event.target).closest("a")?.href === location.href && reader.focus());
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") location.hash = route().has("note") ? linkTo({ note: "" }) : "";
  });
}

startBar(name);
whenLoaded(async () => {
  await loadNotes();
  desk.hidden = false;
  searchBox.addEventListener("focus", () => setTimeout(prepareSearch));
  searchBox.addEventListener("input", followSearch);
  addEventListener("hashchange", follow);
  followKeys();
  if (searchBox.value) followSearch();
  else show();
});
