// A pad to draw a digit on. The server centres and scales the strokes.

import { clamp, el } from "../dom.js";
import { Surface } from "../paint/surface.js";

const SIDE = 200; // of the pad, in the strokes' own units
const [SPACING, PEN] = [5, 16];

/** @param {Stage} stage */
export function drawingPad(stage) {
  const { player, catalog } = stage;
  const surface = new Surface().resize(SIDE, SIDE, 1.5);
  const label = "Drawing pad. Draw a digit with the pointer.";
  const pad = el("div", { class: "pad", role: "img", "aria-label": label }, surface.canvas);

  player.on(["view", "theme"], () => {
    const context = surface.wiped();
    context.strokeStyle = stage.colors.ink;
    Object.assign(context, { lineWidth: PEN, lineCap: "round", lineJoin: "round" });
    context.beginPath();
    for (const stroke of player.view.strokes) {
      context.moveTo(...stroke[0]);
      for (const place of stroke) context.lineTo(...place);
    }
    context.stroke();
    pad.classList.toggle("blank", !player.view.strokes.length);
  });

  pad.onpointerdown = (down) => {
    if (down.button || !down.isPrimary) return;
    pad.setPointerCapture(down.pointerId);
    const earlier = player.view.strokes;
    /** @type {Pair[]} */
    const stroke = [];
    /** @param {PointerEvent} event */
    const follow = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((at) =>
        clamp(Math.round((SIDE * at) / pad.clientWidth), 0, SIDE),
      );
      const [lastX, lastY] = stroke.at(-1) ?? [Number.NaN, Number.NaN];
      const isFull = earlier.flat().length + stroke.length >= catalog.limits.stroke_points;
      if (isFull || Math.hypot(x - lastX, y - lastY) < SPACING) return;
      stroke.push([x, y]);
      player.look({ strokes: [...earlier, [...stroke]] });
    };
    pad.onpointermove = follow;
    pad.onpointerup = pad.onpointercancel = () => {
      pad.onpointermove = null;
    };
    follow(down);
  };
  return pad;
}
