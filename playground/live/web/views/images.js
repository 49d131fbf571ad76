// For images: the one that passes through the layers, and those that the network gets wrong.

import { el, setText } from "../dom.js";
import { count, steady } from "../format.js";
import { judged } from "../paint/confusion.js";
import { Raster } from "../paint/surface.js";
import { atReadablePace } from "./confusion.js";
import { drawingPad } from "./pad.js";

/** @param {Stage} stage */
export function currentImage(stage) {
  const { player } = stage;
  const pad = drawingPad(stage);
  const reading = el("output", { "aria-live": "off" });
  const clear = el("button", { onclick: () => player.look({ strokes: [] }) }, "Clear");
  const next = el("button", { "aria-label": "Next image" }, "Next");
  next.onclick = () => {
    const { length } = player.scene.points.marks;
    player.look({ point: (player.view.point + 1) % length, strokes: [] });
  };
  player.on(["state"], () => {
    const isOffered = player.scene.experiment.data.name === "digits" && !player.frame.point;
    pad.hidden = clear.hidden = !isOffered;
  });
  atReadablePace(stage, () => setText(reading, describe(player.scene, player.frame)));
  return el("div", { class: "current" }, pad, el("div", { class: "line" }, clear, next), reading);
}

/** @param {Scene} scene @param {Frame} frame */
function describe({ classes, points }, { image }) {
  if (!image?.outputs) return "";
  const { index, prediction, outputs } = image;
  const subject = index === null ? "Your drawing" : `The ${classes[points.marks[index]]} shown`;
  const y = outputs[outputs.length > 1 ? prediction : 0];
  return `${subject} is read as ${classes[prediction]}, y\u00a0=\u00a0${steady(y, 2)}`;
}

/** @param {Stage} stage */
export function mistakes(stage) {
  const { player, catalog } = stage;
  const slots = Array.from({ length: catalog.limits.mistakes }, () => {
    const [raster, caption] = [new Raster(), el("span")];
    const button = el("button", { hidden: true }, caption);
    button.onclick = () => player.look({ point: Number(button.value), strokes: [] });
    return { raster, caption, button };
  });
  const title = el("p", { class: "remark" });
  atReadablePace(stage, () => {
    const { frame, scene } = player;
    if (!frame.image?.mistakes) return;
    const { mistakes: shown, mistake_count: all, index: chosen } = frame.image;
    const first = all > shown.length ? `; the first ${shown.length}` : "";
    const wrong = `${count(all)} ${judged(scene.points)} image${all === 1 ? " is" : "s are"} wrong`;
    setText(title, `${wrong}${first}${all ? ", as true→read:" : "."}`);
    slots.forEach(({ raster, caption, button }, i) => {
      button.hidden = !shown[i];
      if (!shown[i]) return;
      const { index, prediction, pixels } = shown[i];
      const [truth, read] = [scene.points.marks[index], prediction].map((c) => scene.classes[c]);
      const canvas = raster.paint(pixels, scene.image_side, stage.colors.inkPixels);
      if (!canvas.isConnected) button.prepend(canvas);
      setText(caption, `${truth}→${read}`);
      button.value = String(index);
      button.ariaLabel = `${truth}→${read}: show the ${truth} that is read as ${read}`;
      button.ariaPressed = String(index === chosen);
    });
  });
  const row = el("div", { role: "group", "aria-label": "Mistakes" }, ...slots.map((s) => s.button));
  return el("div", { class: "mistakes" }, title, row);
}

/** The name of a weight's source, where that is in an image: “map: (row, column)”.
 * @param {Scene} scene @param {number} layer @param {number} source The layer before. @param {number} row */
export function placeName({ experiment: { layers }, shapes }, layer, source, row) {
  const [own, before] = [layers[layer], layers[source]];
  if (own?.kind !== "convolution" && before?.kind !== "convolution") return undefined;
  const area = (shapes[layer][0] - 1) / (before?.kind === "convolution" ? before.units : 1);
  const [side, place] = [Math.sqrt(area), row % area];
  const map = source < 0 ? "" : `${Math.floor(row / area) + 1}: `;
  return `${map}(${Math.floor(place / side) + 1}, ${(place % side) + 1})`;
}
