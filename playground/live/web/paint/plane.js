// The decision boundary, with the points, the axes and the legend.

import { clamp } from "../dom.js";
import { className, inputName, number } from "../format.js";
import { boundary } from "./boundary.js";
import { marker, projection } from "./markers.js";
import { ALL_CODES, line, Raster, Surface, ticks, write } from "./surface.js";

const [LEFT, RIGHT, TOP, AXIS, ROW] = [44, 6, 4, 32, 18];
const STRENGTH = 0.55; // of the background's colours, so that the points stand out

export class PlanePainter {
  #raster = new Raster();
  /** All that does not move, drawn once. */
  #overlay = new Surface();

  /** @param {Surface} surface @param {Scene} scene @param {import("./colors.js").Colors} colors */
  constructor(surface, scene, colors) {
    this.surface = surface;
    this.scene = scene;
    this.colors = colors;
    const { depths } = scene.key;
    this.pixels =
      scene.classes.length > 2
        ? colors.classPixels(depths, STRENGTH)
        : colors.signedPixels(depths, scene.classes.length ? STRENGTH : 0.92);

    const { context, width, height } = this.#overlay.resize(
      surface.width,
      surface.height,
      surface.density,
    );
    context.font = `12px ${colors.font}`;
    const rows = this.#legendRows(width - 2 * RIGHT);
    const below = AXIS + ROW * (rows.length + 1);
    const side = Math.max(Math.min(width - LEFT - RIGHT, height - TOP - below), 1);
    const x = LEFT + Math.floor((width - LEFT - RIGHT - side) / 2);
    this.box = { x, y: TOP, width: side, height: side };
    this.to = projection(scene.extent, this.box);
    this.#axes();
    this.#points();
    this.#legend(rows, TOP + side + AXIS + ROW / 2);
  }

  /** @param {Frame} frame */
  paint({ plane, probe }) {
    const { surface, box, colors, scene } = this;
    const context = surface.wiped();
    if (plane.heights) return this.#paintCurve(plane.heights, probe);
    const side = Math.sqrt(plane.codes.length);
    const picture = this.#raster.paint(plane.codes, side, this.pixels, plane.winners);
    context.drawImage(picture, box.x, box.y, box.width, box.height);
    if (scene.key.leads) {
      const cell = box.width / side;
      context.save();
      context.transform(cell, 0, 0, cell, box.x + cell / 2, box.y + cell / 2);
      context.strokeStyle = colors.ink;
      context.globalAlpha = 0.6;
      context.lineWidth = 1 / cell;
      context.stroke(boundary(plane, scene.key.leads));
      context.restore();
    }
    context.drawImage(this.#overlay.canvas, 0, 0, surface.width, surface.height);
    if (probe) this.#crosshair(this.to.x(probe.at[0]), this.to.y(probe.at[1]));
  }

  /** With one input, the prediction is a curve through the points.
   * @param {Float64Array} heights @param {Frame["probe"]} probe */
  #paintCurve(heights, probe) {
    const { surface, box, to } = this;
    const { context } = surface;
    context.drawImage(this.#overlay.canvas, 0, 0, surface.width, surface.height);
    context.save();
    context.beginPath();
    context.rect(box.x, box.y, box.width, box.height);
    context.clip();
    context.beginPath();
    heights.forEach((height, i) => {
      context.lineTo(box.x + (box.width * i) / (heights.length - 1), to.y(height));
    });
    context.strokeStyle = this.colors.positive;
    context.lineWidth = 2.5;
    context.stroke();
    if (probe) this.#crosshair(to.x(probe.at[0]), to.y(Number(probe.prediction)));
    context.restore();
  }

  /** The point under a place on the canvas, rounded so that it can be read off in full.
   * @param {number} x @param {number} y @returns {Pair} */
  pointAt(x, y) {
    const [left, right, bottom, top] = this.scene.extent;
    /** @param {number} low @param {number} high @param {number} share */
    const along = (low, high, share) => {
      const grain = 10 ** Math.floor(Math.log10((high - low) / 200));
      const value = low + clamp(share, 0, 1) * (high - low);
      return Number((Math.round(value / grain) * grain).toPrecision(12));
    };
    const { box } = this;
    return [
      along(left, right, (x - box.x) / box.width),
      along(bottom, top, 1 - (y - box.y) / box.height),
    ];
  }

  /** @param {number} x @param {number} y */
  #crosshair(x, y) {
    const { context } = this.surface;
    const sight = new Path2D(`M${x - 11} ${y}h7m8 0h7M${x} ${y - 11}v7m0 8v7`);
    for (const [color, width] of /** @type {const} */ ([
      [this.colors.paper, 5],
      [this.colors.ink, 2],
    ])) {
      context.strokeStyle = color;
      context.lineWidth = width;
      context.stroke(sight);
    }
  }

  #axes() {
    const { box, colors, scene, to } = this;
    const { context } = this.#overlay;
    const [left, right, bottom, top] = scene.extent;
    const foot = box.y + box.height;
    context.fillStyle = context.strokeStyle = colors.muted;
    context.strokeRect(box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1);
    for (const value of ticks(left, right, 6)) {
      line(context, to.x(value), foot, to.x(value), foot + 4);
      const [text, x] = [number(value, 8), to.x(value)];
      // Cut short at the edge, it would read as another number.
      const fits = x + context.measureText(text).width / 2 <= this.#overlay.width;
      if (fits) write(context, text, x, foot + 12);
    }
    for (const value of ticks(bottom, top, 6)) {
      line(context, box.x - 4, to.y(value), box.x, to.y(value));
      context.textAlign = "right";
      context.fillText(number(value, 8), box.x - 6, to.y(value), LEFT - 19);
    }
    context.fillStyle = colors.ink;
    write(context, inputName(scene.input_names[0]), box.x + box.width / 2, foot + 24);
    context.save();
    context.rotate(-Math.PI / 2);
    write(
      context,
      inputName(scene.input_names[1] ?? scene.target_name),
      -box.y - box.height / 2,
      box.x - LEFT + 6,
    );
    context.restore();
  }

  #points() {
    const { colors, scene, to } = this;
    const { inputs, marks, train_count } = scene.points;
    const radius = clamp(this.box.width / 6.5 / Math.sqrt(marks.length), 1.2, 7);
    const isRegression = scene.classes.length === 0;
    const isCurve = scene.input_names.length === 1;
    marks.forEach((mark, i) => {
      marker(this.#overlay.context, colors, {
        x: to.x(inputs[2 * i]),
        y: to.y(inputs[2 * i + 1]),
        radius: marks.length > 20 ? Math.min(radius, 3.6) : radius,
        shape: isRegression ? 0 : mark,
        fill: isCurve ? colors.muted : isRegression ? colors.ofCode(mark) : colors.classes[mark],
        isHeldOut: i >= train_count,
        // A point that is fitted well has the colour of the plane around it.
        outline: isRegression && !isCurve ? colors.muted : colors.paper,
      });
    });
  }

  /** @param {number} width */
  #legendRows(width) {
    const { colors, scene } = this;
    const entries = scene.classes.map((label, shape) => ({
      text: className(label).replace(/^(.{20}).+/, "$1…"),
      shape,
      fill: colors.classes[shape],
      isHeldOut: false,
    }));
    const plain = { shape: 0, fill: colors.muted, isHeldOut: false };
    if (!entries.length) entries.push({ ...plain, text: "training point" });
    if (scene.points.train_count < scene.points.marks.length) {
      entries.push({ ...plain, text: "held out", fill: colors.faint, isHeldOut: true });
    }
    /** @type {((typeof entries)[0] & { x: number })[][]} */
    const rows = [[]];
    let x = 0;
    for (const entry of entries) {
      const length = 14 + this.#overlay.context.measureText(entry.text).width;
      if (x + length > width && rows.push([])) x = 0;
      rows.at(-1)?.push({ ...entry, x });
      x += length + 12;
    }
    return rows;
  }

  /** @param {{ text: string, x: number, shape: number, fill: string, isHeldOut: boolean }[][]} rows
   * @param {number} y */
  #legend(rows, y) {
    const { colors } = this;
    const { context, width } = this.#overlay;
    rows.forEach((row, index) => {
      for (const entry of row) {
        marker(context, colors, {
          ...entry,
          x: RIGHT + entry.x + 5,
          y: y + ROW * index,
          radius: 4,
        });
        context.fillStyle = colors.ink;
        write(context, entry.text, RIGHT + entry.x + 14, y + ROW * index, "left");
      }
    });

    const { title, ticks: values, depths } = this.scene.key;
    const at = y + ROW * rows.length;
    let x = RIGHT;
    /** @param {string} text */
    const word = (text) => {
      context.textAlign = "left";
      context.fillText(text, x, at, Math.max(width - x, 1));
      x += context.measureText(text).width + 5;
    };
    context.fillStyle = colors.muted;
    if (this.scene.input_names.length === 1) {
      context.save();
      context.fillStyle = colors.positive;
      context.fillRect(x, at - 1, 20, 2.5);
      context.restore();
      x += 25;
    } else if (values.length) {
      // The bar is even in the quantity that it is labelled with, not in the codes.
      const codes = ALL_CODES.map(
        (even) => Math.sign(even) * depths.findIndex((depth) => depth >= Math.abs(even) / 127.01),
      );
      word(number(values[0]));
      context.drawImage(new Raster().paint(codes, codes.length, this.pixels), x, at - 5, 84, 10);
      x += 89;
      word(`${number(values[2])}  `);
    }
    word(title);
  }
}
