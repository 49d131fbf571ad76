// A shape for each class, so that colour is never the only clue.

import { Raster } from "./surface.js";

/** @param {number} corners @param {number} turn @param {number[]} radii */
const polygon = (corners, turn, ...radii) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const radius = radii[i % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

const SHAPES = [
  polygon(16, 0, 1),
  polygon(4, 1 / 8, 1.25),
  polygon(3, 0, 1.45),
  polygon(4, 0, 1.35),
  polygon(3, 1 / 2, 1.45),
  polygon(10, 0, 1.55, 0.75),
  polygon(8, 1 / 8, 1.55, 0.65),
  polygon(3, 1 / 4, 1.45),
  polygon(8, 0, 1.6, 0.65),
  polygon(3, 3 / 4, 1.45),
];

/** A held-out point has a heavy outline.
 * @param {CanvasRenderingContext2D} context @param {import("./colors.js").Colors} colors
 * @param {{ x: number, y: number, radius: number, shape: number, fill: string, isHeldOut?: boolean, outline?: string }} mark */
export function marker(context, colors, { x, y, radius, shape, fill, isHeldOut, outline }) {
  context.beginPath();
  for (const [dx, dy] of SHAPES[shape]) context.lineTo(x + radius * dx, y + radius * dy);
  context.closePath();
  context.fillStyle = fill;
  context.strokeStyle = isHeldOut ? colors.ink : (outline ?? colors.paper);
  context.lineWidth = radius * (isHeldOut ? 0.9 : 0.4);
  context.lineJoin = "round";
  context.stroke();
  context.fill();
}

/** How the data point with this index is marked.
 * @param {Scene} scene @param {import("./colors.js").Colors} colors @param {number} index */
export function pointMark({ points, classes }, colors, index) {
  const [mark, isHeldOut] = [points.marks[index], index >= points.train_count];
  if (classes.length) return { shape: mark, fill: colors.classes[mark], isHeldOut };
  // A point that is fitted well has the colour of the plane around it.
  return { shape: 0, fill: colors.ofCode(mark), isHeldOut, outline: colors.muted };
}

/** From the plane to the canvas: up is up. @param {Extent} extent @param {Box} box */
export function projection([left, right, bottom, top], box) {
  return {
    /** @param {number} value */
    x: (value) => box.x + (box.width * (value - left)) / (right - left),
    /** @param {number} value */
    y: (value) => box.y + (box.height * (top - value)) / (top - bottom),
  };
}

/** @param {import("./surface.js").Surface} surface @param {import("./colors.js").Colors} colors
 * @param {Thumbnail} thumbnail */
export function paintThumbnail(surface, colors, { inputs, marks, extent, is_regression, pixels }) {
  const { context, width, height } = surface.resize(36, 36, 3);
  if (pixels) {
    context.imageSmoothingEnabled = false;
    const image = new Raster().paint(pixels, Math.sqrt(pixels.length), colors.inkPixels);
    return context.drawImage(image, 4, 4, width - 8, height - 8);
  }
  const to = projection(extent, { x: 2, y: 2, width: width - 4, height: height - 4 });
  const radius = marks.length < 10 ? 3.2 : is_regression ? 1.7 : 0.95;
  marks.forEach((mark, i) => {
    context.fillStyle = is_regression ? colors.ofCode(mark) : colors.classes[mark];
    context.beginPath();
    context.arc(to.x(inputs[2 * i]), to.y(inputs[2 * i + 1]), radius, 0, 2 * Math.PI);
    context.fill();
  });
}
