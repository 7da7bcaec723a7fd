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
  drifted: { sign: "◇", label: "covered code changed", tone: "warn" },
  held: { sign: "‖", label: "held for review", tone: "dispute" },
  idle: { sign: "…", label: "old thread", tone: "quiet" },
  unchecked: { sign: "?", label: "absence not checked", tone: "quiet" },
  uncompared: { sign: "?", label: "covered code not compared", tone: "quiet" },
  unverified: { sign: "?", label: "never verified", tone: "quiet" },
  moved: { sign: "→", label: "moved", tone: "good" },
  intact: { sign: "=", label: "code unchanged", tone: "good" },
  fresh: { sign: "✓", label: "fresh", tone: "good" },
  holds: { sign: "✓", label: "absence holds", tone: "good" },
  steady: { sign: "=", label: "covered code unchanged", tone: "good" },
  unanchored: { sign: "○", label: "nothing to check", tone: "quiet" },
  superseded: { sign: "»", label: "superseded", tone: "quiet" },
  retracted: { sign: "–", label: "retracted", tone: "quiet" },
};

/** @param {string} state */
export function stateOf(state) {
  return Object.hasOwn(states, state) ? states[state] : { sign: "·", label: state, tone: "quiet" };
}

/** @param {string} state */
export function badge(state) {
  const { sign, label, tone } = stateOf(state);
  return element(`span.badge.${tone}`, {}, element("span.sign", { "aria-hidden": "true" }, sign), label);
}
