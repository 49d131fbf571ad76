// Loss surface: a slice through the run's path. A click on the path rewinds.

import { ARROWS, el, setText } from "../dom.js";
import { count } from "../format.js";
import { TerrainPainter } from "../paint/terrain.js";
import { eased, Motion, picture } from "./picture.js";

/** @param {Stage} stage */
export function surfaceView(stage) {
  const { player } = stage;
  const caption = el("p", { class: "caption" });
  /** @type {TerrainPainter} */
  let painter;
  /** The step under the pointer. @type {number | null} */
  let hovered = null;
  player.on(["scene", "theme"], () => {
    painter = new TerrainPainter(stage.colors);
  });

  const { surface, box, paintIfOpen } = picture(stage, "surface", () => {
    const { surface: view, step } = player.frame;
    if (!view) return;
    if (painter.take(view)) blend.start();
    const { l1, l2 } = player.state.training;
    const name = l1 || l2 ? "loss plus penalty" : "training loss";
    painter.paint(surface, { step, hovered, name, share: eased(blend.progress()) });
    setText(caption, describe(view, player.state.end));
  });
  const blend = new Motion(260, paintIfOpen);

  Object.assign(box, {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The run's path. Click it, or use the arrow keys, to rewind.",
  });
  box.onpointermove = box.onpointerleave = ({ offsetX, offsetY, type }) => {
    hovered = type === "pointerleave" ? null : painter.stepAt(offsetX, offsetY);
    box.style.cursor = hovered === null ? "" : "pointer";
    paintIfOpen();
  };
  box.onclick = ({ offsetX, offsetY }) => {
    const step = painter.stepAt(offsetX, offsetY);
    if (step !== null) player.seek(step);
  };
  box.onkeydown = (event) => {
    const [direction] = ARROWS[event.key] ?? [0];
    if (!direction) return;
    event.preventDefault();
    const { steps } = painter;
    const { step } = player.frame;
    const next = direction > 0 ? steps.find((s) => s > step) : steps.findLast((s) => s < step);
    if (next !== undefined) player.seek(next);
  };
  return el("div", { class: "view", "data-views": "surface" }, box, caption);
}

/** @param {LossSurface} view @param {number} end */
function describe({ slice, is_final }, end) {
  if (!slice && end < 2) return "The slice is laid through the run's own path. Press Train.";
  if (!slice) return is_final ? "The weights have not moved, so there is no path." : "Computing…";
  const sample = slice.stride > 1 ? ` It uses one training point in ${count(slice.stride)}.` : "";
  return `This slice holds ${Math.floor(100 * slice.share)}% of the path's variance, and meets the path at step ${count(slice.end)}. Elsewhere the path runs beside it, with another loss.${sample} Click the path to rewind.`;
}
