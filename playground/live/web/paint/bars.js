// The size of the gradient in each layer, as a bar under its edges, and of the error, as a dot.

import { clamp } from "../dom.js";
import { steady } from "../format.js";
import { line, write } from "./surface.js";

export const BARS_HEIGHT = 104;
const [LOWEST, HIGHEST] = [-8, 0]; // powers of ten; the axis grows if a bar is beyond them

/** @param {import("./surface.js").Surface} surface @param {import("./colors.js").Colors} colors
 * @param {number[]} places @param {NonNullable<Frame["gradients"]>} gradients */
export function paintBars({ context, width, height }, colors, places, { sizes, error_sizes }) {
  const levels = [...sizes, ...error_sizes].map(Math.log10).filter(Number.isFinite);
  const low = 4 * Math.floor(Math.min(LOWEST, ...levels) / 4);
  const high = 4 * Math.ceil(Math.max(HIGHEST, ...levels) / 4);
  const [top, foot] = [height - BARS_HEIGHT + 12, height - 19];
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
  const [link, dots] = [new Path2D(), new Path2D()];
  context.font = `600 12px ${colors.font}`;
  places.forEach((x, i) => {
    const [end, dot] = [sizes[i], error_sizes[i]].map((size) => y(Math.log10(size)));
    context.fillStyle = colors.gradient;
    context.beginPath();
    context.roundRect(x - half, end, 2 * half, foot - end, [3, 3, 0, 0]);
    context.fill();
    context.fillStyle = colors.ink;
    write(context, Number.isFinite(sizes[i]) ? figure(sizes[i]) : "overflow", x, foot + 9);
    link.lineTo(x, dot);
    dots.moveTo(x, dot);
    dots.arc(x, dot, 3, 0, 2 * Math.PI);
  });
  context.strokeStyle = colors.ink;
  context.stroke(link);
  context.fill(dots);
}

/** Short enough for a tile or a narrow bar. @param {number} value */
export const figure = (value) =>
  value && (Math.abs(value) < 0.01 || Math.abs(value) >= 1000)
    ? value.toExponential(0).replace(/-/g, "−").replace("+", "")
    : steady(value, 2);
