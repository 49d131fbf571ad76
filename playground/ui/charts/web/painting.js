// Drawing a whole chart, and two quicker ways to show another frame of it.

import { atFrame, moves } from "./figures.js";

const CONFIG = {
  displayModeBar: false,
  doubleClick: false,
  showTips: false,
  scrollZoom: false,
  plotGlPixelRatio: Math.min(Math.max(devicePixelRatio, 1), 2), // the usual 2 is four times the work
};
const AT_ONCE = { frame: { duration: 0, redraw: false }, transition: { duration: 0 } };
const XYZ = ["x", "y", "z"];

/** @param {PlotElement} chart @param {Figure} figure @param {Trace} look its size and template */
export function paint(chart, { data, layout }, look) {
  for (const layer of chart.querySelectorAll(".charts-still")) {
    layer.classList.replace("charts-still", "mlayer");
  }
  // An unchanged `uirevision` keeps a 3-D view where the student turned it.
  return Plotly.react(chart, data, { uirevision: 1, ...layout, ...look }, CONFIG);
}

/** @param {PlotElement} chart @param {Figure} figure @param {Trace} look
 * @param {{ frame: number, frames: number }} playback */
export function advance(chart, figure, look, { frame, frames }) {
  const traces = [...figure.data.keys()].filter((index) => moves(figure.data[index]));
  const moving = traces.map((index) => figure.data[index]);
  const scene = chart._fullLayout.scene?._scene;
  if (!moves(figure.layout)) {
    if (!traces.length) return;
    if (moving.every(({ type = "scatter" }) => type === "scatter")) {
      return moveOnPlane(chart, traces, atFrame(moving, frame, frames));
    }
    if (scene?.traces && hasFixedBox(figure.layout.scene) && moving.every(onlyChangesPlace)) {
      return moveInSpace(chart, traces, atFrame(moving, frame, frames));
    }
  }
  const shown = atFrame(figure, frame, frames);
  // Plotly would otherwise undo, at every frame, a turn that is still under way.
  if (scene) shown.layout.scene = { ...shown.layout.scene, camera: scene.getCamera() };
  return paint(chart, shown, look);
}

/** @param {PlotElement} chart @param {number[]} traces @param {Trace[]} data */
function moveOnPlane(chart, traces, data) {
  // `animate` removes each "mlayer" that holds no moving trace, such as the contours behind them.
  for (const layer of chart.querySelectorAll(".mlayer:not(.scatterlayer)")) {
    layer.classList.replace("mlayer", "charts-still");
  }
  return Plotly.animate(chart, { data, traces }, AT_ONCE);
}

/** Plotly's public calls all rebuild every surface of a scene, so this goes to the traces' objects.
 * @param {PlotElement} chart @param {number[]} traces @param {Trace[]} data */
function moveInSpace(chart, traces, data) {
  data.forEach(({ x, y, z }, i) => {
    const trace = Object.assign(chart._fullData[traces[i]], { x, y, z });
    chart._fullLayout.scene._scene.traces[trace.uid]?.update(trace);
  });
}

/** @param {Trace | undefined} scene */
const hasFixedBox = (scene) => XYZ.every((name) => scene?.[`${name}axis`]?.range);

/** @param {Trace} trace */
const onlyChangesPlace = ({ type, x, y, z, ...rest }) => type === "scatter3d" && !moves(rest);
