// The decision boundary, with the points, the axes and the legend.

import { clamp } from "../dom.js";
import { className, inputName, number } from "../format.js";
import { boundary } from "./boundary.js";
import { EVEN_DEPTHS } from "./colors.js";
import { marker, pointMark, projection } from "./markers.js";
import { ALL_CODES, line, Raster, Surface, ticks, write } from "./surface.js";

const [LEFT, RIGHT, TOP, AXIS, ROW, LETTER] = [44, 6, 4, 32, 18, 6];
const STRENGTH = 0.55; // of the background's colours, so that the points stand out

/** The prediction in colours, and the boundary between the classes. */
export class Background {
  #raster = new Raster();

  /** @param {Scene} scene @param {import("./colors.js").Colors} colors */
  constructor({ key, classes }, colors) {
    this.leads = key.leads;
    this.ink = colors.ink;
    this.pixels =
      classes.length > 2
        ? colors.classPixels(key.depths, STRENGTH)
        : colors.signedPixels(key.depths, classes.length ? STRENGTH : 0.92);
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box @param {Frame["plane"]} plane */
  paint(context, box, plane, lineWidth = 1) {
    const side = Math.sqrt(plane.codes.length);
    const picture = this.#raster.paint(plane.codes, side, this.pixels, plane.winners);
    context.drawImage(picture, box.x, box.y, box.width, box.height);
    if (!this.leads) return;
    const [across, down] = [box.width / side, box.height / side];
    const onCanvas = new DOMMatrix([across, 0, 0, down, box.x + across / 2, box.y + down / 2]);
    const path = new Path2D();
    path.addPath(boundary(plane, this.leads), onCanvas);
    context.save();
    context.strokeStyle = this.ink;
    context.globalAlpha *= 0.6;
    context.lineWidth = lineWidth;
    context.stroke(path);
    context.restore();
  }
}

/** @typedef {{ codes: Int8Array, ticks: string[], name: string }} UnitMap */

/** @param {Scene["axes"][0]} axis @param {number} low @param {number} high
 * @returns {[number, string][]} */
function marksAlong({ categories }, low, high, longest = 8) {
  const cut = new RegExp(`^(.{${longest - 1}}).{2,}`, "u");
  if (categories.length) return categories.map((name, i) => [i, name.replace(cut, "$1…")]);
  return ticks(low, high, 6).map((value) => [value, number(value, 8)]);
}

export class PlanePainter {
  #raster = new Raster();
  #keyAt = 0;
  #radius = 0;
  /** All that does not move, drawn once. */
  #overlay = new Surface();

  /** @param {Surface} surface @param {Scene} scene @param {import("./colors.js").Colors} colors */
  constructor(surface, scene, colors) {
    this.surface = surface;
    this.scene = scene;
    this.colors = colors;
    this.background = new Background(scene, colors);
    this.unitPixels = colors.signedPixels(EVEN_DEPTHS, 0.7);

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
    this.#keyAt = TOP + side + AXIS + ROW * (rows.length + 0.5);
    this.#key(context);
  }

  /** With a `unit`, its output takes the place of the prediction.
   * @param {Frame} frame @param {UnitMap} [unit] */
  paint({ plane, probe, point, fit, image }, unit) {
    if (image) return;
    const { surface, box, to } = this;
    const context = surface.wiped();
    if (unit) this.#paintUnit(unit);
    else if (plane.heights) this.#paintCurve(plane.heights, probe);
    else {
      this.background.paint(context, box, plane);
      context.drawImage(this.#overlay.canvas, 0, 0, surface.width, surface.height);
      if (probe) this.#crosshair(to.x(probe.at[0]), to.y(probe.at[1]));
    }
    if (fit && !unit) this.#ringWrong(fit.wrong);
    if (!point) return;
    const ring = new Path2D();
    ring.arc(...this.placeOf(point.index), 10, 0, 2 * Math.PI);
    this.#outlined(ring);
  }

  /** On a slice, the background is not the prediction for the points above it.
   * @param {Uint32Array} wrong */
  #ringWrong(wrong) {
    const { context } = this.surface;
    context.beginPath();
    for (const index of wrong) {
      const [x, y] = this.placeOf(index);
      context.moveTo(x + this.#radius + 3, y);
      context.arc(x, y, this.#radius + 3, 0, 2 * Math.PI);
    }
    Object.assign(context, { strokeStyle: this.colors.heldOut, lineWidth: 1.5 });
    context.stroke();
  }

  get #shown() {
    return this.scene.fit?.shown ?? this.scene.points.marks.keys();
  }

  get #isCurve() {
    return this.scene.input_names.length === 1 && !this.scene.classes.length;
  }

