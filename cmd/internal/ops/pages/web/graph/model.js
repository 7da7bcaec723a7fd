import { readOverview } from "../common/page.js";
import { grouped } from "../common/text.js";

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
 * A main folder: one island of the sphere.
 * @typedef {{path: string, label: string, files: File[], centre: Vector, hue: number}} Folder
 */

/**
 * @typedef {object} Overview
 * @property {string} name
 * @property {number} commits
 * @property {number} edges
 * @property {number} notes
 * @property {number} spacing between neighbouring files, in radians
 * @property {string[]} folders
 * @property {string[]} dirs
 * @property {string[]} classes
 * @property {[name: string, dir: number, folder: number, role: number, neighbours: number, commits: number, state: string, ...at: Vector][]} files
 */

const placeScale = 10000;
const hueCount = 12;

/** @type {Overview} */
export const overview = readOverview();

/** @type {Folder[]} the largest first */
export const folders = overview.folders.map((path) => ({ path, label: path === "." ? "(root)" : path, files: [], centre: [0, 0, 1], hue: 0 }));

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
folders.sort((a, b) => b.files.length - a.files.length);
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

/** Gives the side of the sphere to show first: the one with many folders, and well connected ones. */
export function bestSide() {
  const weighed = folders.map(({ centre, files: members }) => ({ centre, weight: Math.cbrt(members.reduce((sum, file) => sum + file.neighbours, 1)) }));
  const worth = (/** @type {Vector} */ side) => weighed.reduce((sum, { centre, weight }) => sum + weight * Math.sqrt(Math.max(0, cosine(side, centre))), 0);
  const every = Math.ceil(files.length / 200);
  const sides = files.filter(({ id }) => id % every === 0).map(({ at }) => ({ at, worth: worth(at) }));
  return sides.sort((a, b) => b.worth - a.worth)[0]?.at ?? centreOf(files);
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
