// The size of the gradient in each layer, as a bar under its edges.

import { clamp } from "../dom.js";
import { steady } from "../format.js";
import { line, write } from "./surface.js";

export const BARS_HEIGHT = 76;
const [LOWEST, HIGHEST] = [-8, 0]; // powers of ten; the axis grows if a bar is beyond them

/** @param {import("./surface.js").Surface} surface @param {import("./colors.js").Colors} colors
 * @param {number[]} places @param {Float64Array} sizes */
export function paintBars({ context, width, height }, colors, places, sizes) {
  const levels = Array.from(sizes, Math.log10).filter(Number.isFinite);
  const low = 4 * Math.floor(Math.min(LOWEST, ...levels) / 4);
  const high = 4 * Math.ceil(Math.max(HIGHEST, ...levels) / 4);
  const [top, foot] = [height - BARS_HEIGHT + 14, height - 6];
  /** @param {number} level */
  const y = (level) => clamp(foot - ((foot - top) * (level - low)) / (high - low), top, foot);
  context.font = `11px ${colors.font}`;
  context.lineWidth = 1;
  context.strokeStyle = colors.faint;
  context.fillStyle = colors.muted;
  for (const level of [low, (low + high) / 2, high]) {
    line(context, 34, y(level), width - 6, y(level));
    write(context, level ? `1e${level}`.replace("-", "−") : "1", 30, y(level), "right");
  }
  const half = clamp(width / places.length / 5, 6, 18);
  context.font = `600 12px ${colors.font}`;
  places.forEach((x, i) => {
    const [size, end] = [sizes[i], y(Math.log10(sizes[i]))];
    context.fillStyle = colors.classes[2];
    context.beginPath();
    context.roundRect(x - half, end, 2 * half, foot - end, [3, 3, 0, 0]);
    context.fill();
    context.fillStyle = colors.ink;
    write(context, Number.isFinite(size) ? figure(size) : "overflow", x, end - 7);
  });
}

/** Short enough for a tile or a narrow bar. @param {number} value */
export const figure = (value) =>
  Math.abs(value) < 0.01 && value ? value.toExponential(0).replace(/-/g, "−") : steady(value, 2);
