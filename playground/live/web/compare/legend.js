// What the tiles' axes, markers and colours mean, said once for all of them.

import { el } from "../dom.js";
import { className, inputName, number } from "../format.js";
import { judged } from "../paint/confusion.js";
import { marker } from "../paint/markers.js";
import { ALL_CODES, Raster, Surface } from "../paint/surface.js";
import { pixelsOf, thinning } from "./tile.js";

/** @param {string} text */
const short = (text) => text.replace(/^(.{26}).{2,}/u, "$1…");

/** @param {Board} board */
export function legend({ player: { scene }, colors }) {
  const { classes, points, extent, input_names } = scene;
  if (scene.image_side && classes.length) {
    const order = classes.map(short).join(", ");
    return [
      el(
        "span",
        {},
        `Confusion matrices of the ${judged(points)} points: true ↓, predicted →, in the order ${order}`,
      ),
    ];
  }
  /** @param {string} text @param {number} shape @param {string} fill */
  const entry = (text, shape, fill, isHeldOut = false) => {
    const { canvas, context } = new Surface().resize(14, 14);
    marker(context, colors, { x: 7, y: 7, radius: 4, shape, fill, isHeldOut });
    return el("span", {}, canvas, text);
  };
  const entries = classes.map((label, i) => entry(short(className(label)), i, colors.classes[i]));
  if (!classes.length && input_names.length > 1) {
    const { ticks, title } = scene.variants[0].key;
    const bar = new Raster().paint(ALL_CODES, ALL_CODES.length, pixelsOf(scene, 0, colors));
    bar.className = "bar";
    entries.push(el("span", {}, `${short(title)}: ${number(ticks[0])}`, bar, number(ticks[2])));
  }
  if (points.train_count < points.marks.length)
    entries.push(entry("held out", 0, colors.faint, true));
  if (thinning(scene) > 1) entries.push(el("span", {}, `1 point in ${thinning(scene)} is drawn`));
  const axes = scene.axes.map(({ name, categories }, axis) => {
    const [low, high] = extent.slice(2 * axis);
    // Enough digits to tell the two ends apart.
    const digits = 2 + Math.max(Math.ceil(Math.log10(Math.abs(high + low) / (high - low))), 0);
    const range =
      categories.map(short).join(", ") || `${number(low, digits)} to ${number(high, digits)}`;
    return el("span", {}, `${"→↑"[axis]} ${short(inputName(name))}: ${range}`);
  });
  const slice = el("span", {}, "a slice: the other inputs are held at typical values");
  return [...entries, ...axes, ...(input_names.length > 2 ? [slice] : [])];
}
