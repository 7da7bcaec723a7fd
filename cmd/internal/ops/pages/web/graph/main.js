import { byId, fill, focusIsLost } from "../common/dom.js";
import { linkTo, route, startBar, whenLoaded } from "../common/page.js";
import { colouring } from "./colouring.js";
import { loadDetails } from "./details.js";
import { showFlat } from "./flat.js";
import { showGlobe, startDrifting } from "./globe.js";
import { showLayers } from "./layers.js";
import { showLegend } from "./legend.js";
import { fileAt, folderAt, overview } from "./model.js";
import { startSearch } from "./search.js";

const help = byId("help").textContent;
/** Where the focus goes when its element has gone: to the first of these that is in sight. */
const landings = ["#symbol-name", ".column:last-child .node", "#trail [aria-current]", "#all-folders", "#globe", ".box"];

function show() {
  const asked = route().getAll("file");
  const trail = asked.flatMap((path) => fileAt(path) ?? []);
  const flat = trail.length > 0 && trail.length === asked.length;
  byId("whole").hidden = flat;
  byId("flat").hidden = !flat;
  document.title = `${flat ? trail[trail.length - 1].name + " · " : ""}${overview.name} · graph`;
  if (flat) showFlat(trail);
  else showWhole(asked.find((path) => !fileAt(path)));
}

/** @param {string | undefined} unknown a path that was asked for in vain */
function showWhole(unknown) {
  const view = route().get("view") === "layers" && !unknown ? "layers" : "sphere";
  const folder = folderAt(route().get("folder"));
  const dir = folder?.files.find((file) => file.dir === route().get("dir"))?.dir ?? "";
  byId("sky").hidden = view !== "sphere";
  byId("layers").hidden = view !== "layers";
  showLegend(view, view === "layers" ? "folder" : colouring(), folder, dir);
  if (view === "layers") return showLayers(folder);
  fill(byId("cut"), showGlobe(colouring(), folder, dir));
  fill(byId("help"), unknown ? `${unknown} is not in this graph.` : help);
}

function keepFocus() {
  if (!focusIsLost()) return;
  const candidates = landings.map((selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector)));
  candidates.find((candidate) => candidate?.getClientRects().length)?.focus({ preventScroll: true });
}

/** Closes what was opened last. */
function stepOut() {
  const key = ["symbol", "file", "dir", "folder"].find((name) => route().has(name));
  if (key) location.hash = linkTo({ [key]: "" });
}

startBar(overview.name, show);
// The sphere is drawn before the details have been read.
const drawnFor = route().has("file") ? undefined : location.hash;
if (drawnFor !== undefined) show();
whenLoaded(async () => {
  await loadDetails();
  startSearch(keepFocus);
  addEventListener("hashchange", () => {
    show();
    keepFocus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) stepOut();
  });
  if (location.hash !== drawnFor) show();
  startDrifting();
});
