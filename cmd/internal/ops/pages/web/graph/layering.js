/** @import { Folder, Tie } from "./model.js" */

/**
 * Puts each folder above those that it uses. Where folders use each other, the weaker tie runs upwards.
 * @param {Tie[]} ties the strongest first
 * @returns {{layers: Folder[][], outline: Tie[]}} the outline has the downward ties that do not follow from others
 */
export function layered(ties) {
  const tied = [...new Set(ties.flatMap(({ from, to }) => [from, to]))];
  const below = new Map(tied.map((folder) => [folder, /** @type {Set<Folder>} */ (new Set())]));
  const under = (/** @type {Folder} */ folder) => below.get(folder) ?? new Set();
  const downward = ties.filter(({ from, to }) => {
    if (under(to).has(from)) return false;
    const reached = [to, ...under(to)];
    for (const [folder, its] of below) if (folder === from || its.has(from)) reached.forEach((one) => its.add(one));
    return true;
  });

  // A folder has fewer below it than any above it, so this order meets each after all that it uses.
  /** @type {Map<Folder, number>} */
  const heights = new Map();
  for (const folder of [...tied].sort((a, b) => under(a).size - under(b).size)) {
    heights.set(folder, Math.max(-1, ...[...under(folder)].map((other) => heights.get(other) ?? 0)) + 1);
  }
  /** @type {Folder[][]} */
  const layers = [];
  for (const [folder, height] of heights) (layers[height] ??= []).push(folder);

  const outline = downward.filter(({ from, to }) => ![...under(from)].some((between) => under(between).has(to)));
  untangle(layers, outline);
  return { layers: layers.reverse(), outline };
}

/**
 * Orders each layer by the mean place of the folders that its own are tied to, so that few arrows cross.
 * @param {Folder[][]} layers
 * @param {Tie[]} ties
 */
function untangle(layers, ties) {
  /** @type {Map<Folder, number>} */
  const places = new Map();
  const place = (/** @type {Folder[]} */ layer) => layer.forEach((folder, i) => places.set(folder, i - (layer.length - 1) / 2));
  const pull = (/** @type {Folder} */ folder) => {
    const others = ties.flatMap(({ from, to }) => (from === folder ? [to] : to === folder ? [from] : []));
    return others.reduce((sum, other) => sum + (places.get(other) ?? 0), 0) / (others.length || 1);
  };
  layers.forEach(place);
  for (const layer of [...layers, ...layers, ...layers]) {
    const pulls = new Map(layer.map((folder) => [folder, pull(folder)]));
    place(layer.sort((a, b) => (pulls.get(a) ?? 0) - (pulls.get(b) ?? 0)));
  }
}
