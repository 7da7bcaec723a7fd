import { element, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted, grouped, number, shortFolder } from "../common/text.js";
import { colouring, lookOf, swatch } from "./colouring.js";
import { nameOf } from "./model.js";
import { relationKinds } from "./relations.js";

/** @import { File } from "./model.js" */
/** @import { Neighbour, Relation } from "./relations.js" */

/** Above this many, neighbours are grouped by folder. */
const mostUngrouped = 24;
/** So many of the closest stay in sight above the groups. */
const closest = 6;

/**
 * Lists the neighbours of the last file of a trail. Each is a link to the trail with that file added.
 * @param {File[]} trail
 * @param {Neighbour[]} neighbours
 * @param {File | undefined} chosen is unfolded if it is in a group
 */
export function column(trail, neighbours, chosen) {
  const owner = trail[trail.length - 1];
  const paths = trail.map((file) => file.path);
  const mode = colouring();

  /** @param {Neighbour} neighbour */
  const row = ({ file, relations }) =>
    element(
      "a.node",
      { href: linkTo({ file: [...paths, file.path], symbol: "" }), "data-path": file.path, "data-kinds": kindsOf(relations).join(" ") },
      swatch(lookOf(file, mode)),
      element("div.named", { title: file.path }, element("b.clip", {}, nameOf(file)), element("span.clip.hint", {}, shortFolder(file.dir, 30))),
      element("div.relations", {}, relations.map(relationLine)),
    );

  /** @type {(members: Neighbour[]) => HTMLElement[]} */
  const byFolder = (members) => {
    const dirs = grouped(members, ({ file }) => file.dir || "(root)");
    const mains = grouped(members, ({ file }) => file.folder.label);
    const groups = [...(dirs.size > mostUngrouped / 2 && mains.size > 1 ? mains : dirs)].sort((a, b) => b[1].length - a[1].length);
    return groups.map(([name, inside]) => {
      const nested = inside.length > mostUngrouped && inside.some(({ file }) => file.dir !== inside[0].file.dir);
      return group(name, inside, inside.some(({ file }) => file === chosen), () => (nested ? byFolder(inside) : inside.map(row)));
    });
  };

  const rest = neighbours.length > mostUngrouped ? neighbours.slice(closest) : [];
  const whyNone = owner.neighbours > 0 ? "All its relations are filtered out." : "No import, call, commit or note ties it to another file.";
  const list = element(
    "div.nodes",
    {},
    neighbours.slice(0, neighbours.length - rest.length).map(row),
    rest.length > 0 && [element("h3.heading", {}, `${number(rest.length)} more, by folder`), ...byFolder(rest)],
    neighbours.length === 0 && element("p.hint", {}, whyNone),
  );
  const title = element("h2", {}, element("b.clip", {}, nameOf(owner)), element("span.hint", {}, counted(neighbours.length, "connection")));
  return element("section.column", {}, title, walkWithArrows(list));
}

/** @param {Relation[]} relations */
function kindsOf(relations) {
  return Object.keys(relationKinds).filter((kind) => relations.some((relation) => relation.kind === kind));
}

/** @param {Relation} relation */
function relationLine({ kind, sign, verb, detail }) {
  const words = `${verb} ${detail}`.trim();
  return element(`span.relation.clip.${kind}`, { title: words }, element("i", { "data-sign": sign }, verb), detail && ` ${detail}`);
}

/**
 * A folded group, whose rows are made when it is first opened.
 * @param {string} name
 * @param {Neighbour[]} members
 * @param {boolean} open
 * @param {() => HTMLElement[]} makeRows
 */
function group(name, members, open, makeRows) {
  const summary = element(
    "summary.node",
    { title: name, "data-kinds": kindsOf(members.flatMap(({ relations }) => relations)).join(" ") },
    swatch({ ...lookOf(members[0].file, "folder"), shape: "ring" }),
    element("div.named", {}, element("span.clip", {}, shortFolder(name)), element("span.count", {}, counted(members.length, "file"))),
  );
  const made = element("details", { open }, summary, open && makeRows());
  if (!open) made.addEventListener("toggle", () => made.append(...makeRows()), { once: true });
  return made;
}
