import { readOverview } from "../common/page.js";
import { distinctNames, grouped } from "../common/text.js";

/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} File
 * @property {number} id its place in files
 * @property {string} path
 * @property {string} name
 * @property {string} dir with its last slash; empty at the root
 * @property {Folder} folder
 * @property {string} role source, test, docs and so on
 * @property {number} neighbours
 * @property {number} commits
 * @property {string} state the worst of the claims on it; empty without any
 * @property {Vector} at on the unit sphere
 */

/**
 * A main folder, as `map` lists it: one island of the sphere.
 * @typedef {object} Folder
 * @property {string} path
 * @property {string} label
 * @property {File[]} files
 * @property {Vector} centre
 * @property {number} hue
 * @property {Tie[]} uses
 * @property {Tie[]} usedBy
 */

/** @typedef {{from: Folder, to: Folder, files: number}} Tie how many source files of one folder import from another */

/**
 * @typedef {object} Overview
 * @property {string} name
 * @property {number} commits
 * @property {number} edges
 * @property {number} notes
 * @property {number} spacing between neighbouring files, in radians
 * @property {{path: string, uses?: {path: string, files: number}[]}[]} folders
 * @property {string[]} dirs
 * @property {string[]} classes
 * @property {[name: string, dir: number, folder: number, role: number, neighbours: number, commits: number, state: string, ...at: Vector][]} files
 */

const placeScale = 10000;
const hueCount = 12;

/** @type {Overview} */
export const overview = readOverview();

/** @type {Folder[]} the one with the most code first */
export const folders = overview.folders.map(({ path }) => ({
  path, label: path === "." ? "(root)" : path, files: [], centre: [0, 0, 1], hue: 0, uses: [], usedBy: [],
}));

/** @type {Tie[]} the strongest first */
export const ties = overview.folders
  .flatMap(({ uses = [] }, i) => uses.flatMap(({ path, files: count }) => {
    const to = folderAt(path);
    return to ? [{ from: folders[i], to, files: count }] : [];
  }))
  .sort((a, b) => b.files - a.files);
for (const tie of ties) {
  tie.from.uses.push(tie);
  tie.to.usedBy.push(tie);
}

/** @type {File[]} */
export const files = overview.files.map(([name, dir, folder, role, neighbours, commits, state, x, y, z], id) => ({
  id,
  name,
  neighbours,
  commits,
  state,
  path: overview.dirs[dir] + name,
  dir: overview.dirs[dir],
  folder: folders[folder],
  role: overview.classes[role],
  at: [x / placeScale, y / placeScale, z / placeScale],
}));

for (const [folder, members] of grouped(files, (file) => file.folder)) {
  folder.files = members;
  folder.centre = centreOf(members);
}
// Once the hues run out, a folder takes the one whose nearest holder is farthest away.
/** @type {Folder[]} */
const placed = [];
for (const folder of folders) {
  const nearness = Array(hueCount).fill(-Infinity);
  for (const { hue, centre, files: members } of placed) {
    const gap = Math.hypot(...centre.map((part, axis) => part - folder.centre[axis])) - (Math.sqrt(members.length) * overview.spacing) / 2;
    nearness[hue] = Math.max(nearness[hue], -gap);
  }
  folder.hue = nearness.indexOf(Math.min(...nearness));
  placed.push(folder);
}

/**
 * @param {File[]} members
 * @param {(file: File) => number} weightOf
 * @returns {Vector}
 */
export function centreOf(members, weightOf = () => 1) {
  const [x, y, z] = [0, 1, 2].map((axis) => members.reduce((sum, file) => sum + file.at[axis] * weightOf(file), 0));
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 0, 1];
}

/**
 * The cosine of the angle between two places.
 * @param {Vector} a
 * @param {Vector} b
 */
export function cosine(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Gives the side of the sphere to show first: the one with the most of the source, and the best connected. */
export function bestSide() {
  const weightOf = (/** @type {File} */ file) => (file.role === "source" ? 1 + Math.sqrt(file.neighbours) : 0);
  const weighed = folders.map(({ centre, files: members }) => ({ centre, weight: members.reduce((sum, file) => sum + weightOf(file), 0.01) }));
  const worth = (/** @type {Vector} */ side) => weighed.reduce((sum, { centre, weight }) => sum + weight * Math.max(0, cosine(side, centre)), 0);
  const every = Math.ceil(files.length / 200);
  const sides = files.filter(({ id }) => id % every === 0).map(({ at }) => ({ at, worth: worth(at) }));
  return sides.sort((a, b) => b.worth - a.worth)[0]?.at ?? centreOf(files);
}

/** @param {string | null} path */
export function folderAt(path) {
  return folders.find((folder) => folder.path === path);
}

/** @type {Map<string, string> | undefined} */
let names;

/**
 * Gives a name that no other file has, such as cors/index.ts.
 * @param {File} file
 */
export function nameOf(file) {
  names ??= distinctNames(files.map(({ path }) => path));
  return names.get(file.path) ?? file.name;
}

/** @param {string} path */
export function fileAt(path) {
  return files.find((file) => file.path === path);
}

/**
 * @param {File[]} among
 * @param {(file: File) => number} measure
 * @param {number} most
 */
export function highest(among, measure, most) {
  return among.filter(measure).sort((a, b) => measure(b) - measure(a)).slice(0, most);
}
