import { element } from "./dom.js";

/** @typedef {{when: string, commands: string[]}} Remedy */

/**
 * @typedef {object} Claim
 * @property {"summary" | "facet" | "behavior" | "invariant" | "step" | "anchor" | "covers"} kind
 * @property {string} path where the file is now
 * @property {string} [movedFrom]
 * @property {string[]} [symbols]
 * @property {string} [text] rendered
 * @property {string} state
 * @property {string} [label] as the commands print it, if that names other code
 * @property {boolean} [contested]
 * @property {string} [verified] when
 * @property {number} [diff] its place in the notebook page's diffs
 * @property {string} [noDiff] why a stale claim has none
 * @property {Remedy[]} [remedies]
 */

/** @typedef {{field: string, sides: {time: string, text: string, remedies?: Remedy[]}[]}} Contest */

/** @param {Claim} claim */
export function labelOf({ label }) {
  return label && element("p.label.mono", {}, label);
}
