import { grouped, shortFolder } from "../common/text.js";
import { lookOf } from "./colouring.js";
import { centreOf, cosine, files, folders, highest, nameOf, overview } from "./model.js";

/** @import { File, Folder, Tie, Vector } from "./model.js" */
/** @import { Look } from "./colouring.js" */

/** @typedef {{yaw: number, pitch: number, zoom: number}} Camera */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {reach: number, file?: File, opens: Record<string, string>}} Label what a click on it changes in the address */

/**
 * @typedef {object} Scene
 * @property {Camera} camera
 * @property {string} mode of colouring
 * @property {boolean} labelled
 * @property {Folder} [folder] the others are dimmed
 * @property {File} [file] has arcs to its neighbours
 * @property {File[]} [neighbours]
 * @property {Tie[]} [ties] are drawn while there is no file
 */

const mostArcs = 120;
/** Of all folders' arrows, so many are drawn. */
const mostTies = 10;
/** Up to this many files the far side shows through. */
const sparse = 300;

/** @type {Map<string, Look[]>} */
const looksByMode = new Map();
const hubs = highest(files, (file) => file.neighbours + 1, Infinity);
const dirs = [...grouped(files, (file) => file.dir)]
  .filter(([dir, members]) => members.length >= 6 && dir !== "" && dir !== members[0].folder.path + "/")
  .map(([dir, members]) => ({ dir, name: dir.slice(members[0].folder.path.length + 1).split("/").slice(-3).join("/"), members, centre: centreOf(members) }))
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
 * @returns {Label[]}
 */
export function paintGlobe(canvas, scene) {
  const surface = surfaceOf(canvas);
  const lens = lensOf(surface, scene.camera);
  // The ball is the canvas's background, which the browser keeps between frames.
  canvas.style.setProperty("--radius", `${lens.radius * 1.025}px`);
  paintFiles(surface, lens, scene);
  if (scene.file) paintSelection(surface, lens, scene.file, scene.neighbours ?? []);
  const tips = scene.file ? [] : paintTies(surface, lens, scene);
  const labels = scene.labelled ? paintLabels(surface, lens, scene, tips) : [];
  surface.context.globalAlpha = 1;
  return labels;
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
    const corners = shape === "triangle" ? 3 : 4;
    for (let i = 0; i < corners; i++) {
      const angle = (2 * Math.PI * (shape === "square" ? i + 0.5 : i)) / corners;
      context.lineTo(x + 1.3 * radius * Math.sin(angle), y - 1.3 * radius * Math.cos(angle));
    }
  }
  if (shape === "ring") context.stroke();
  else context.fill();
}

/**
 * Gives the points of the shortest way over the sphere, a little above it.
 * @param {Lens} lens
 * @param {Vector} from
 * @param {Vector} to
 * @param {number} bow how far it bends to its left, so that the way back is another
 */
function arcBetween(lens, from, to, bow = 0) {
  const steps = 28;
  const angle = Math.acos(Math.max(-1, Math.min(1, cosine(from, to))));
  const height = 0.05 * Math.min(angle, 1.5);
  const left = [1, 2, 0].map((axis) => from[axis] * to[(axis + 1) % 3] - from[(axis + 1) % 3] * to[axis]);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const [ahead, gone, rise] = [Math.sin(angle * (1 - step / steps)), Math.sin((angle * step) / steps), Math.sin((Math.PI * step) / steps)];
    const [x, y, z] = from.map((part, axis) => part * ahead + to[axis] * gone + left[axis] * bow * rise * Math.sin(angle));
    const lift = (1 + height * rise) / Math.hypot(x, y, z);
    return lens.project([x * lift, y * lift, z * lift]);
  });
}

/**
 * Strokes an arc, dashed where it runs over the far side.
 * @param {CanvasRenderingContext2D} context
 * @param {(Point & {depth: number})[]} points
 */
