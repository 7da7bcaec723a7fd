import { element } from "../common/dom.js";

/** @import { Remedy } from "../common/claims.js" */

/** What ops/health/commands.go leaves for the reader to fill in. */
const blanks = /(YOUR (?:TEXT|TITLE|REASON)|NEW-(?:PATH|SYMBOL|ID))/;

/** @param {Remedy[]} remedies */
export function remediesOf(remedies = []) {
  return remedies.map(({ when, commands }) => {
    const hint = commands.some((command) => blanks.test(command)) && element("span.hint", {}, " fill in what is marked");
    const lines = commands.map((command) => command.split(blanks).map((part, i) => (i % 2 === 1 ? element("var", {}, part) : part)));
    return element("div.remedy", {}, element("span.when", {}, when), ":", hint, lines.map((parts) => element("pre.command", {}, parts)));
  });
}
