// A confusion matrix on a canvas: true classes down, and predicted ones across.

import { write } from "./surface.js";

const STRENGTH = 0.55; // of the cells' colours, so that their counts can be read

/** Which points the matrix and the mistakes count. @param {Scene["points"]} points */
export const judged = ({ train_count, marks }) =>
  train_count < marks.length ? "held-out" : "training";

/** @param {CanvasRenderingContext2D} context @param {import("./colors.js").Colors} colors
 * @param {number} side @param {number[][]} confusion */
export function paintConfusion(context, colors, side, confusion) {
  const cell = side / confusion.length;
  context.font = `${Math.min(0.55 * cell, 14)}px ${colors.font}`;
  confusion.forEach((counts, i) => {
    const all = counts.reduce((sum, count) => sum + count, 0);
    counts.forEach((count, j) => {
      if (!count) return;
      context.globalAlpha = STRENGTH * Math.sqrt(count / all);
      context.fillStyle = i === j ? colors.positive : colors.heldOut;
      context.fillRect(j * cell, i * cell, cell, cell);
      [context.globalAlpha, context.fillStyle] = [1, colors.ink];
      write(context, String(count), (j + 0.5) * cell, (i + 0.5) * cell);
    });
  });
}

/** The matrix with its classes' names, for a picture that stands alone.
 * @param {import("./surface.js").Surface} surface @param {import("./colors.js").Colors} colors
 * @param {Scene} scene @param {number[][]} confusion */
export function paintLabelledConfusion({ context, width }, colors, { classes, points }, confusion) {
  const [left, top] = [72, 36];
  const side = width - left - 6;
  const cell = side / classes.length;
  context.translate(left, top);
  paintConfusion(context, colors, side, confusion);
  context.font = `12px ${colors.font}`;
  context.fillStyle = context.strokeStyle = colors.muted;
  context.strokeRect(0, 0, side, side);
  write(context, `The ${judged(points)} points: true ↓, predicted →`, side / 2, side + 16);
  classes.forEach((label, i) => {
    context.textAlign = "center";
    context.fillText(label, (i + 0.5) * cell, -12, cell - 4);
    context.textAlign = "right";
    context.fillText(label, -6, (i + 0.5) * cell, left - 6);
  });
}