function strokeArc(context, points) {
  for (const behind of [true, false]) {
    context.setLineDash(behind ? [3, 5] : []);
    context.beginPath();
    points.forEach(({ x, y, depth }, i) => (i > 0 && depth < 0 === behind ? context.lineTo(x, y) : context.moveTo(x, y)));
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} from
 * @param {Point} tip
 */
export function paintHead(context, from, tip) {
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const length = 8 + context.lineWidth;
  context.beginPath();
  context.moveTo(tip.x, tip.y);
  for (const turn of [-0.45, 0.45]) context.lineTo(tip.x - length * Math.cos(angle + turn), tip.y - length * Math.sin(angle + turn));
  context.fill();
}

/** @param {Tie} tie */
export function tieWidth(tie) {
  return Math.min(4, 1 + 0.45 * Math.log2(tie.files));
}

/**
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {Scene} scene
 * @returns {Point[]} the tips of the arrows
 */
function paintTies({ context, theme }, lens, { ties = [], folder }) {
  const inFront = (/** @type {Tie} */ { from, to }) => [from, to].every(({ centre }) => lens.project(centre).depth > 0);
  return (folder ? ties : ties.filter(inFront).slice(0, mostTies)).map((tie) => {
    const whole = arcBetween(lens, tie.from.centre, tie.to.centre, 0.12);
    // An arrow stops short of the labels at its ends.
    const isClear = (/** @type {Point} */ { x, y }) => [whole[0], whole[whole.length - 1]].every((end) => Math.hypot((x - end.x) / 2.6, y - end.y) > 16);
    const points = whole.filter(isClear).length > 3 ? whole.slice(whole.findIndex(isClear), whole.findLastIndex(isClear) + 1) : whole;
    context.globalAlpha = folder ? 0.9 : 0.65;
    context.lineWidth = tieWidth(tie);
    context.strokeStyle = context.fillStyle = theme(!folder ? "--soft" : tie.from === folder ? "--uses" : "--used-by");
    const [before, tip] = points.slice(-2);
    const short = Math.min(1, 8 / Math.hypot(tip.x - before.x, tip.y - before.y));
    strokeArc(context, [...points.slice(0, -1), { ...tip, x: tip.x + (before.x - tip.x) * short, y: tip.y + (before.y - tip.y) * short }]);
    paintHead(context, before, tip);
    return tip;
  });
}

/**
 * @param {Surface} surface
 * @param {Lens} lens
 * @param {File} file
 * @param {File[]} neighbours
 */
function paintArcs({ context, theme }, lens, file, neighbours) {
  context.lineWidth = 1;
  context.globalAlpha = neighbours.length > 40 ? 0.5 : 0.8;
  for (const other of neighbours) {
    context.strokeStyle = theme(`--hue-${other.folder.hue}`);
    strokeArc(context, arcBetween(lens, file.at, other.at));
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
  paintArcs(surface, lens, file, neighbours.slice(0, mostArcs));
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
 * @param {Point[]} tips of arrows, which only a main folder's name may cover
 */
function paintLabels({ context, width, height, theme }, lens, scene, tips) {
  /** @type {Label[]} */
  const taken = [];
  /** @type {(text: string, at: Vector, drop: number, target: Pick<Label, "file" | "opens">, evenBehind?: boolean) => void} */
  const label = (text, at, drop, target, evenBehind) => {
    const { x, y: dotY, depth } = lens.project(at);
    const y = dotY + drop;
    if ((depth < 0.3 && !evenBehind) || x < 0 || y < 0 || x > width || y > height) return;
    const reach = context.measureText(text).width / 2 + 6;
    if (taken.some((other) => Math.abs(other.y - y) < 22 && Math.abs(other.x - x) < other.reach + reach)) return;
    if (target.opens.dir !== "" && tips.some((tip) => Math.abs(tip.y - y) < 20 && Math.abs(tip.x - x) < reach + 10)) return;
    taken.push({ x, y, reach, ...target });
    const ink = context.fillStyle;
    const fade = !evenBehind ? Math.min(1, (depth - 0.3) * 25) : depth < 0 ? 0.7 : 1;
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
  // Each end of an arrow has a name, on the far side too.
  const ends = new Set([scene.folder ?? [], (scene.ties ?? []).flatMap(({ from, to }) => [from, to])].flat());
  const inFront = (/** @type {Folder} */ folder) => Number(lens.project(folder.centre).depth >= 0);
  for (const folder of [...new Set([...ends, ...folders])].sort((a, b) => inFront(b) - inFront(a))) {
    const [name, target] = [shortFolder(folder.label, 28), { opens: { folder: folder.path, dir: "" } }];
    if (ends.has(folder) && (scene.folder || lens.project(folder.centre).depth > 0.3)) {
      label(inFront(folder) ? name : `${name} (far side)`, folder.centre, 0, target, Boolean(scene.folder));
    } else if (across(folder.files) > 44 && !(scene.folder && ends.size > 1)) {
      const middle = middleInSight(folder, lens);
      if (middle) label(name, middle, folder.files.length < 9 ? -22 : 0, target);
    }
  }
  context.fillStyle = theme("--soft");
  context.font = `500 12px ${theme("--sans")}`;
  for (const { dir, name, members, centre } of dirs) {
    if (across(members) > 130 && inView(members[0])) label(name, centre, 0, { opens: { folder: members[0].folder.path, dir } });
  }
  context.font = `11px ${theme("--mono")}`;
  const room = lens.spacing < 38 ? 0 : (width * height) / 9000;
  // With little room, the names of tests and docs would hide the arrows.
  const isRoomy = lens.spacing > 90;
  for (const file of hubs) {
    if (taken.length >= (isRoomy ? room : room / 4)) break;
    if (inView(file) && (isRoomy || file.role === "source")) label(nameOf(file), file.at, dotRadius(lens) * 1.7 + 11, { file, opens: { file: file.path } });
  }
  return taken;
}
