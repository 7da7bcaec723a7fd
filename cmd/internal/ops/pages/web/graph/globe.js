import { byId, element, fill } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { badge } from "../common/states.js";
import { counted, shortFolder } from "../common/text.js";
import { bestSide, centreOf, files, overview, ties } from "./model.js";
import { facing, lensOf, paintGlobe } from "./paint.js";
import { neighboursOf } from "./relations.js";

/** @import { File, Folder } from "./model.js" */
/** @import { Camera, Label, Scene } from "./paint.js" */

const canvas = /** @type {HTMLCanvasElement} */ (byId("globe"));
const tip = byId("tip");
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const mostZoom = Math.max(2, 0.3 / overview.spacing);
/** Radians a millisecond, until the first touch. */
const drift = 0.00004;
/** A press that moves fewer pixels is a click. */
const slack = 5;

const camera = facing(bestSide(), 1);
/** @type {Scene} */
const scene = { camera, mode: "folder", labelled: true };
/** @type {Camera | undefined} */
let destination;
let drifting = !calm;
let frame = 0;
let lastTime = 0;
let paintedSize = "";
/** @type {Label[]} */
let labels = [];
let shownDir = "";

/**
 * @param {string} mode
 * @param {Folder | undefined} folder
 * @param {string} dir below that
 * @returns {string} what the arrows leave out
 */
export function showGlobe(mode, folder, dir) {
  const own = folder && [...folder.uses, ...folder.usedBy];
  const arrows = mode === "folder" && !dir ? (own ?? ties) : [];
  if (folder !== scene.folder || dir !== shownDir) {
    const members = dir ? files.filter((file) => file.dir === dir) : folder?.files;
    // Arrows may lead anywhere, so the whole sphere stays in sight.
    const zoom = members && arrows.length === 0 ? Math.min(1.1 / (Math.sqrt(members.length) * overview.spacing), 3, mostZoom) : 1;
    flyTo(members ? facing(centreOf(members), Math.max(1, zoom)) : { ...camera, zoom });
  }
  shownDir = dir;
  Object.assign(scene, { mode, folder, ties: arrows });
  pointAt(undefined);
  return !folder && arrows.length > 1 ? `Of ${counted(ties.length, "arrow")}, the strongest on this side.` : "";
}

/** Lets the sphere turn by itself, unless it has been touched. */
export function startDrifting() {
  if (drifting) repaint();
}

function canvasSize() {
  return `${canvas.clientWidth} ${canvas.clientHeight}`;
}

function repaint() {
  frame ||= requestAnimationFrame((time) => {
    const elapsed = Math.min(time - lastTime, 100);
    [frame, lastTime, paintedSize] = [0, time, canvasSize()];
    if (canvas.clientWidth === 0) return;
    if (drifting) camera.yaw -= drift * elapsed;
    if (destination) approach(destination, calm ? 1 : 1 - Math.exp(-elapsed / 110));
    labels = paintGlobe(canvas, scene);
    // Drifting waits for the details, which it would slow down.
    if ((drifting && document.body.dataset.ready) || destination) repaint();
  });
}

/** @param {Camera} target */
function flyTo(target) {
  const turns = Math.round((camera.yaw - target.yaw) / (2 * Math.PI));
  destination = { ...target, yaw: target.yaw + turns * 2 * Math.PI };
  drifting = false;
  repaint();
}

/**
 * @param {Camera} target
 * @param {number} share of the way
 */
function approach(target, share) {
  const axes = /** @type {const} */ (["yaw", "pitch", "zoom"]);
  for (const axis of axes) camera[axis] += (target[axis] - camera[axis]) * share;
  if (axes.every((axis) => Math.abs(target[axis] - camera[axis]) < 0.001)) destination = undefined;
}

/**
 * Turns the sphere by so many pixels, and zooms it by a factor.
 * @param {number} right
 * @param {number} down
 * @param {number} factor
 */
function move(right, down, factor) {
  const { radius } = lens();
  camera.yaw -= right / radius;
  camera.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, camera.pitch + down / radius));
  camera.zoom = Math.max(0.6, Math.min(mostZoom, camera.zoom * factor));
  [drifting, destination] = [false, undefined];
  pointAt(undefined);
}

