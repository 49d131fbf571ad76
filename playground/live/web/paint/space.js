// A layer's space: the prediction behind it, the warped grid, and the points.

import { number } from "../format.js";
import { paintAxes } from "./curve.js";
import { marker, pointMark } from "./markers.js";
import { Background } from "./plane.js";
import { Surface, ticks } from "./surface.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 8, 4, 32];
const SPRITE = 24;

export class SpacePainter {
  /** Copying a marker is quicker than tracing it. @type {Map<number, HTMLCanvasElement>} */
  #sprites = new Map();

  /** @param {Scene} scene @param {import("./colors.js").Colors} colors */
  constructor(scene, colors) {
    this.scene = scene;
    this.colors = colors;
    this.background = new Background(scene, colors);
  }

  /** @param {Surface} surface @param {Space} space
   * @param {Space | null} before The picture is this `share` of the way from that one. */
  paint(surface, space, before, share = 1) {
    const { colors } = this;
    const context = surface.wiped();
    const [width, height] = [surface.width - LEFT - RIGHT, surface.height - TOP - BOTTOM];
    const box = { x: LEFT, y: TOP, width, height };
    /** @param {"points" | "grid"} part @param {number} i @returns {Pair} */
    const at = (part, i) => {
      const [to, from] = [space[part], (before ?? space)[part]];
      const x = from[2 * i] + share * (to[2 * i] - from[2 * i]);
      const y = from[2 * i + 1] + share * (to[2 * i + 1] - from[2 * i + 1]);
      return [LEFT + (width * x) / space.grain, TOP + height * (1 - y / space.grain)];
    };

    this.#axes(context, box, space);
    context.save();
    context.beginPath();
    context.rect(LEFT, TOP, width, height);
    context.clip();
    context.globalAlpha = share;
    if (space.plane) this.background.paint(context, box, space.plane, 1.6);
    context.globalAlpha = 0.28;
    context.strokeStyle = colors.ink;
    context.lineWidth = 1 / surface.density; // a hairline is drawn far quicker than a wider one
    context.beginPath();
    for (let i = 0; i < space.grid.length / 2; i++) {
      if (i % space.line_length) context.lineTo(...at("grid", i));
      else context.moveTo(...at("grid", i));
    }
    context.stroke();
    context.globalAlpha = 1;
    for (let i = 0; i < space.points.length / 2; i++) {
      const [x, y] = at("points", i).map((v) => Math.round((v - SPRITE / 2) * surface.density));
      const sprite = this.#sprite(i * space.stride);
      context.drawImage(sprite, x / surface.density, y / surface.density, SPRITE, SPRITE);
    }
    context.restore();
  }

  /** @param {number} index */
  #sprite(index) {
    const { marks, train_count } = this.scene.points;
    const key = 2 * marks[index] + Number(index >= train_count);
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      const { canvas, context } = new Surface().resize(SPRITE, SPRITE);
      const place = { x: SPRITE / 2, y: SPRITE / 2, radius: marks.length > 20 ? 3.2 : 6 };
      marker(context, this.colors, { ...pointMark(this.scene, this.colors, index), ...place });
      sprite = canvas;
      this.#sprites.set(key, sprite);
    }
    return sprite;
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} box @param {Space} space */
  #axes(context, box, { axes, layer, units, extent: [left, right, bottom, top] }) {
    const { scene } = this;
    const scaled = scene.experiment.scaling ? "scaled " : "";
    const own = layer ? ["unit 1", "unit 2"] : scene.feature_labels.map((name) => scaled + name);
    const isOneOutput = scene.classes.length <= 2;
    const [across, up] =
      axes === "units"
        ? own.slice(0, units)
        : axes === "output" && isOneOutput
          ? ["along the output's weights", "the widest direction across them"]
          : ["first direction", "second direction"];
    /** @param {number} low @param {number} high @param {number} start @param {number} length
     * @returns {[number, string][]} */
    const marks = (low, high, start, length) =>
      ticks(low, high, 6).map((v) => [start + (length * (v - low)) / (high - low), number(v, 6)]);
    context.save();
    paintAxes(
      context,
      this.colors,
      box,
      { title: across, marks: marks(left, right, box.x, box.width) },
      up ? { title: up, marks: marks(bottom, top, box.y + box.height, -box.height) } : null,
      false,
    );
    context.strokeStyle = this.colors.muted;
    context.strokeRect(box.x - 0.5, box.y - 0.5, box.width + 1, box.height + 1);
    context.restore();
  }
}
