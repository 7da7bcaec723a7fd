import { element } from "./dom.js";

/**
 * Each state has a sign and words, so that none rests on its colour.
 * @type {Record<string, {sign: string, label: string, tone: string}>}
 */
export const states = {
  contested: { sign: "⇄", label: "contested", tone: "dispute" },
  broken: { sign: "!", label: "absence broken", tone: "bad" },
  missing: { sign: "✕", label: "anchor missing", tone: "bad" },
  changed: { sign: "◆", label: "evidence changed", tone: "warn" },
  unverified: { sign: "?", label: "never verified", tone: "quiet" },
  moved: { sign: "→", label: "moved", tone: "good" },
  intact: { sign: "=", label: "code unchanged", tone: "good" },
  fresh: { sign: "✓", label: "fresh", tone: "good" },
  holds: { sign: "✓", label: "absence holds", tone: "good" },
  unanchored: { sign: "○", label: "no anchor", tone: "quiet" },
  superseded: { sign: "»", label: "superseded", tone: "quiet" },
  retracted: { sign: "–", label: "retracted", tone: "quiet" },
};

/** @param {string} state */
export function badge(state) {
  const { sign, label, tone } = states[state] ?? { sign: "·", label: state, tone: "quiet" };
  return element(`span.badge.${tone}`, {}, element("span.sign", { "aria-hidden": "true" }, sign), label);
}
