import { element, section } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { stateOf, states } from "../common/states.js";
import { counted, number } from "../common/text.js";
import { line } from "./list.js";
import { isCurrent, notes } from "./model.js";

/** @import { Note } from "./model.js" */

const mostListed = 5;

/** The states that need attention, and why. @type {Record<string, string>} */
const troubles = {
  contested: "Written differently on two branches. The next write settles it.",
  broken: "What the note calls absent is there now.",
  missing: "The file or the symbol is gone.",
  changed: "The code, or what it uses, has changed since the claim was verified.",
  drifted: "The files that it covers have changed since it was confirmed.",
  held: "Waiting for a person to approve or reject it.",
  idle: "Untouched for more than 30 days.",
  unchecked: "Its files could not all be searched.",
  uncompared: "This clone lacks the history.",
  unverified: "Never checked against the code.",
};

/** The first screen: how the notebook stands, and what needs attention. */
export function home() {
  const current = notes.filter(isCurrent);
  if (current.length === 0) return beginning();
  const groups = Object.keys(states).map((state) => ({ state, members: current.filter((note) => note.states.includes(state)) }));
  const ordered = groups.filter(({ members }) => members.length > 0);
  const troubled = ordered.filter(({ state }) => state in troubles);
  const wanting = new Set(troubled.flatMap(({ members }) => members)).size;
  const files = new Set(current.flatMap((note) => note.claims?.filter(({ kind }) => kind !== "covers").map(({ path }) => path) ?? []));
  const claims = current.reduce((sum, note) => sum + (note.claims?.length ?? 0), 0);
  return element(
    "article.home",
    {},
    element("h1", {}, wanting === 0 ? "Nothing needs attention" : `${counted(wanting, "note")} ${wanting === 1 ? "needs" : "need"} attention`),
    element("p.lead", {}, `${counted(current.length, "note")}, with ${counted(claims, "claim")} on ${counted(files.size, "file")}.`),
    element("div.meter", { "aria-hidden": "true" }, ordered.map(share)),
    element("p.key", {}, ordered.map(({ state, members }) => {
      const { sign, label, tone } = stateOf(state);
      const mark = element(`span.sign.${tone}`, { "aria-hidden": "true" }, sign);
      return element("a", { href: linkTo({ state }) }, mark, element("b", {}, number(members.length)), label);
    })),
    element("a.browse", { href: linkTo({ all: "1" }) }, "Browse all notes"),
    troubled.map(trouble),
    section("Written lately", current.filter((note) => !(note.states[0] in troubles)).slice(0, mostListed).map(line)),
  );
}

/** @param {{state: string, members: Note[]}} group */
function share({ state, members }) {
  const { label, tone } = stateOf(state);
  const made = element(`span.${tone}`, { title: `${number(members.length)} ${label}` });
  made.style.flexGrow = String(members.length);
  return made;
}

/** @param {{state: string, members: Note[]}} group */
function trouble({ state, members }) {
  const { label, tone } = stateOf(state);
  return element(
    `section.trouble.${tone}`,
    {},
    element("header", {}, element("h2", {}, label), element("span.hint", {}, troubles[state])),
    members.slice(0, mostListed).map(line),
    members.length > mostListed && element("a.more", { href: linkTo({ state }) }, `${number(members.length - mostListed)} more`),
  );
}

function beginning() {
  const way = (/** @type {string} */ text, /** @type {string} */ command) => element("li", {}, text, element("pre.command", {}, command));
  return element(
    "article.home",
    {},
    element("h1", {}, "No notes yet"),
    element("p.lead", {}, "A note says what the code does not, and knows when that code has changed. There are three ways to begin."),
    element(
      "ol.ways",
      {},
      way("Write one yourself.", "coldstart kb add PATH -m 'What its names do not tell.'"),
      way("Let your coding agents write them as they work.", "coldstart init"),
      way("Bring in what is written down already.", "coldstart kb import FILE"),
    ),
  );
}