function lens() {
  return lensOf({ width: canvas.clientWidth, height: canvas.clientHeight }, camera);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} reach in pixels
 */
function fileNear(x, y, reach) {
  const { project } = lens();
  let nearest;
  for (const file of files) {
    const point = project(file.at);
    const distance = Math.hypot(point.x - x, point.y - y);
    if (point.depth > 0 && distance < reach) [nearest, reach] = [file, distance];
  }
  return nearest;
}

/**
 * @param {number} x
 * @param {number} y
 */
function labelAt(x, y) {
  return labels.find((label) => Math.abs(label.x - x) <= label.reach && Math.abs(label.y - y) <= 10);
}

/**
 * A label lies over the points, and the sphere holds still for it.
 * @param {number} x
 * @param {number} y
 */
function hover(x, y) {
  const label = labelAt(x, y);
  if (label) drifting = false;
  pointAt(label ? label.file : fileNear(x, y, 12));
  canvas.classList.toggle("pointing", Boolean(label ?? scene.file));
}

/** @param {File | undefined} file */
function pointAt(file) {
  repaint();
  if (file === scene.file) return;
  scene.file = file;
  scene.neighbours = file && neighboursOf(file).map((neighbour) => neighbour.file);
  tip.hidden = !file;
  if (!file) return;
  drifting = false;
  fill(
    tip,
    element("b.clip", {}, file.name),
    element("span.clip.hint", {}, shortFolder(file.dir, 48)),
    element("p", {}, `${counted(file.neighbours, "connection")} · ${counted(file.commits, "commit")} `, file.state && badge(file.state)),
  );
  const { x, y } = lens().project(file.at);
  tip.style.left = `${Math.max(8, Math.min(x + 18, canvas.clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${y > 120 ? y - tip.offsetHeight - 16 : y + 18}px`;
}

/** @param {File | undefined} file */
function open(file) {
  if (file) location.hash = linkTo({ file: file.path });
}

function followPointers() {
  /** @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let travelled = 0;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    travelled = pressed.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const was = pressed.get(pointerId);
    if (!was) return hover(x, y);
    const other = [...pressed.values()].find((point) => point !== was);
    pressed.set(pointerId, { x, y });
    travelled += Math.hypot(x - was.x, y - was.y);
    if (other) move(0, 0, (1 + Math.hypot(x - other.x, y - other.y)) / (1 + Math.hypot(was.x - other.x, was.y - other.y)));
    else if (travelled > slack) move(x - was.x, y - was.y, 1);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || travelled > slack) return;
    const label = labelAt(event.offsetX, event.offsetY);
    if (label) location.hash = linkTo(label.opens);
    else open(fileNear(event.offsetX, event.offsetY, event.pointerType === "touch" ? 24 : 12));
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => pointAt(undefined));
  canvas.addEventListener("wheel", zoomAtPointer, { passive: false });
}

/**
 * Zooms, and turns so that what is under the pointer stays there.
 * @param {WheelEvent} event
 */
function zoomAtPointer(event) {
  event.preventDefault();
  const before = camera.zoom;
  move(0, 0, Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015)));
  const growth = camera.zoom / before - 1;
  move((canvas.clientWidth / 2 - event.offsetX) * growth, (canvas.clientHeight / 2 - event.offsetY) * growth, 1);
}

function followKeys() {
  /** @type {Record<string, [number, number, number]>} */
  const moves = {
    ArrowLeft: [24, 0, 1], ArrowRight: [-24, 0, 1], ArrowUp: [0, 24, 1], ArrowDown: [0, -24, 1],
    "+": [0, 0, 1.3], "=": [0, 0, 1.3], "-": [0, 0, 1 / 1.3],
  };
  const middle = () => fileNear(canvas.clientWidth / 2, canvas.clientHeight / 2, Infinity);
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter") open(middle());
    if (!moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(...moves[event.key]);
    pointAt(middle());
  });
  byId("zoom-in").addEventListener("click", () => move(...moves["+"]));
  byId("zoom-out").addEventListener("click", () => move(...moves["-"]));
}

followPointers();
followKeys();
// An observer also reports the size that the first frame was already drawn for.
new ResizeObserver(() => canvasSize() !== paintedSize && repaint()).observe(canvas);
