import { labelOf } from "../common/claims.js";
import { breakable, element, section } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { badge, stateOf } from "../common/states.js";
import { diffs, fileNoteAt } from "./model.js";
import { remediesOf } from "./remedies.js";
import { day, linkedProse } from "./wording.js";

/** @import { Claim, Contest } from "../common/claims.js" */
/** @import { Note } from "./model.js" */

/**
 * Gives a flow's steps, then the note's other claims.
 * @param {Note} note
 */
export function claimSections(note) {
  /** @type {Set<number | undefined>} */
  const shownDiffs = new Set();
  const claims = note.claims ?? [];
  const steps = claims.filter(({ kind }) => kind === "step").map((claim) => card("li.step", claim, true, shownDiffs));
  const others = claims.filter(({ kind }) => kind !== "step").map((claim) => card("div.claim", claim, note.type !== "file", shownDiffs));
  return [section("Steps", [steps.length > 0 && element("ol.steps", {}, steps)]), section(note.type === "file" ? "Claims" : "Anchors", others)];
}

/**
 * @param {string} selector
 * @param {Claim} claim
 * @param {boolean} withPath
 * @param {Set<number | undefined>} shownDiffs
 */
function card(selector, claim, withPath, shownDiffs) {
  const name = claim.symbols?.join(", ") ?? (withPath ? claim.path.slice(claim.path.lastIndexOf("/") + 1) : "");
  const title = name ? element("b.mono", {}, name) : element("b", {}, claim.kind === "invariant" ? "Must stay true" : "The whole file");
  const href = withPath && claim.kind !== "covers" && addressOf(claim.path);
  const [first, ...others] = remediesOf(claim.remedies);
  const repeated = shownDiffs.has(claim.diff);
  shownDiffs.add(claim.diff);
  return element(
    `${selector}.${stateOf(claim.state).tone}`,
    {},
    element("header", {}, href ? element("a", { href }, title) : title, claim.contested && badge("contested"), badge(claim.state)),
    withPath && claim.path !== name && element(href ? "a.hint.mono" : "p.hint.mono", { href, tabindex: href && -1 }, breakable(claim.path)),
    labelOf(claim),
    claim.movedFrom && element("p.hint", {}, "Was ", element("code", {}, claim.movedFrom)),
    linkedProse(claim.text),
    claim.contested && element("p.hint", {}, "Its versions are above."),
    claim.noDiff && element("p.hint", {}, `No diff: ${claim.noDiff}.`),
    claim.diff ? diffOf(claim, diffs[claim.diff].split("\n"), repeated) : null,
    first,
    others.length > 0 && element("details.otherwise", {}, element("summary.more", {}, "Otherwise"), others),
  );
}

/**
 * Leads to a file's own note, or else to the notes that bear on it.
 * @param {string} path
 */
function addressOf(path) {
  const note = fileNoteAt(path);
  return note ? linkTo({ note: note.id }) : `#${new URLSearchParams({ q: path })}`;
}

/**
 * @param {Claim} claim
 * @param {string[]} lines
 * @param {boolean} repeated
 */
function diffOf({ verified }, lines, repeated) {
  /** @type {Record<string, string>} */
  const selectors = { "+": "ins", "-": "del", "@": "span.hunk", "§": "b.hunk", "\\": "span.hunk" };
  const count = (/** @type {string} */ sign) => lines.filter((text) => text[0] === sign).length;
  const cut = lines[lines.length - 1].includes("more lines;") && lines[lines.length - 1][0] === "\\";
  const size = cut ? "long" : [element("ins", {}, `+${count("+")}`), " ", element("del", {}, `−${count("-")}`)];
  return element(
    "details.diff",
    { open: !repeated },
    element("summary", {}, "Since it was verified", verified && ` on ${day(verified)}`, element("span.count", {}, size)),
    element("pre", { tabindex: 0 }, element("code", {}, lines.map((text) => element(selectors[text[0]] ?? "span", {}, text + "\n")))),
  );
}

/** @param {Contest} contest */
export function contestOf({ field, sides }) {
  return element(
    "section.contest.dispute",
    {},
    element("h2.heading", {}, "Contested: ", element("code", {}, field)),
    element("div.sides", {}, sides.map(({ time, text, remedies }, i) =>
      element(
        "div.claim",
        {},
        element("p.hint", {}, `Version ${i + 1} · ${day(time)}`),
        linkedProse(text) ?? element("p.hint", {}, "Nothing"),
        remediesOf(remedies),
      ),
    )),
  );
}
