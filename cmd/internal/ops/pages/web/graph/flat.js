import { breakable, byId, element, fill, isShown } from "../common/dom.js";
import { linkTo, route } from "../common/page.js";
import { number, shortFolder } from "../common/text.js";
import { colouring } from "./colouring.js";
import { column } from "./column.js";
import { symbolNames } from "./details.js";
import { nameOf } from "./model.js";
import { facing, paintGlobe, surfaceOf } from "./paint.js";
import { showPanel } from "./panel.js";
import { neighboursOf, relationKinds, without } from "./relations.js";
import { showSymbol } from "./symbol.js";

/** @import { File } from "./model.js" */
/** @import { Neighbour } from "./relations.js" */

const levels = byId("levels");
const wires = /** @type {HTMLCanvasElement} */ (byId("wires"));
const inset = /** @type {HTMLCanvasElement} */ (element("canvas.ball", { "aria-hidden": "true" }));
/** The second sign of a relation's kind, beside its colour. @type {Record<string, number[]>} */
const dashes = { imports: [], calls: [], together: [5, 4], note: [1.5, 3.5] };

/** The columns on view, which keep their scroll and open groups while they stay. @type {Map<string, HTMLElement>} */
let columns = new Map();
let paintInset = () => {};
let depth = 0;
let opened = "";

/**
 * Shows the last file of a trail, or the symbol of it that the address names.
 * @param {File[]} trail
 */
export function showFlat(trail) {
  const file = trail[trail.length - 1];
  const symbol = symbolNames(file).find((name) => name === route().get("symbol")) ?? "";
  byId("symbol").hidden = !symbol;
  byId("stage").hidden = byId("relations").hidden = Boolean(symbol);
  if (symbol) showSymbol(trail, symbol);
  else showConnections(trail);
  showTrail(trail, symbol);
  showPanel(file, symbol);
  if (opened !== `${file.id} ${symbol}`) byId("flat").scrollTop = byId("symbol").scrollTop = 0;
  opened = `${file.id} ${symbol}`;
}

/**
 * Shows those of the last two files of a trail.
 * @param {File[]} trail
 */
function showConnections(trail) {
  const hidden = route().getAll("hide");
  const first = Math.max(0, trail.length - 2);
  const owners = trail.slice(first);
  const all = owners.map(neighboursOf);
  const shown = all.map((neighbours) => without(neighbours, hidden));

  const before = columns;
  columns = new Map();
  shown.forEach((neighbours, i) => {
    const upTo = trail.slice(0, first + i + 1);
    const key = JSON.stringify([upTo.map((file) => file.id), hidden, colouring()]);
    columns.set(key, before.get(key) ?? column(upTo, neighbours, owners[i + 1]));
  });
  const scrolled = [...columns.values()].map((made) => ({ list: made.children[1], top: made.children[1].scrollTop }));
  fill(levels, origin(trail.slice(0, first + 1)), [...columns.values()]);
  levels.dataset.levels = String(owners.length);
  for (const { list, top } of scrolled) list.scrollTop = top;
  markChosen(owners[1]);

  // Seen from straight above, arcs would be straight lines.
  const { yaw, pitch } = facing(owners[0].at, 1);
  const camera = { yaw: yaw - 0.25, pitch: pitch + 0.45, zoom: 0.95 };
  const scene = { camera, mode: colouring(), labelled: false, file: owners[0], neighbours: shown[0].map(({ file }) => file) };
  paintInset = () => paintGlobe(inset, scene);
  showFilters(all[all.length - 1], hidden);
  repaint();
  slide(first - depth);
  depth = first;
}

/** @param {File[]} trail up to the file that the first column belongs to */
function origin(trail) {
  const file = trail[trail.length - 1];
  const href = linkTo({ file: trail.map(({ path }) => path), symbol: "" });
  const folder = element("span.hint", {}, breakable(shortFolder(file.dir, 30)));
  const card = element("a.card", { href, title: file.path }, element("b", {}, breakable(nameOf(file))), folder);
  return element("div.origin", {}, inset, card);
}

