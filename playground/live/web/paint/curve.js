// The training and held-out loss against the step, on a logarithmic axis.

import { number } from "../format.js";
import { line, ticks, write } from "./surface.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 12, 6, 31];
const CAPTION = 13;
const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 2 });

/** The axes follow the data smoothly, so that the chart never jumps.
 * @param {import("./surface.js").Surface} surface @param {import("./colors.js").Colors} colors
 * @param {{ curve: number[], frame: Frame, state: RunState }} run */
export function paintCurve(surface, colors, { curve, frame, state }) {
  const context = surface.wiped();
  const [right, foot] = [surface.width - RIGHT, surface.height - BOTTOM];
  const [train, heldOut] = [0, 1].map((which) => series(curve, frame, state.end, which));
  const levels = [...train, ...heldOut].map(([, level]) => level);
  const high = Math.max(...levels) + 0.1;
  const low = Math.min(Math.min(...levels) - 0.1, high - 0.8);
  const lastStep = Math.max(state.end, 50);
  /** @param {number} step */
  const x = (step) => LEFT + ((right - LEFT) * step) / lastStep;
  context.font = `12px ${colors.font}`;
  const captions = arrangeCaptions(
    context,
    state.marks.map(([step, text]) => [x(step), text]),
    right,
  );
  // The captions have rows of their own, where no curve runs.
  const top = TOP + CAPTION * Math.max(0, ...captions.map(({ row }) => row + 1));
  /** @param {number} level */
  const y = (level) => foot - ((foot - top) * (level - low)) / (high - low);

  paintAxes(
    context,
    colors,
    { x: LEFT, y: top, width: right - LEFT, height: foot - top },
    { title: "step", marks: stepMarks(lastStep, x) },
    { title: "loss (log)", marks: levelMarks(low, high, y) },
  );

  context.fillStyle = context.strokeStyle = colors.muted;
  context.setLineDash([2, 3]);
  for (const [step] of state.marks) line(context, x(step), top - 3, x(step), foot);
  context.textAlign = "left";
  for (const { text, start, row } of captions) {
    context.fillText(text, start, top - CAPTION * (row + 0.7), right - start);
  }

  context.lineWidth = 1.8;
  context.lineJoin = "round";
  for (const points of [heldOut, train]) {
    context.strokeStyle = context.fillStyle = points === train ? colors.ink : colors.heldOut;
    context.setLineDash(points === train ? [] : [5, 3]);
    // Steps after the one shown are faded: the run was rewound.
    for (const isLater of [true, false]) {
      context.globalAlpha = isLater ? 0.22 : 1;
      context.beginPath();
      for (const [step, level] of points) {
        if (isLater ? step >= frame.step : step <= frame.step) context.lineTo(x(step), y(level));
      }
      context.stroke();
    }
    const now = points.find(([step]) => step === frame.step);
    context.beginPath();
    if (now) context.arc(x(now[0]), y(now[1]), 2.8, 0, 2 * Math.PI);
    context.fill();
  }
  context.setLineDash([]);
}

/** @typedef {{ title: string, marks: [place: number, text: string][] }} Axis */

/** @param {CanvasRenderingContext2D} context @param {import("./colors.js").Colors} colors
 * @param {Box} box @param {Axis} across @param {Axis | null} up */
export function paintAxes(context, colors, box, across, up, hasGrid = true) {
  const [right, foot] = [box.x + box.width, box.y + box.height];
  context.font = `12px ${colors.font}`;
  context.lineWidth = 1;
  context.fillStyle = colors.muted;
  context.strokeStyle = colors.faint;
  for (const [y, text] of up?.marks ?? []) {
    if (hasGrid) line(context, box.x, y, right, y);
    write(context, text, box.x - 5, y, "right");
  }
  context.strokeStyle = colors.muted;
  line(context, box.x, foot, right, foot);
  for (const [x, text] of across.marks) {
    line(context, x, foot, x, foot + 4);
    write(context, text, x, foot + 12);
  }
  context.fillStyle = colors.ink;
  write(context, across.title, box.x + box.width / 2, foot + 24);
  context.save();
  context.rotate(-Math.PI / 2);
  write(context, up?.title ?? "", -box.y - box.height / 2, 6);
  context.restore();
}

/** @param {number} last @param {(step: number) => number} place @returns {Axis["marks"]} */
export const stepMarks = (last, place) =>
  ticks(0, last, Math.min(last, 5)).map((step) => [place(step), short.format(step)]);

/** For an axis of logarithms. @param {number} low @param {number} high
 * @param {(level: number) => number} place @returns {Axis["marks"]} */
export const levelMarks = (low, high, place) =>
  gridLevels(low, high).map((level) => [
    place(level),
    Math.abs(level) < 3.01 ? number(10 ** level, 1) : `1e${number(level)}`,
  ]);

/** A loss of exactly zero has no logarithm. @param {number} loss */
export const level = (loss) => Math.log10(Math.max(loss, 1e-9));

/** Steps and logarithms of one loss, up to `end` and with the frame's own among them.
 * @param {number[]} curve @param {Frame} frame @param {number} end @param {number} which */
function series(curve, frame, end, which) {
  /** @type {Pair[]} */
  const points = [];
  const now = frame.losses[which];
  if (now === null) return points;
  for (let i = 0; i < curve.length && curve[i] <= end; i += 3) {
    if (curve[i] !== frame.step) points.push([curve[i], level(curve[i + 1 + which])]);
  }
  const after = points.findIndex(([step]) => step > frame.step);
  points.splice(after < 0 ? points.length : after, 0, [frame.step, level(now)]);
  return points;
}

/** @param {number} low @param {number} high */
function gridLevels(low, high) {
  if (high - low > 4) return ticks(low, high, 4);
  const within = (high - low > 2.2 ? [1] : high - low > 1.2 ? [1, 3] : [1, 2, 5]).map(Math.log10);
  const decades = [0, 1, 2, 3, 4].map((i) => Math.floor(low) + i);
  return decades
    .flatMap((decade) => (Math.abs(decade + 0.5) < 3 ? within : [0]).map((part) => decade + part))
    .filter((level) => level >= low && level <= high);
}

/** Each caption above its change, on the first of two rows that has room. The latest come first.
 * @param {CanvasRenderingContext2D} context @param {[number, string][]} marks @param {number} right */
function arrangeCaptions(context, marks, right) {
  const freeUpTo = [right, right];
  return marks.toReversed().flatMap(([x, text]) => {
    const width = Math.min(context.measureText(text).width, right - LEFT);
    const start = Math.max(Math.min(x - width / 2, right - width), LEFT);
    const row = freeUpTo.findIndex((limit) => start + width <= limit + 0.5);
    if (row < 0) return [];
    freeUpTo[row] = start - 8;
    return [{ text, start, row }];
  });
}
