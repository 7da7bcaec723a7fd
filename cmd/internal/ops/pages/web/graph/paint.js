import { grouped, shortFolder } from "../common/text.js";
import { lookOf } from "./colouring.js";
import { centreOf, cosine, files, folders, highest, overview } from "./model.js";

/** @import { File, Folder, Vector } from "./model.js" */
/** @import { Look } from "./colouring.js" */

/** @typedef {{yaw: number, pitch: number, zoom: number}} Camera */
/** @typedef {{from: File, to: File}} Arc */

/**
 * @typedef {object} Scene
 * @property {Camera} camera
 * @property {string} mode of colouring
 * @property {boolean} labelled
 * @property {Folder} [folder] the others are dimmed
 * @property {File} [file] has arcs to its neighbours
 * @property {File[]} [neighbours]
 * @property {Arc[]} [arcs] are drawn while there is no file
 */

const mostArcs = 120;
/** Up to this many files the far side shows through. */
const sparse = 300;

/** @type {Map<string, Look[]>} */
const looksByMode = new Map();
const hubs = highest(files, (file) => file.neighbours + 1, Infinity);
const dirs = [...grouped(files, (file) => file.dir)]
  .filter(([dir, members]) => members.length >= 6 && dir !== "" && dir !== members[0].folder.path + "/")
  .map(([dir, members]) => ({ name: dir.slice(members[0].folder.path.length + 1).split("/").slice(-3).join("/"), members, centre: centreOf(members) }))
  .sort((a, b) => b.members.length - a.members.length);

/**
 * Gives a canvas's context in CSS pixels, cleared, and the theme's colours.
 * @param {HTMLCanvasElement} canvas
 */
export function surfaceOf(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const scale = Math.min(devicePixelRatio, 2);
  if (canvas.width !== Math.round(width * scale)) canvas.width = Math.round(width * scale);
  if (canvas.height !== Math.round(height * scale)) canvas.height = Math.round(height * scale);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width, height);
  const style = getComputedStyle(canvas);
  /** @type {Record<string, string>} */
  const known = {};
  return { context, width, height, theme: (/** @type {string} */ name) => (known[name] ??= style.getPropertyValue(name)) };
}

/** @typedef {ReturnType<typeof surfaceOf>} Surface */
/** @typedef {ReturnType<typeof lensOf>} Lens */

/**
 * @param {{width: number, height: number}} size
 * @param {Camera} camera
 */
export function lensOf({ width, height }, { yaw, pitch, zoom }) {
  const radius = Math.min(width, height) * 0.45 * zoom;
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return {
    radius,
    /** The pixels between neighbouring files in the middle. */
    spacing: radius * overview.spacing,
    /**
     * Depth is 1 in the middle, 0 at the rim, and negative behind.
     * @param {Vector} at
     */
    project(at) {
      const forward = at[0] * sinYaw + at[2] * cosYaw;
      return {
        x: width / 2 + radius * (at[0] * cosYaw - at[2] * sinYaw),
        y: height / 2 - radius * (at[1] * cosPitch - forward * sinPitch),
        depth: at[1] * sinPitch + forward * cosPitch,
      };
    },
  };
}

/**
 * @param {Vector} at
 * @param {number} zoom
 * @returns {Camera}
 */
export function facing([x, y, z], zoom) {
  return { yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)), zoom };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function paintGlobe(canvas, scene) {
  const surface = surfaceOf(canvas);
  const lens = lensOf(surface, scene.camera);
  // The ball is the canvas's background, which the browser keeps between frames.
  canvas.style.setProperty("--radius", `${lens.radius * 1.025}px`);
  paintFiles(surface, lens, scene);
  if (scene.file) paintSelection(surface, lens, scene.file, scene.neighbours ?? []);
  else paintArcs(surface, lens, scene.arcs ?? [], 0.45, 0);
  if (scene.labelled) paintLabels(surface, lens, scene);
  surface.context.globalAlpha = 1;
}

/** @param {Lens} lens */
function dotRadius(lens) {
  return Math.max(0.7, Math.min(lens.spacing * 0.34, 3.4 + lens.spacing * 0.07, 8));
}

/**
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {Scene} scene
 */