/** @param {File | undefined} chosen */
function markChosen(chosen) {
  for (const node of levels.querySelectorAll("[aria-current]")) node.removeAttribute("aria-current");
  const node = [...levels.children[1].querySelectorAll("a")].find((link) => link.dataset.path === chosen?.path);
  node?.setAttribute("aria-current", "true");
  node?.scrollIntoView({ block: "nearest" });
}

/** @param {number} steps along the trail; negative is back */
function slide(steps) {
  if (steps === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = { transform: `translateX(${Math.sign(steps) * 38}%)`, opacity: 0.3 };
  for (const layer of [wires, levels]) layer.animate([from, {}], { duration: 320, easing: "cubic-bezier(.2, .8, .2, 1)" });
}

/**
 * @param {File[]} trail
 * @param {string} symbol
 */
function showTrail(trail, symbol) {
  const steps = trail.map((file, i) => {
    const href = linkTo({ file: trail.slice(0, i + 1).map(({ path }) => path), symbol: "" });
    return element("a", { href, title: file.path, "aria-current": !symbol && i === trail.length - 1 }, nameOf(file));
  });
  if (symbol) steps.push(element("a", { href: location.hash, "aria-current": true }, symbol));
  const whole = route().get("view") === "layers" ? "← Layers" : "← Sphere";
  const nav = fill(byId("trail"), element("a", { href: linkTo({ file: "", symbol: "" }) }, whole), steps);
  nav.scrollLeft = nav.scrollWidth;
}

/**
 * @param {Neighbour[]} neighbours
 * @param {string[]} hidden
 */
function showFilters(neighbours, hidden) {
  const buttons = Object.entries(relationKinds).map(([kind, label]) => {
    const on = !hidden.includes(kind);
    const count = neighbours.filter(({ relations }) => relations.some((relation) => relation.kind === kind)).length;
    const button = element(`button.${kind}`, { id: `show-${kind}`, "aria-pressed": String(on) }, label, element("span.count", {}, number(count)));
    button.addEventListener("click", () => {
      location.hash = linkTo({ hide: on ? [...hidden, kind] : hidden.filter((other) => other !== kind) });
    });
    return button;
  });
  fill(byId("relations"), buttons);
}

/** Draws a wire for each kind of relation, from a column's file to each of its rows that is in sight. */
function paintWires() {
  const { context, theme } = surfaceOf(wires);
  const frame = wires.getBoundingClientRect();
  const sources = [levels.querySelector(".card"), levels.querySelector("[aria-current]")];
  [...columns.values()].forEach((made, i) => {
    const source = sources[i];
    if (!source || !isShown(source)) return;
    const sight = made.children[1].getBoundingClientRect();
    const from = source.getBoundingClientRect();
    const [fromX, fromY] = [from.right - frame.left, Math.max(sight.top, Math.min(sight.bottom, from.top + from.height / 2)) - frame.top];
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (made.querySelectorAll(".node"))) {
      const to = node.children[0].getBoundingClientRect();
      if (!isShown(node) || to.top < sight.top || to.bottom > sight.bottom) continue;
      const kinds = (node.dataset.kinds ?? "").split(" ");
      const lit = node.matches(":hover, :focus-visible, [aria-current]");
      context.globalAlpha = lit ? 1 : sources[i + 1] ? 0.22 : 0.55;
      context.lineWidth = lit ? 1.8 : 1.1;
      kinds.forEach((kind, k) => {
        const [toX, toY] = [to.left - frame.left - 4, to.top + to.height / 2 - frame.top + (k - (kinds.length - 1) / 2) * 3];
        const middle = (fromX + sight.left - frame.left) / 2;
        context.strokeStyle = theme(`--${kind}`);
        context.setLineDash(dashes[kind]);
        context.beginPath();
        context.moveTo(fromX, fromY);
        context.bezierCurveTo(middle, fromY, middle, toY, sight.left - frame.left, toY);
        context.lineTo(toX, toY);
        context.stroke();
      });
    }
  });
}

function repaint() {
  if (wires.clientWidth === 0) return;
  paintInset();
  paintWires();
}

for (const type of ["scroll", "toggle", "pointerover", "pointerleave", "focusin"]) {
  levels.addEventListener(type, () => requestAnimationFrame(paintWires), true);
}
new ResizeObserver(repaint).observe(wires);
