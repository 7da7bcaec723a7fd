import { byId, element, fill } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted, grouped, number } from "../common/text.js";
import { layered } from "./layering.js";
import { folderName, folderSwatch } from "./legend.js";
import { folders, ties } from "./model.js";
import { paintHead, surfaceOf, tieWidth } from "./paint.js";

/** @import { Folder, Tie } from "./model.js" */
/** @import { Point } from "./paint.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("arrows"));
/** @type {ReturnType<typeof layered> | undefined} */
let layout;
/** @type {Folder | undefined} */
let chosen;

/** @param {Folder} folder */
const idOf = (folder) => `box-${folder.path}`;

/**
 * Shows the main folders, each above those that it uses.
 * @param {Folder | undefined} folder has all its arrows
 */
export function showLayers(folder) {
  layout ??= layered(ties);
  chosen = folder;
  const apart = folders.filter(({ uses, usedBy }) => uses.length + usedBy.length === 0);
  const cut = `${number(layout.outline.length)} of ${counted(ties.length, "arrow")} are drawn; the rest follow from these, or run upwards.`;
  const key = folder
    ? [element("span.uses", {}, `→ what ${folder.label} uses`), " · ", element("span.used-by", {}, "← what uses it")]
    : [`Each folder stands above those that it uses. ${layout.outline.length < ties.length ? `${cut} Choose a folder for all of its own.` : ""}`];
  fill(byId("layers-key"), key);
  fill(
    byId("boxes"),
    layout.layers.map((layer) => element("div.layer", {}, layer.map(box))),
    apart.length > 0 && element("div.layer.apart", {}, element("h2.heading", {}, "No source imports to or from these"), apart.map(box)),
  );
  paintArrows();
}

/** @param {Folder} folder */
function box(folder) {
  const [used, using] = [chosen?.uses.find(({ to }) => to === folder), chosen?.usedBy.find(({ from }) => from === folder)];
  const counts = [used && element("span.uses", {}, `→ ${number(used.files)}`), using && element("span.used-by", {}, `← ${number(using.files)}`)];
  return element(
    chosen && chosen !== folder && !used && !using ? "a.box.faded" : "a.box",
    { id: idOf(folder), href: linkTo({ folder: folder === chosen ? "" : folder.path, dir: "" }), title: folder.path, "aria-current": folder === chosen },
    folderSwatch(folder),
    element("b", {}, folderName(folder)),
    element("span.hint", {}, used || using ? counts : counted(folder.files.length, "file")),
  );
}

function paintArrows() {
  if (canvas.clientWidth === 0) return;
  const { context, theme } = surfaceOf(canvas);
  const frame = canvas.getBoundingClientRect();
  const shown = chosen ? [...chosen.uses, ...chosen.usedBy] : (layout?.outline ?? []);
  const rectOf = (/** @type {Folder} */ folder) => byId(idOf(folder)).getBoundingClientRect();
  const middle = (/** @type {Folder} */ folder) => rectOf(folder).left + rectOf(folder).width / 2;
  /**
   * Gives the place where an arrow meets a box. Those of one edge are spread along it, in the order of their far ends.
   * @type {(tie: Tie, folder: Folder) => {x: number, y: number, out: number}}
   */
  const port = (tie, folder) => {
    const rect = rectOf(folder);
    const farEnd = (/** @type {Tie} */ { from, to }) => (from === folder ? to : from);
    const isBelow = (/** @type {Tie} */ one) => rectOf(farEnd(one)).top >= rect.top;
    const sharing = shown.filter((one) => (one.from === folder || one.to === folder) && isBelow(one) === isBelow(tie));
    sharing.sort((a, b) => middle(farEnd(a)) - middle(farEnd(b)));
    const x = rect.left + (rect.width * (sharing.indexOf(tie) + 1)) / (sharing.length + 1) - frame.left;
    return { x, y: (isBelow(tie) ? rect.bottom : rect.top) - frame.top, out: isBelow(tie) ? 1 : -1 };
  };
  const boxes = folders.map(rectOf).map(({ x, y, width, height }) => new DOMRect(x - frame.left, y - frame.top, width, height));
  const rows = [...grouped(boxes, ({ top }) => Math.round(top)).values()].sort((a, b) => a[0].top - b[0].top);
  for (const tie of shown) {
    const [start, end] = [port(tie, tie.from), port(tie, tie.to)];
    const neck = { x: end.x, y: end.y + 8 * end.out };
    context.strokeStyle = context.fillStyle = theme(!chosen ? "--faint" : tie.from === chosen ? "--uses" : "--used-by");
    context.lineWidth = tieWidth(tie);
    context.beginPath();
    context.moveTo(start.x, start.y);
    let last = { x: start.x, y: start.y };
    for (const next of [...detour(start, neck, rows), neck]) {
      const between = start.out === end.out ? last.y + 24 * start.out : (last.y + next.y) / 2;
      context.bezierCurveTo(last.x, between, next.x, between, next.x, next.y);
      last = next;
    }
    context.stroke();
    paintHead(context, neck, end);
  }
}

/**
 * Gives the points by which an arrow passes the rows between its ends. Behind a box it would seem to start there.
 * The place that it takes is added to each row, so that the next arrow runs beside it.
 * @param {Point} start
 * @param {Point} end
 * @param {DOMRect[][]} rows from the top
 */
function detour(start, end, rows) {
  const gap = 7;
  const passed = rows.filter(([{ top, bottom }]) => top > Math.min(start.y, end.y) && bottom < Math.max(start.y, end.y));
  const downward = start.y < end.y;
  return (downward ? passed : passed.reverse()).flatMap((row) => {
    const [{ top, bottom, height }] = row;
    const straight = start.x + ((end.x - start.x) * (top + height / 2 - start.y)) / (end.y - start.y);
    const free = [straight, ...row.flatMap(({ left, right }) => [left - gap, right + gap])]
      .filter((place) => place > 0 && place < canvas.clientWidth && row.every(({ left, right }) => place < left - gap + 1 || place > right + gap - 1));
    const x = free.sort((a, b) => Math.abs(a - straight) - Math.abs(b - straight))[0] ?? straight;
    row.push(new DOMRect(x, top, 0, height));
    return (downward ? [top, bottom] : [bottom, top]).map((y) => ({ x, y }));
  });
}

new ResizeObserver(paintArrows).observe(canvas);
