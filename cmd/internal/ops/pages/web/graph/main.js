import { byId, fill } from "../common/dom.js";
import { linkTo, route, searchBox, startBar, whenLoaded } from "../common/page.js";
import { colouring } from "./colouring.js";
import { loadDetails } from "./details.js";
import { showFlat } from "./flat.js";
import { showGlobe } from "./globe.js";
import { showLegend } from "./legend.js";
import { fileAt, folders, overview } from "./model.js";
import { startSearch } from "./search.js";

const help = byId("help").textContent;

function show() {
  const asked = route().getAll("file");
  const trail = asked.flatMap((path) => fileAt(path) ?? []);
  const flat = trail.length > 0 && trail.length === asked.length;
  byId("whole").hidden = flat;
  byId("flat").hidden = !flat;
  document.title = `${flat ? trail[trail.length - 1].name + " · " : ""}${overview.name} · graph`;
  if (flat) return showFlat(trail);

  const unknown = asked.find((path) => !fileAt(path));
  fill(byId("help"), unknown ? `${unknown} is not in this graph.` : help);
  showLegend(colouring(), askedFolder());
  showGlobe(colouring(), askedFolder());
}

function askedFolder() {
  return folders.find(({ path }) => path === route().get("folder"));
}

startBar(overview.name, show);
// The sphere is drawn before the details have been read.
const drawnFor = route().has("file") ? undefined : location.hash;
if (drawnFor !== undefined) show();
whenLoaded(async () => {
  await loadDetails();
  startSearch();
  addEventListener("hashchange", show);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target !== searchBox) {
      location.hash = linkTo(route().has("file") ? { file: "", symbol: "" } : { folder: "" });
    }
  });
  // Of a sphere that is already there, only the arcs were waiting.
  if (location.hash === drawnFor) showGlobe(colouring(), askedFolder());
  else show();
});
