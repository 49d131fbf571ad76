// One variant's prediction, with the points. The axes and the legend are shared, so not drawn here.

import { clamp } from "../dom.js";
import { boundary } from "../paint/boundary.js";
import { paintConfusion } from "../paint/confusion.js";
import { marker, projection } from "../paint/markers.js";
import { Raster, Surface } from "../paint/surface.js";
import { HUES } from "./presentation.js";

const STRENGTH = 0.55; // of the background's colours, so that the points stand out
const MOST_POINTS = 1000; // more would hide the prediction

/** @param {CompareScene} scene @param {number} lane @param {Board["colors"]} colors */
export function pixelsOf({ classes, variants }, lane, colors) {
  const { depths } = variants[lane].key;
  if (classes.length > 2) return colors.classPixels(depths, STRENGTH);
  return colors.signedPixels(depths, classes.length ? STRENGTH : 0.92);
}

/** One point in so many is drawn. @param {CompareScene} scene */
export const thinning = ({ points }) => Math.ceil(points.marks.length / MOST_POINTS);

export class Tile {
  surface = new Surface();
  #points = new Surface();
  #raster = new Raster();
  /** @type {(plane: LaneFrame["plane"]) => void} */
  paint = () => {};

  /** @param {number} side @param {CompareScene} scene @param {number} lane @param {Board["colors"]} colors */
  layOut(side, scene, lane, colors) {
    const { context } = this.surface.resize(side, side);
    const to = projection(scene.extent, { x: 0, y: 0, width: side, height: side });
    const [pixels, { leads }] = [pixelsOf(scene, lane, colors), scene.variants[lane].key];
    this.#drawPoints(side, scene, to, colors);

    this.paint = ({ codes, winners, heights, confusion }) => {
      this.surface.wiped();
      if (confusion) return paintConfusion(context, colors, side, confusion);
      const cells = Math.sqrt(codes?.length ?? 0);
      if (codes)
        context.drawImage(this.#raster.paint(codes, cells, pixels, winners), 0, 0, side, side);
      if (codes && leads) {
        const cell = side / cells;
        context.save();
        context.transform(cell, 0, 0, cell, cell / 2, cell / 2);
        Object.assign(context, { strokeStyle: colors.ink, globalAlpha: 0.6, lineWidth: 1 / cell });
        context.stroke(boundary({ codes, winners }, leads));
        context.restore();
      }
      context.drawImage(this.#points.canvas, 0, 0, side, side);
      if (!heights) return;
      context.beginPath();
      for (const [i, height] of heights.entries()) {
        context.lineTo((side * i) / (heights.length - 1), clamp(to.y(height), -side, 2 * side));
      }
      Object.assign(context, { strokeStyle: colors.classes[HUES[lane]], lineWidth: 2.5 });
      context.stroke();
    };
  }

  /** @param {number} side @param {CompareScene} scene @param {ReturnType<typeof projection>} to
   * @param {Board["colors"]} colors */
  #drawPoints(side, scene, to, colors) {
    const { context } = this.#points.resize(side, side);
    const { inputs, marks, train_count } = scene.points;
    const radius = clamp(side / 6.5 / Math.sqrt(marks.length), 1, marks.length > 20 ? 2.8 : 5);
    const hasClasses = scene.classes.length > 0;
    for (let i = 0; i < marks.length; i++) {
      // An irrational stride, because classes may take turns down a table.
      if ((i * Math.SQRT2) % 1 >= 1 / thinning(scene)) continue;
      const shade = scene.input_names.length === 1 ? colors.faint : colors.ofCode(marks[i]);
      marker(context, colors, {
        x: to.x(inputs[2 * i]),
        y: to.y(inputs[2 * i + 1]),
        radius,
        shape: hasClasses ? marks[i] : 0,
        fill: hasClasses ? colors.classes[marks[i]] : shade,
        isHeldOut: i >= train_count,
        outline: hasClasses ? colors.paper : colors.muted,
      });
    }
  }
}
