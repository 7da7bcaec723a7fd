import { breakable, capped, element, section } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { badge } from "../common/states.js";
import { counted } from "../common/text.js";
import { claimSections, contestOf } from "./claims.js";
import { label, line } from "./list.js";
import { nameOf, relatedTo } from "./model.js";
import { remediesOf } from "./remedies.js";
import { day, linkedProse, moment } from "./wording.js";

/** @import { Change, Note } from "./model.js" */

const mostListed = 8;

/**
 * A note in full.
 * @param {Note} note
 */
export function article(note) {
  const { name, dir } = nameOf(note);
  const titled = note.type === "file" && note.title !== dir + name && note.title !== note.id && note.title !== note.claims?.[0]?.movedFrom;
  const facts = [...(note.facts ?? []), ...(note.aliases ? [["also called", note.aliases.join(" · ")]] : [])];
  const history = note.history ?? [];
  return element(
    "article",
    {},
    element("a.back", { href: linkTo({ note: "", all: "1" }) }, "← Notes"),
    element("p.meta", {}, label(note), note.states.map(badge), element("span.count", {}, day(note.updated))),
    element("h1", {}, name),
    dir && element("p.hint.mono", {}, breakable(dir + name)),
    titled && element("p.lead", {}, note.title),
    linkedProse(note.prose),
    facts.length > 0 && element("dl", {}, facts.flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)])),
    (note.contests ?? []).map(contestOf),
    section("Found in", capped(note.found ?? [], mostListed, (path) => element("p.mono", {}, path))),
    section("Must stay true", (note.invariants ?? []).map((text) => element("div.invariant", {}, linkedProse(text)))),
    claimSections(note),
    section("As it was written", [note.spec && element("pre.command", {}, note.spec)]),
    section("What to do", remediesOf(note.remedies)),
    relatedTo(note).map(([tie, related]) => section(tie, capped(related, mostListed, line))),
    history.length > 0 &&
      element(
        "details.history",
        { open: history.length > 1 && history.length <= mostListed },
        element("summary.heading", {}, `History · ${counted(history.length, "record")}`),
        element("ol", {}, history.map(record).reverse()),
      ),
    element("p.hint.mono.id", {}, note.id),
  );
}

/** @param {Change} change */
function record({ time, head, concurrent, changes }) {
  const place = head && [" at ", element("code", {}, head.slice(0, 12))];
  return element(
    "li",
    {},
    element("p", {}, element("b", {}, moment(time)), place, concurrent && ", without having seen the one below"),
    changes.map((text) => element("p.hint", {}, text)),
  );
}