function paintFiles({ context, width, height, theme }, lens, { mode, folder, file: selected, neighbours }) {
  const looks = looksByMode.get(mode) ?? files.map((file) => lookOf(file, mode));
  looksByMode.set(mode, looks);
  const lit = selected && new Set([selected, ...(neighbours ?? [])]);
  const unit = dotRadius(lens);
  let colour = "";
  context.lineWidth = 1.4;
  for (const file of files) {
    const { x, y, depth } = lens.project(file.at);
    if ((depth < 0 && files.length > sparse) || x < -20 || y < -20 || x > width + 20 || y > height + 20) continue;
    const look = looks[file.id];
    if (look.colour !== colour) context.fillStyle = context.strokeStyle = theme((colour = look.colour));
    const dimmed = lit ? !lit.has(file) : folder && file.folder !== folder;
    const minor = mode === "folder" && file.role !== "source" && !lit?.has(file);
    const nearness = Math.sqrt(Math.max(depth, 0));
    context.globalAlpha = (0.25 + 0.75 * nearness) * (dimmed ? 0.3 : 1) * (minor ? 0.68 : 1);
    paintShape(context, look.shape, x, y, unit * look.size * (0.45 + 0.55 * nearness));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Look["shape"]} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function paintShape(context, shape, x, y, radius) {
  context.beginPath();
  if (shape === "disc" || shape === "ring") {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    const corners = shape === "diamond" ? 4 : 3;
    for (let i = 0; i < corners; i++) {
      const angle = (2 * Math.PI * i) / corners;
      context.lineTo(x + 1.3 * radius * Math.sin(angle), y - 1.3 * radius * Math.cos(angle));
    }
  }
  if (shape === "ring") context.stroke();
  else context.fill();
}

/**
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {Arc[]} arcs
 * @param {number} opacity
 * @param {number} behind the share of it that is left to an arc with an end on the far side
 */
function paintArcs({ context, theme }, lens, arcs, opacity, behind) {
  const steps = 28;
  context.lineWidth = 1;
  for (const { from, to } of arcs) {
    const ends = [from, to].map((file) => lens.project(file.at).depth);
    // An arc fades as an end turns away, so that it does not stand out from the rim.
    const share = Math.max(files.length <= sparse ? 0.3 : behind, Math.min(1, 3 * Math.min(...ends)));
    if (Math.max(...ends) < 0 || share === 0) continue;
    const angle = Math.acos(Math.max(-1, Math.min(1, cosine(from.at, to.at))));
    const height = 0.05 * Math.min(angle, 1.5);
    context.globalAlpha = opacity * share;
    context.strokeStyle = theme(`--hue-${to.folder.hue}`);
    context.beginPath();
    for (let step = 0; step <= steps; step++) {
      const [left, gone] = [Math.sin(angle * (1 - step / steps)), Math.sin((angle * step) / steps)];
      const [x, y, z] = from.at.map((part, axis) => part * left + to.at[axis] * gone);
      const lift = (1 + height * Math.sin((Math.PI * step) / steps)) / Math.hypot(x, y, z);
      const point = lens.project([x * lift, y * lift, z * lift]);
      if (point.depth >= 0 || files.length <= sparse) context.lineTo(point.x, point.y);
    }
    context.stroke();
  }
}

/**
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {File} file
 * @param {File[]} neighbours
 */
function paintSelection(surface, lens, file, neighbours) {
  const { context, theme } = surface;
  paintArcs(surface, lens, neighbours.slice(0, mostArcs).map((to) => ({ from: file, to })), neighbours.length > 40 ? 0.5 : 0.8, 0.3);
  const { x, y } = lens.project(file.at);
  context.globalAlpha = 1;
  context.lineWidth = 2;
  context.fillStyle = context.strokeStyle = theme("--ink");
  paintShape(context, "disc", x, y, dotRadius(lens) + 1);
  paintShape(context, "ring", x, y, dotRadius(lens) + 6);
}

/**
 * Gives the middle of the part of a folder that is in sight. There is none where that part curves round other folders.
 * @param {Folder} folder
 * @param {Lens} lens
 */
function middleInSight(folder, lens) {
  const middle = centreOf(folder.files, (file) => Math.max(0, lens.project(file.at).depth) ** 2 + 1e-6);
  const near = Math.cos(Math.min(Math.PI, 3 * overview.spacing));
  return folder.files.filter(({ at }) => cosine(at, middle) >= near).length >= Math.min(8, folder.files.length / 2) ? middle : undefined;
}

/**
 * Names the main folders, and as room allows the folders below them and the best connected files.
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {Scene} scene
 */
function paintLabels({ context, width, height, theme }, lens, scene) {
  /** @type {{x: number, y: number, reach: number}[]} */
  const taken = [];
  /** @type {(text: string, at: Vector, drop: number) => void} */
  const label = (text, at, drop) => {
    const { x, y: dotY, depth } = lens.project(at);
    const y = dotY + drop;
    if (depth < 0.3 || x < 0 || y < 0 || x > width || y > height) return;
    const reach = context.measureText(text).width / 2 + 6;
    if (taken.some((other) => Math.abs(other.y - y) < 22 && Math.abs(other.x - x) < other.reach + reach)) return;
    taken.push({ x, y, reach });
    const ink = context.fillStyle;
    const fade = Math.min(1, (depth - 0.3) * 25);
    context.globalAlpha = 0.82 * fade;
    context.fillStyle = theme("--surface");
    context.beginPath();
    context.roundRect(x - reach, y - 10, 2 * reach, 20, 6);
    context.fill();
    context.globalAlpha = fade;
    context.fillStyle = ink;
    context.fillText(text, x, y + 0.5);
  };
  const across = (/** @type {File[]} */ members) => Math.sqrt(members.length) * lens.spacing;
  const inView = (/** @type {File} */ file) => !scene.folder || file.folder === scene.folder;
  context.textAlign = "center";
  context.textBaseline = "middle";

  context.fillStyle = theme("--ink");
  context.font = `600 13px ${theme("--sans")}`;
  for (const folder of folders) {
    if (across(folder.files) <= 44 && folder !== scene.folder) continue;
    const middle = middleInSight(folder, lens);
    if (middle) label(shortFolder(folder.label, 28), middle, folder.files.length < 9 ? -22 : 0);
  }
  context.fillStyle = theme("--soft");
  context.font = `500 12px ${theme("--sans")}`;
  for (const { name, members, centre } of dirs) {
    if (across(members) > 130 && inView(members[0])) label(name, centre, 0);
  }
  context.font = `11px ${theme("--mono")}`;
  const room = lens.spacing < 38 ? 0 : (width * height) / 9000;
  for (const file of hubs) {
    if (taken.length >= room) break;
    if (inView(file)) label(file.name, file.at, dotRadius(lens) * 1.7 + 11);
  }
}
