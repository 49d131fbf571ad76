// How variants, measures and times are shown, the same in every panel.

import { el } from "../dom.js";
import { percent, steady } from "../format.js";

export const LETTERS = "ABCDEF";
export const MEASURES = ["loss", "holdout-loss", "fit", "holdout-fit"];
/** Of the palette, so that the usual optimizers have the colours that they have in the lesson. */
export const HUES = [8, 3, 6, 5, 2, 7];

/** The letter in its colour, so that colour is never the only clue. @param {number} lane */
export const badge = (lane) =>
  el("span", { class: "badge", style: `--hue: var(--lane-${lane})` }, LETTERS[lane]);

/** @param {string} measure */
export const isLoss = (measure) => measure.endsWith("loss");

/** @param {CompareScene} scene @param {string} measure @param {number | null} value */
export function scoreText({ classes }, measure, value) {
  if (value === null) return "–";
  // Leading zeros would not fit in the table.
  if (value && Math.abs(value) < 0.001) return value.toExponential(1).replace(/-/g, "−");
  return isLoss(measure) || !classes.length ? steady(value) : percent(value);
}

/** @param {number} seconds @param {(value: number) => string} write */
export function duration(seconds, write = steady) {
  if (!seconds) return "0 ms";
  if (seconds < 0.9995e-3) return `${write(seconds * 1e6)} µs`;
  return seconds < 0.9995 ? `${write(seconds * 1e3)} ms` : `${write(seconds)} s`;
}
