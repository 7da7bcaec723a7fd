import { byId, capped, element, fill, section, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted, distinctNames, number } from "../common/text.js";
import { bands, isContested, isStale, lacksNotes, lookOf, swatch } from "./colouring.js";
import { files, folders, highest, nameOf, overview } from "./model.js";

/** @import { File, Folder, Tie } from "./model.js" */

const legend = walkWithArrows(byId("legend"));
const mostListed = 15;
const folderNames = distinctNames(folders.map(({ label }) => label));

/**
 * @param {string} view
 * @param {string} mode of colouring
 * @param {Folder | undefined} folder narrows the lists
 * @param {string} dir a folder below that, which narrows them further
 */
export function showLegend(view, mode, folder, dir) {
  const among = dir ? files.filter((file) => file.dir === dir) : (folder?.files ?? files);
  /** @type {(title: string, chosen: File[], measure: (file: File) => number) => HTMLElement | null} */
  const ranking = (title, chosen, measure) => {
    const row = (/** @type {File} */ file) => item(linkTo({ file: file.path }), file.path, swatch(lookOf(file, mode)), nameOf(file), number(measure(file)));
    const count = chosen.length > mostListed ? ` · ${mostListed} of ${number(chosen.length)}` : "";
    return section(title + count, capped(highest(chosen, (file) => measure(file) + 1, Infinity), mostListed, row));
  };
  const commits = (/** @type {File} */ file) => file.commits;
  const back = { folder: dir && (folder?.path ?? ""), dir: "" };
  fill(
    legend,
    element("div.figures", {}, figure(files.length, "file"), figure(overview.edges, "relation"), figure(overview.notes, "note")),
    choice("View", "view", ["sphere", "layers"], view),
    view === "sphere" && choice("Colour", "colour", ["folder", "churn", "notes"], mode),
    element("p.hint", {}, explanation(view, mode)),
    folder && element(
      "div.scope",
      {},
      element("a", { id: "all-folders", href: linkTo(back) }, dir ? `← ${folder.label}` : "← All folders"),
      element("h1", {}, dir ? dir.slice(0, -1) : folder.label),
    ),
    (bands[mode] ?? []).map(({ label, look, holds }) =>
      element("div.item", {}, swatch(look), label, element("span.count", {}, number(among.filter(holds).length))),
    ),
    mode === "folder" && folder && !dir && [tieList("uses", folder.uses), tieList("used-by", folder.usedBy)],
    mode === "folder" && (folder ? ranking("Most connected", among, (file) => file.neighbours) : section("Folders · files", folders.map(folderItem))),
    mode === "churn" && ranking("Most changed", among.filter(commits), commits),
    mode === "notes" && [
      ranking("Contested", among.filter(isContested), commits),
      ranking("Stale", among.filter(isStale), commits),
      ranking("Much changed, no notes", among.filter(lacksNotes), commits),
    ],
  );
  const scope = `${folder?.path} ${dir}`;
  if (legend.dataset.scope !== scope) legend.scrollTop = 0;
  legend.dataset.scope = scope;
}

/**
 * @param {string} view
 * @param {string} mode
 */
function explanation(view, mode) {
  if (files.length === 0) return "No file is indexed here.";
  if (view === "layers") return "An arrow runs from a folder to one that it imports from.";
  if (mode === "churn") return `How often each file changed in the last ${counted(overview.commits, "commit")}, bulk commits left out.`;
  if (mode === "notes") return "Where notes hold, where they are in doubt, and which of the busiest tenth of the source has none. Lists count commits.";
  return "A larger point has more connections; tests, docs and data are paler. An arrow runs from a folder to one that it imports from, " +
    "dashed on the far side.";
}

/**
 * @param {"uses" | "used-by"} direction
 * @param {Tie[]} ties
 */
function tieList(direction, ties) {
  const outward = direction === "uses";
  const rows = ties.map((tie) => {
    const other = outward ? tie.to : tie.from;
    return item(linkTo({ folder: other.path }), other.path, folderSwatch(other), folderName(other), `in ${counted(tie.files, "file")}`);
  });
  const none = element("p.hint", {}, outward ? "Its source imports from no other folder." : "No other folder's source imports from it.");
  return element(`section.${direction}`, {}, element("h2.heading", {}, outward ? "→ Uses" : "← Used by"), ties.length > 0 ? rows : none);
}

/**
 * @param {number} n
 * @param {string} noun
 */
function figure(n, noun) {
  return element("p", {}, element("b", {}, number(n)), n === 1 ? noun : noun + "s");
}

/**
 * @param {string} title
 * @param {string} key in the address, which the first value leaves out
 * @param {string[]} values
 * @param {string} chosen
 */
function choice(title, key, values, chosen) {
  const links = values.map((value, i) =>
    element("a", { id: `by-${value}`, href: linkTo({ [key]: i === 0 ? "" : value }), "aria-current": value === chosen }, value),
  );
  return element("div.choice", {}, element("span.tag", {}, title), element("nav.switch", { "aria-label": title }, links));
}

/** @param {Folder} folder */
function folderItem(folder) {
  return item(linkTo({ folder: folder.path }), folder.path, folderSwatch(folder), folderName(folder), number(folder.files.length));
}

/** @param {Folder} folder */
export function folderSwatch(folder) {
  return swatch({ colour: `--hue-${folder.hue}`, shape: "disc" });
}

/**
 * Gives a folder's path, or if that is long an end of it that no other has.
 * @param {Folder} folder
 */
export function folderName({ label }) {
  return label.length <= 28 ? label : `…/${folderNames.get(label)}`;
}

/** @type {(href: string, title: string, sign: HTMLElement, label: string, count: string) => HTMLElement} */
function item(href, title, sign, label, count) {
  return element("a.item", { href, title }, sign, element("span.name", {}, label), element("span.count", {}, count));
}
