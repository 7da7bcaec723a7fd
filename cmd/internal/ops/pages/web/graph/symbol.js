import { byId, capped, element, fill, walkWithArrows } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { counted, grouped, shortFolder } from "../common/text.js";
import { colouring, lookOf, swatch } from "./colouring.js";
import { knowsUsers, linksAround, symbolNames, symbolsOf, usesBetween } from "./details.js";
import { files, nameOf } from "./model.js";
import { isCall } from "./relations.js";

/** @import { Use } from "./details.js" */
/** @import { File } from "./model.js" */

const view = walkWithArrows(byId("symbol"));
const mostFiles = 30;
const mostNames = 12;
/** For each way of use: what a user does, and what the symbol does. */
const wording = [
  ["calls it", "calls"], ["calls it through an interface", "may call"], ["names it", "names"], ["imports it", "imports"],
];

/**
 * Shows what uses the symbols of one name in the last file of a trail, and what they use.
 * @param {File[]} trail
 * @param {string} name
 */
export function showSymbol(trail, name) {
  const file = trail[trail.length - 1];
  const symbols = symbolsOf(file);
  const declared = symbols.filter((symbol) => symbol.name === name);
  const links = [...linksAround(file), { from: file.id, to: file.id }];
  const usesOf = (/** @type {typeof links} */ chosen) => chosen.flatMap(({ from, to }) => usesBetween(from, to));
  // What a member uses, its type uses.
  const isWithin = (/** @type {number} */ i) => i >= 0 && (symbols[i].name + ".").startsWith(name + ".");
  const incoming = usesOf(links.filter(({ to }) => to === file.id)).filter(({ symbol }) => symbols[symbol].name === name);
  const outgoing = usesOf(links.filter(({ from }) => from === file.id))
    .filter(({ to, symbol, users }) => users?.some(isWithin) && !(to === file.id && isWithin(symbol)));
  const lines = declared.map(({ line }) => line).join(", ");
  const notKept = `This page does not hold what each test uses. coldstart gs ${file.path}:${name} lists its calls.`;
  fill(
    view,
    element(
      "header",
      {},
      element("h2.mono", { id: "symbol-name", tabindex: -1 }, name),
      element("p.hint", {}, `${declared[0].kind} in `, element("a", { href: linkTo({ symbol: "" }) }, nameOf(file)), `, line ${lines}`),
    ),
    side("users", "← Used by", trail, incoming, "No use of it was found. coldstart gs also lists what only shares its name."),
    side("used", "→ Uses", trail, outgoing, knowsUsers(file) ? "No symbol of this repository." : notKept),
  );
}

/**
 * @param {"users" | "used"} direction
 * @param {string} title
 * @param {File[]} trail
 * @param {Use[]} uses
 * @param {string} ifNone
 */
function side(direction, title, trail, uses, ifNone) {
  const inward = direction === "users";
  const rank = (/** @type {[File, Use[]]} */ [file, its]) => 2 * Number(file.role !== "source") + Number(!its.some(isCall));
  const byFile = [...grouped(uses, (use) => files[inward ? use.from : use.to])].sort((a, b) => rank(a) - rank(b) || a[0].id - b[0].id);

  /** @param {[File, Use[]]} entry */
  const row = ([file, its]) => {
    const isOwn = file === trail[trail.length - 1];
    const paths = (isOwn ? trail : [...trail, file]).map(({ path }) => path);
    const names = symbolNames(file);
    const link = (/** @type {string} */ symbol) =>
      symbol ? element("a.mono", { href: linkTo({ file: paths, symbol }) }, symbol) : element("span", {}, "top level");
    const lines = [...grouped(its, ({ way }) => way)].sort((a, b) => a[0] - b[0]).map(([way, alike]) => {
      const named = [...new Set(alike.flatMap((use) => (inward ? (use.users ?? []) : use.symbol)).map((i) => names[i] ?? ""))];
      const verb = wording[way][inward ? 0 : 1] + (inward && named.length > 0 ? " in" : "");
      return element(`div.way.${isCall(alike[0]) ? "calls" : "imports"}`, {}, element("i", {}, verb), capped(named, mostNames, link));
    });
    const place = element("span.clip.hint", {}, isOwn ? "this file" : shortFolder(file.dir, 30));
    const head = element("a.named", { href: linkTo({ file: paths, symbol: "" }), title: file.path }, element("b.clip", {}, nameOf(file)), place);
    return element("div.use", { "data-path": file.path }, swatch(lookOf(file, colouring())), head, lines);
  };

  return element(
    `section.${direction}`,
    {},
    element("h3", {}, title, " ", byFile.length > 0 && element("span.hint", {}, counted(byFile.length, "file"))),
    byFile.length > 0 ? capped(byFile, mostFiles, row) : element("p.hint", {}, ifNone),
  );
}
