// The axis of a measure: logarithmic for a loss, and plain for accuracy or R².

import { clamp } from "../dom.js";
import { number } from "../format.js";
import { level, levelMarks } from "../paint/curve.js";
import { ticks } from "../paint/surface.js";
import { isLoss } from "./presentation.js";

/** It follows the values smoothly, but not past `worst`: one diverging run must not flatten the rest.
 * @param {CompareScene} scene @param {number[]} values @param {number} worst
 * @param {number} from @param {number} to The places of its low and its high end. */
export function measureScale({ options, measures, classes }, values, worst, from, to) {
  const isLog = isLoss(options.measure);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  let [low, high] = [Math.max(least, Math.min(worst, most - 0.1)), most];
  if (isLog) [low, high] = [level(least), level(Math.min(most, Math.max(worst, least)))];
  const margin = Math.max(0.04 * (high - low), ((isLog ? 0.8 : 0.04) - (high - low)) / 2);
  [low, high] = [low - margin, high + margin];
  /** @param {number} value */
  const along = (value) => from + (to - from) * clamp((value - low) / (high - low), -1, 2);
  /** @param {number} value */
  const text = (value) => (classes.length ? `${number(100 * value)}%` : number(value));
  /** @type {[number, string][]} */
  const plain = ticks(low, Math.min(high, 1.0001), 5).map((value) => [along(value), text(value)]);
  return {
    title: measures[options.measure] + (isLog ? " (log)" : ""),
    marks: isLog ? levelMarks(low, high, along) : plain,
    /** @param {number} value */
    place: (value) => along(isLog ? level(value) : value),
  };
}
