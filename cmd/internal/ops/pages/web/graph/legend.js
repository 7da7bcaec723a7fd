import { byId, element, fill, section, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted, number, shortFolder } from "../common/text.js";
import { bands, isStale, lacksNotes, lookOf, swatch } from "./colouring.js";
import { files, folders, highest, overview } from "./model.js";

/** @import { File, Folder } from "./model.js" */

const legend = walkWithArrows(byId("legend"));
const mostListed = 15;

/**
 * @param {string} mode
 * @param {Folder | undefined} folder narrows the lists
 */
export function showLegend(mode, folder) {
  const among = folder?.files ?? files;
  /** @type {(title: string, chosen: File[], measure: (file: File) => number) => HTMLElement | null} */
  const ranking = (title, chosen, measure) => {
    const top = highest(chosen, (file) => measure(file) + 1, mostListed);
    return section(title, top.map((file) => item(linkTo({ file: file.path }), file.path, swatch(lookOf(file, mode)), file.name, measure(file))));
  };
  const commits = (/** @type {File} */ file) => file.commits;
  fill(
    legend,
    element("div.figures", {}, figure(files.length, "file"), figure(overview.edges, "relation"), figure(overview.notes, "note")),
    element("h2.heading", {}, "Colour by"),
    element("nav.switch", { "aria-label": "Colour by" }, ["folder", "churn", "notes"].map((choice) => modeLink(choice, mode))),
    element("p.hint", {}, explanation(mode)),
    folder && element("a.item.scope", { id: "all-folders", href: linkTo({ folder: "" }) }, "← All folders", element("b.count", {}, folder.label)),
    (bands[mode] ?? []).map(({ label, look, holds }) =>
      element("div.item", {}, swatch(look), label, element("span.count", {}, number(among.filter(holds).length))),
    ),
    mode === "folder" && (folder ? ranking("Most connected", among, (file) => file.neighbours) : section("Folders", folders.map(folderItem))),
    mode === "churn" && ranking("Most changed", among.filter(commits), commits),
    mode === "notes" && [ranking("Much changed, no notes", among.filter(lacksNotes), commits), ranking("Stale, by commits", among.filter(isStale), commits)],
  );
}

/** @param {string} mode */
function explanation(mode) {
  if (files.length === 0) return "No file is indexed here.";
  if (mode === "churn") return `How often each file changed in the last ${counted(overview.commits, "commit")}, bulk commits left out.`;
  if (mode === "notes") return "Where notes hold, where they are stale, and which of the busiest tenth of the source has none.";
  return "A larger point has more connections. Tests, docs and data are paler. Arcs are the busiest calls between folders.";
}

/**
 * @param {number} n
 * @param {string} noun
 */
function figure(n, noun) {
  return element("p", {}, element("b", {}, number(n)), n === 1 ? noun : noun + "s");
}

/**
 * @param {string} choice
 * @param {string} mode
 */
function modeLink(choice, mode) {
  return element("a", { id: `by-${choice}`, href: linkTo({ colour: choice === "folder" ? "" : choice }), "aria-current": choice === mode }, choice);
}

/** @param {Folder} folder */
function folderItem(folder) {
  return item(linkTo({ folder: folder.path }), folder.path, swatch(lookOf(folder.files[0], "folder")), shortFolder(folder.label, 28), folder.files.length);
}

/** @type {(href: string, title: string, sign: HTMLElement, label: string, count: number) => HTMLElement} */
function item(href, title, sign, label, count) {
  return element("a.item", { href, title }, sign, element("span.clip", {}, label), element("span.count", {}, number(count)));
}
