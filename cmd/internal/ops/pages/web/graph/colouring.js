import { element } from "../common/dom.js";
import { route } from "../common/page.js";
import { states } from "../common/states.js";
import { files, highest } from "./model.js";

/** @import { File } from "./model.js" */

/**
 * How a file is drawn. Size and shape say what the colour says.
 * @typedef {{colour: string, shape: "disc" | "ring" | "diamond" | "square" | "triangle", size: number}} Look
 */

/** @typedef {{label: string, look: Look, holds: (file: File) => boolean}} Band */

const mostNeighbours = files.reduce((most, file) => Math.max(most, file.neighbours), 1);
const mostCommits = files.reduce((most, file) => Math.max(most, file.commits), 1);

/** The commits from which a file counts as much changed: the busiest tenth of the source files. */
const busy = (() => {
  const source = files.filter((file) => file.role === "source");
  return Math.max(2, highest(source, (file) => file.commits, Math.ceil(source.length / 10)).at(-1)?.commits ?? 0);
})();

/** @param {File} file */
export function lacksNotes(file) {
  return !file.state && file.role === "source" && file.commits >= busy;
}

/** @type {(...tones: string[]) => (file: File) => boolean} */
const inTone = (...tones) => (file) => tones.includes(states[file.state]?.tone);

export const isStale = inTone("warn", "bad");
export const isContested = inTone("dispute");

/** @returns {Band[]} */
function churnBands() {
  const steps = [0.2, 0.4, 0.6, 0.8].map((share) => Math.round(mostCommits ** share) + 1);
  const floors = [...new Set([0, 1, ...steps])].filter((floor) => floor <= mostCommits);
  const bands = floors.map((floor, i) => {
    const ceiling = (floors[i + 1] ?? mostCommits + 1) - 1;
    const heat = Math.round((5 * i) / (floors.length - 1));
    /** @type {Band} */
    const band = {
      label: floor === 0 ? "no commit" : floor === ceiling ? `${floor} commit${floor > 1 ? "s" : ""}` : `${floor} to ${ceiling} commits`,
      look: { colour: `--heat-${heat}`, shape: "disc", size: 0.45 + 0.25 * heat },
      holds: (file) => file.commits >= floor && file.commits <= ceiling,
    };
    return band;
  });
  return bands.reverse();
}

/** @type {Record<string, Band[]>} */
export const bands = {
  churn: churnBands(),
  notes: [
    { label: "much changed, no notes", look: { colour: "--bad", shape: "triangle", size: 1.15 }, holds: lacksNotes },
    { label: "a note is contested", look: { colour: "--dispute", shape: "square", size: 1.4 }, holds: isContested },
    { label: "a note is stale", look: { colour: "--warn", shape: "diamond", size: 1.4 }, holds: isStale },
    { label: "not verified", look: { colour: "--soft", shape: "ring", size: 1.1 }, holds: inTone("quiet") },
    { label: "notes hold", look: { colour: "--good", shape: "disc", size: 1.3 }, holds: inTone("good") },
    { label: "no notes", look: { colour: "--heat-0", shape: "disc", size: 0.55 }, holds: (file) => !file.state && !lacksNotes(file) },
  ],
};

/** Gives "folder", "churn" or "notes". */
export function colouring() {
  const asked = route().get("colour") ?? "";
  return Object.hasOwn(bands, asked) ? asked : "folder";
}

/**
 * @param {File} file
 * @param {string} mode
 * @returns {Look}
 */
export function lookOf(file, mode) {
  const band = bands[mode]?.find(({ holds }) => holds(file));
  return band?.look ?? { colour: `--hue-${file.folder.hue}`, shape: "disc", size: 0.68 + 1.05 * Math.sqrt(file.neighbours / mostNeighbours) };
}

/** @param {Pick<Look, "colour" | "shape">} look */
export function swatch({ colour, shape }) {
  const made = element(`span.swatch.${shape}`);
  made.style.color = `var(${colour})`;
  return made;
}
