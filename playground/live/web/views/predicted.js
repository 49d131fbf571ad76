// A regression's predictions against the true values. A perfect fit lies on the diagonal.

import { el } from "../dom.js";
import { number } from "../format.js";
import { marker, projection } from "../paint/markers.js";
import { line, Surface, ticks, write } from "../paint/surface.js";

const [LEFT, RIGHT, TOP, BELOW] = [52, 10, 4, 34];

/** @param {Stage} stage */
export function predictedAgainstTrue(stage) {
  const { player } = stage;
  const surface = new Surface();
  const attributes = { class: "picture", role: "img", "aria-label": "Predicted against true" };
  const box = el("div", attributes, surface.canvas);
  const paint = () => surface.width > 0 && paintFit(surface, stage.colors, player);
  player.on(["frame", "theme"], paint);
  new ResizeObserver(() => {
    surface.resize(box.clientWidth, box.clientHeight);
    paint();
  }).observe(box);
  return box;
}

/** @param {Surface} surface @param {Stage["colors"]} colors @param {{ scene: Scene, frame: Frame }} run */
export function paintFit(surface, colors, { scene, frame }) {
  const [truths, predictions] = [scene.fit?.truths, frame.fit?.predictions];
  if (!scene.fit || !truths || !predictions) return;
  const context = surface.wiped();
  const side = Math.max(Math.min(surface.width - LEFT - RIGHT, surface.height - TOP - BELOW), 1);
  const [left, foot] = [LEFT + (surface.width - LEFT - RIGHT - side) / 2, TOP + side];
  const [least, most] = [Math.min(...truths), Math.max(...truths)];
  const [low, high] = [least - 0.08 * (most - least), most + 0.08 * (most - least)];
  const to = projection([low, high, low, high], { x: left, y: TOP, width: side, height: side });

  Object.assign(context, { font: `12px ${colors.font}`, lineWidth: 1 });
  context.fillStyle = context.strokeStyle = colors.muted;
  context.strokeRect(left, TOP, side, side);
  line(context, left, foot, left + side, TOP);
  for (const value of ticks(low, high, 5)) {
    write(context, number(value, 8), to.x(value), foot + 10);
    context.textAlign = "right";
    context.fillText(number(value, 8), left - 4, to.y(value), LEFT - 20);
  }
  context.fillStyle = colors.ink;
  write(context, `true ${scene.target_name}`, left + side / 2, foot + 26);
  context.save();
  context.rotate(-Math.PI / 2);
  write(context, "predicted", -TOP - side / 2, left - LEFT + 8);
  context.restore();

  context.save();
  context.beginPath();
  context.rect(left, TOP, side, side);
  context.clip();
  const radius = truths.length > 600 ? 1.6 : 2.6;
  scene.fit.shown.forEach((index, i) => {
    const isHeldOut = index >= scene.points.train_count;
    const [x, y, fill] = [to.x(truths[i]), to.y(predictions[i]), colors.positive];
    marker(context, colors, { x, y, radius, shape: 0, fill, isHeldOut });
  });
  context.restore();
}
