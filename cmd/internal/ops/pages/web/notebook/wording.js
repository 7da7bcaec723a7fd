import { element, prose } from "../common/dom.js";
import { linkTo } from "../common/page.js";
import { nameOf, noteNamed } from "./model.js";

const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * A log may hold any text for a time.
 * @param {string} time
 * @param {Intl.DateTimeFormat} format
 */
export function day(time, format = days) {
  return Number.isNaN(Date.parse(time)) ? time : format.format(new Date(time));
}

/** @param {string} time */
export function moment(time) {
  return day(time, moments);
}

/**
 * Shows rendered Markdown, with each [[id]] as a link to its note.
 * @param {string | undefined} html
 */
export function linkedProse(html) {
  const made = prose(html);
  if (!made || !html?.includes("[[")) return made;
  const holders = [...made.querySelectorAll("*")].filter((holder) => !holder.closest("code, a"));
  for (const text of holders.flatMap((holder) => [...holder.childNodes]).filter((node) => node instanceof Text)) {
    text.replaceWith(...text.data.split(/(\[\[[^[\]]+\]\])/).map((part, i) => {
      const note = i % 2 === 1 && noteNamed(part.slice(2, -2));
      return note ? element("a", { href: linkTo({ note: note.id }) }, nameOf(note).name) : part;
    }));
  }
  return made;
}
