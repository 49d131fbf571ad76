// The loss surface as a contour map, with the run's path on it.

import { clamp } from "../dom.js";
import { count, number } from "../format.js";
import { Surface, write } from "./surface.js";

const [FOOT, BANDS, REACH, FINEST] = [24, 14, 22, 480];

/** @typedef {{ step: number, x: number, y: number }} Stop As shares of the map, from its top left. */

export class TerrainPainter {
  /** @type {LossSurface["slice"]} */
  #slice;
  /** @type {Stop[]} */
  #path = [];
  /** Where each step lay on the slice before this one. @type {Map<number, Stop>} */
  #before = new Map();
  /** The maps of the slice before, and of this one. @type {(HTMLCanvasElement | undefined)[]} */
  #maps = [];
  #size = [1, 1];

  /** @param {import("./colors.js").Colors} colors */
  constructor(colors) {
    this.colors = colors;
  }

  get steps() {
    return this.#path.map(({ step }) => step);
  }

  /** True if the slice is a new one. @param {LossSurface} view */
  take({ slice, path = new Float64Array() }) {
    const isNew =
      String([slice?.end, slice?.levels]) !== String([this.#slice?.end, this.#slice?.levels]);
    if (isNew) {
      this.#before = new Map(this.#path.map((stop) => [stop.step, stop]));
      [this.#slice, this.#maps] = [slice, [this.#maps[1]]];
    }
    this.#path = Array.from({ length: path.length / 3 }, (_, i) => ({
      step: path[3 * i],
      x: path[3 * i + 1],
      y: 1 - path[3 * i + 2],
    }));
    return isNew;
  }

