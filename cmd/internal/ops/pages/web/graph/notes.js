import { labelOf } from "../common/claims.js";
import { element, prose } from "../common/dom.js";
import { badge } from "../common/states.js";
import { allNotes } from "./details.js";

/** @import { Claim, Contest } from "../common/claims.js" */
/** @import { File } from "./model.js" */

/**
 * @typedef {object} Note
 * @property {string} title
 * @property {string} label its kind, or else its type
 * @property {string[]} [states] those that are not of one claim
 * @property {string} [prose]
 * @property {Contest[]} [contests]
 * @property {(Claim & {file: number})[]} claims
 * @property {string[]} [covers] folders and globs
 * @property {[first: number, last: number][]} [covered] the files that they match
 */

/** @param {File} file */
export function notesAnchoredAt(file) {
  return allNotes().filter((note) => note.claims.some((claim) => claim.file === file.id));
}

/**
 * Gives the notes with a claim on a file, and then those that cover it.
 * @param {File} file
 */
export function notesOn(file) {
  const covering = allNotes().filter((note) => note.covered?.some(([first, last]) => first <= file.id && file.id <= last));
  return [...new Set([...notesAnchoredAt(file), ...covering])];
}

/**
 * @param {Note} note
 * @param {File} file
 */
export function noteCard(note, file) {
  return element(
    "article.note",
    {},
    element("p.meta", {}, element("span.tag", {}, note.label), note.states?.map(badge)),
    note.label !== "file" && element("h3", {}, note.title),
    note.covers && element("p.hint", {}, "On ", element("code", {}, note.covers.join(", "))),
    prose(note.prose),
    note.contests?.flatMap(({ field, sides }) =>
      sides.map(({ text }, i) => element("div.side", {}, element("p.hint", {}, `${field}, version ${i + 1}`), prose(text))),
    ),
    note.claims.filter((claim) => claim.file === file.id).map((claim) =>
      element(
        "div.claim",
        {},
        element("p", {}, badge(claim.state), " ", claim.symbols && element("code", {}, claim.symbols.join(", "))),
        labelOf(claim),
        prose(claim.text),
      ),
    ),
  );
}