  /** @param {UnitMap} unit */
  #paintUnit({ codes, ticks, name }) {
    const { surface, box } = this;
    const { context } = surface;
    const picture = this.#raster.paint(codes, Math.sqrt(codes.length), this.unitPixels);
    context.drawImage(picture, box.x, box.y, box.width, box.height);
    context.drawImage(this.#overlay.canvas, 0, 0, surface.width, surface.height);
    context.clearRect(0, this.#keyAt - ROW / 2, surface.width, ROW);
    context.font = `600 12px ${this.colors.font}`;
    context.fillStyle = this.colors.ink;
    this.#bar(context, ticks, new Raster().paint(ALL_CODES, 255, this.unitPixels), name);
  }

  /** Of a data point, on the canvas. @param {number} index @returns {Pair} */
  placeOf(index) {
    const { inputs } = this.scene.points;
    return [this.to.x(inputs[2 * index]), this.to.y(inputs[2 * index + 1])];
  }

  /** The index of the nearest data point. @param {number} x @param {number} y */
  nearest(x, y) {
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    for (const index of this.#shown) {
      const [px, py] = this.placeOf(index);
      const distance = Math.hypot(px - x, py - y);
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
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
    this.#outlined(new Path2D(`M${x - 11} ${y}h7m8 0h7M${x} ${y - 11}v7m0 8v7`));
  }

  /** @param {Path2D} path */
  #outlined(path) {
    const { context } = this.surface;
    for (const [color, width] of /** @type {const} */ ([
      [this.colors.paper, 5],
      [this.colors.ink, 2],
    ])) {
      context.strokeStyle = color;
      context.lineWidth = width;
      context.stroke(path);
    }
  }

  #axes() {
    const { box, colors, scene, to } = this;
    const { context } = this.#overlay;
    const [left, right, bottom, top] = scene.extent;
    const foot = box.y + box.height;
    context.fillStyle = context.strokeStyle = colors.muted;
    context.strokeRect(box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1);
    const [across, up] = scene.axes;
    const letters = Math.max(Math.floor(box.width / LETTER / (across.categories.length || 1)), 8);
    for (const [value, text] of marksAlong(across, left, right, letters)) {
      const x = to.x(value);
      line(context, x, foot, x, foot + 4);
      // Cut short at the edge, it would read as another number.
      const fits = x + context.measureText(text).width / 2 <= this.#overlay.width;
      [context.textAlign, context.textBaseline] = ["center", "middle"];
      if (fits)
        context.fillText(
          text,
          x,
          foot + 12,
          across.categories.length ? to.x(1) - to.x(0) - 2 : undefined,
        );
    }
    for (const [value, text] of marksAlong(up, bottom, top)) {
      line(context, box.x - 4, to.y(value), box.x, to.y(value));
      context.textAlign = "right";
      context.fillText(text, box.x - 6, to.y(value), LEFT - 19);
    }
    context.fillStyle = colors.ink;
    write(context, inputName(across.name), box.x + box.width / 2, foot + 24);
    context.save();
    context.rotate(-Math.PI / 2);
    write(context, inputName(up.name), -box.y - box.height / 2, box.x - LEFT + 6);
    context.restore();
  }

  #points() {
    const { colors, scene } = this;
    const { length } = scene.fit?.shown ?? scene.points.marks;
    const radius = clamp(this.box.width / 6.5 / Math.sqrt(length), 1.2, length > 20 ? 3.6 : 7);
    const plain = this.#isCurve && { fill: colors.muted, outline: colors.paper };
    this.#radius = radius;
    for (const index of this.#shown) {
      const [x, y] = this.placeOf(index);
      const mark = { ...pointMark(scene, colors, index), ...plain, x, y, radius };
      marker(this.#overlay.context, colors, mark);
    }
  }

  /** @param {number} width */
  #legendRows(width) {
    const { colors, scene } = this;
    /** @type {{ text: string, shape: number, fill: string, isHeldOut: boolean, outline?: string }[]} */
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
    if (scene.fit) {
      const { tolerance } = scene.fit;
      const text = tolerance ? `off by over ${number(tolerance)}` : "wrong";
      entries.push({ ...plain, text, fill: colors.paper, outline: colors.heldOut });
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
    const { context } = this.#overlay;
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
  }

  /** What the prediction's colours mean. @param {CanvasRenderingContext2D} context */
  #key(context) {
    const { title, ticks: values, depths } = this.scene.key;
    const isCurve = this.#isCurve;
    context.fillStyle = this.colors.positive;
    if (isCurve) context.fillRect(RIGHT, this.#keyAt - 1, 20, 2.5);
    context.fillStyle = this.colors.muted;
    if (isCurve || !values.length) {
      return write(context, title, RIGHT + (isCurve ? 25 : 0), this.#keyAt, "left");
    }
    // The bar is even in the quantity that it is labelled with, not in the codes.
    const codes = ALL_CODES.map(
      (even) => Math.sign(even) * depths.findIndex((depth) => depth >= Math.abs(even) / 127.01),
    );
    const bar = new Raster().paint(codes, codes.length, this.background.pixels);
    this.#bar(
      context,
      values.map((value) => number(value)),
      bar,
      title,
    );
  }

  /** @param {CanvasRenderingContext2D} context @param {string[]} ticks
   * @param {HTMLCanvasElement} bar @param {string} title */
  #bar(context, ticks, bar, title) {
    const { width } = this.#overlay;
    let x = RIGHT;
    /** @param {string} text */
    const word = (text) => {
      [context.textAlign, context.textBaseline] = ["left", "middle"];
      context.fillText(text, x, this.#keyAt, Math.max(width - x, 1));
      x += context.measureText(text).width + 5;
    };
    word(ticks[0]);
    context.drawImage(bar, x, this.#keyAt - 5, 84, 10);
    x += 89;
    word(`${ticks[2]}  `);
    word(title);
  }
}