  /** @param {Surface} surface
   * @param {{ step: number, hovered: number | null, name: string, share: number }} now
   * `share` is how far the picture has come from the slice before. */
  paint(surface, { step, hovered, name, share }) {
    const { colors } = this;
    const context = surface.wiped();
    const [width, height] = [surface.width, surface.height - FOOT];
    if (String([width, height]) !== String(this.#size)) this.#maps = [];
    this.#size = [width, height];
    context.save();
    context.beginPath();
    context.roundRect(0, 0, width, height, 8);
    context.fillStyle = colors.ofCode(0);
    context.fill();
    if (!this.#slice) return context.restore();
    context.clip();
    this.#maps[1] ??= this.#contours(this.#slice.codes, width, height);
    const [before, map] = this.#maps;
    if (before && share < 1) context.drawImage(before, 0, 0, width, height);
    context.globalAlpha = before ? share : 1;
    context.drawImage(map, 0, 0, width, height);
    context.globalAlpha = 1;

    let [dx, dy] = [0, 0]; // a step that the slice before did not have moves with the one before it
    const stops = this.#path.map((stop) => {
      const old = this.#before.get(stop.step);
      if (old) [dx, dy] = [(old.x - stop.x) * (1 - share), (old.y - stop.y) * (1 - share)];
      return { step: stop.step, x: width * (stop.x + dx), y: height * (stop.y + dy) };
    });
    context.font = `600 12px ${colors.font}`;
    context.lineJoin = context.lineCap = "round";
    this.#trail(
      context,
      stops.filter((stop) => stop.step >= step),
      0.45,
    );
    this.#trail(
      context,
      stops.filter((stop) => stop.step <= step),
      1,
    );
    for (const stop of stops) {
      const isNow = stop.step === step;
      if (!isNow && stop.step && stop.step !== hovered) continue;
      this.#pin(context, stop, stop.step ? `step ${count(stop.step)}` : "start", isNow);
    }
    context.restore();
    this.#key(context, name, this.#slice.levels);
  }

  /** The step of the path that is nearest, if one is near. @param {number} x @param {number} y */
  stepAt(x, y) {
    const [width, height] = this.#size;
    const distances = this.#path.map((stop) => Math.hypot(width * stop.x - x, height * stop.y - y));
    const least = Math.min(...distances);
    return least < REACH ? this.#path[distances.indexOf(least)].step : null;
  }

  /** @param {CanvasRenderingContext2D} context @param {Stop[]} stops @param {number} alpha */
  #trail(context, stops, alpha) {
    context.beginPath();
    for (const { x, y } of stops) context.lineTo(x, y);
    context.globalAlpha = alpha;
    [context.strokeStyle, context.lineWidth] = [this.colors.paper, 5];
    context.stroke();
    [context.strokeStyle, context.lineWidth] = [this.colors.heldOut, 2.4];
    context.stroke();
    context.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} context @param {Stop} stop @param {string} text
   * @param {boolean} isNow */
  #pin(context, stop, text, isNow) {
    const { colors } = this;
    const half = context.measureText(text).width / 2 + 6;
    const [x, y] = [clamp(stop.x, half, this.#size[0] - half), Math.max(stop.y - 19, 10)];
    context.beginPath();
    context.roundRect(x - half, y - 9, 2 * half, 18, 9);
    context.fillStyle = context.strokeStyle = colors.paper;
    context.fill();
    context.fillStyle = colors.ink;
    write(context, text, x, y + 0.5);
    context.beginPath();
    context.arc(stop.x, stop.y, isNow ? 6 : 4, 0, 2 * Math.PI);
    context.fillStyle = isNow ? colors.heldOut : colors.ink;
    context.lineWidth = 4;
    context.stroke();
    context.fill();
  }

  /** Valleys are deep blue, and heights have the colour of the paper. @param {number} band */
  #color(band) {
    const { neutral, hues } = this.colors;
    const depth = 0.95 * (1 - band / (BANDS - 1)) ** 1.25;
    return neutral.map((value, i) => value + depth * (hues[1][i] - value));
  }

  /** @param {Int8Array} codes @param {number} across @param {number} down */
  #contours(codes, across, down) {
    const side = Math.sqrt(codes.length);
    const scale = Math.min(FINEST / Math.max(across, down), 1);
    const [width, height] = [across, down].map((length) => Math.max(Math.round(length * scale), 2));
    const levels = Float32Array.from(codes, (code) => ((code + 127) * BANDS) / 254.01);
    const fine = stretched(stretched(levels, side, width), side, height);
    const palette = Array.from({ length: BANDS }, (_, band) => this.#color(band));
    const ink = this.colors.isDark ? 255 : 0;
    const image = new ImageData(width, height);
    for (let i = 0; i < fine.length; i++) {
      const level = clamp(fine[i], 0.5, BANDS - 0.5);
      const beside = fine[i % width ? i - 1 : i + 1] - fine[i];
      const above = fine[i < width ? i + width : i - width] - fine[i];
      const pixelsToLine =
        Math.abs(level - Math.round(level)) / (Math.sqrt(beside * beside + above * above) + 1e-9);
      const line = 0.22 * Math.max(1 - pixelsToLine, 0);
      const color = palette[Math.floor(level)];
      for (let c = 0; c < 3; c++) image.data[4 * i + c] = color[c] + line * (ink - color[c]);
      image.data[4 * i + 3] = 255;
    }
    const { canvas, context } = new Surface().resize(width, height, 1);
    context.putImageData(image, 0, 0);
    return canvas;
  }

  /** @param {CanvasRenderingContext2D} context @param {string} name @param {Pair} levels */
  #key(context, name, levels) {
    const [low, high] = levels.map((level) => number(10 ** level, 3));
    const y = this.#size[1] + FOOT / 2 + 2;
    context.font = `12px ${this.colors.font}`;
    const [start, band] = [46, 7];
    for (let i = 0; i < BANDS; i++) {
      context.fillStyle = `rgb(${this.#color(i)})`;
      context.fillRect(start + i * band, y - 5, band, 10);
    }
    context.fillStyle = this.colors.muted;
    write(context, low, start - 4, y, "right");
    write(context, `${high}   ${name} (log scale)`, start + BANDS * band + 4, y, "left");
  }
}

/** Stretches each row of `side` values to `length` along a cubic curve, and makes it a column.
 * @param {Float32Array} values @param {number} side @param {number} length */
function stretched(values, side, length) {
  const rows = values.length / side;
  const out = new Float32Array(rows * length);
  for (let i = 0; i < length; i++) {
    const place = (i * (side - 1)) / (length - 1);
    const [node, t] = [Math.floor(place), place % 1];
    const [p, q, r, s] = [-1, 0, 1, 2].map((by) => clamp(node + by, 0, side - 1));
    for (let row = 0, at = 0; row < rows; row++, at += side) {
      const [a, b, c, d] = [values[at + p], values[at + q], values[at + r], values[at + s]];
      out[i * rows + row] =
        b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    }
  }
  return out;
}
