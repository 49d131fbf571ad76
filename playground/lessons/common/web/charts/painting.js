// Drawing a whole chart, and quicker ways to show another frame of it.
// Some of those use Plotly's private parts; tests/browser/test_charts.py checks what they draw.

import { setChildren } from "../element.js";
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
let revision = 0;

/** @param {PlotElement} chart @param {Figure} figure @param {Trace} look its size and template */
export function paint(chart, { data, layout }, look) {
  for (const layer of chart.querySelectorAll(".charts-still")) {
    layer.classList.replace("charts-still", "mlayer");
  }
  // Plotly would skip a trace that is as it last heard of it, whatever was drawn since.
  layout.datarevision = ++revision;
  // Plotly reuses a trace's shapes for the next of the same uid, and loses text if its mode differs.
  data.forEach((trace, index) => {
    trace.uid = `trace${index}${trace.type ?? ""}${trace.mode ?? ""}`.replace(/\W/g, "");
  });
  // An unchanged `uirevision` keeps a 3-D view where the student turned it.
  return Plotly.react(chart, data, { uirevision: 1, ...layout, ...look }, CONFIG);
}

/** While a control is held: if only points, lines, maps and labels' words have changed, only those
 * are drawn again.
 * @param {PlotElement} chart @param {Figure} figure @param {Trace} look
 * @param {string[]} parts @param {string[]} before The same, of what the chart now shows. */
export function repaint(chart, figure, look, parts, before) {
  const { xaxis, yaxis, annotations = [] } = figure.layout;
  const changed = [...parts.keys()].filter((index) => parts[index] !== before[index]);
  const isQuick =
    parts.length === before.length &&
    xaxis?.range &&
    yaxis?.range &&
    changed.every((index) => fixedPart(parts[index]) === fixedPart(before[index]));
  if (!isQuick) return paint(chart, figure, look);
  if (changed.includes(0)) relabel(chart, annotations);
  const traces = [...figure.data.keys()].filter((index) => changed.includes(index + 1));
  const maps = traces.filter((index) => figure.data[index].type === "heatmap");
  recolourMaps(chart, maps, (index) => figure.data[index].z);
  const lines = traces.filter((at) => !maps.includes(at) && figure.data[at].visible !== false);
  if (!lines.length) return;
  keepStillLayers(chart);
  return slideOnPlane(
    chart,
    lines,
    lines.map((index) => figure.data[index]),
  );
}

/** A trace or a layout, without what `repaint` can change. @param {string} part */
function fixedPart(part) {
  const fixed = JSON.parse(part);
  if (fixed.layout) {
    for (const label of fixed.layout.annotations ?? []) if (isPlain(label.text)) label.text = "";
  } else if (fixed.type === "heatmap" && !fixed.xaxis) fixed.z = null;
  else if (!fixed.type && !fixed.fill) {
    fixed.x = fixed.y = fixed.text = null;
    if (fixed.line) fixed.line.color = fixed.line.width = null;
    if (Array.isArray(fixed.marker?.color)) fixed.marker.color = null;
  }
  return JSON.stringify(fixed);
}

/** @param {unknown} text */
const isPlain = (text) => typeof text === "string" && /^[^<&]+$/.test(text);

/** A label's backing keeps its size until the chart is drawn whole.
 * @param {PlotElement} chart @param {Trace[]} annotations */
function relabel(chart, annotations) {
  annotations.forEach(({ text }, index) => {
    const label = chart.querySelector(`.annotation[data-index="${index}"] text`);
    if (label && isPlain(text) && label.textContent !== text) label.textContent = text;
  });
}

/** From the frame `before` to `frame`. The whole chart is redrawn only if something has changed
 * that has no quicker way, such as a title.
 * @param {PlotElement} chart @param {Figure} figure @param {Trace} look
 * @param {{ frame: number, frames: number }} playback @param {number} before */
export function advance(chart, figure, look, { frame, frames }, before) {
  const scene = chart._fullLayout.scene?._scene;
  const isInFixedBox = Boolean(scene?.traces) && hasFixedBox(figure.layout.scene);
  /** @type {Record<string, number[]>} */
  const ways = { plane: [], map: [], space: [], none: [] };
  figure.data.forEach((trace, index) => {
    if (moves(trace)) ways[quickWay(trace, isInFixedBox)].push(index);
  });
  /** @param {number[]} traces */
  const parts = (traces) => traces.map((index) => figure.data[index]);
  /** @param {unknown} value */
  const now = (value) => atFrame(value, frame, frames);

  const slow = [figure.layout, ...parts(ways.none)].filter(moves);
  if (JSON.stringify(now(slow)) !== JSON.stringify(atFrame(slow, before, frames))) {
    const shown = now(figure);
    // Plotly would otherwise undo, at every frame, a turn that is still under way.
    if (scene) shown.layout.scene = { ...shown.layout.scene, camera: scene.getCamera() };
    return paint(chart, shown, look);
  }
  recolourMaps(chart, ways.map, (index) => now(figure.data[index].z));
  moveInSpace(chart, ways.space, now(parts(ways.space)));
  if (!ways.plane.length) return;
  keepStillLayers(chart);
  const move = parts(ways.plane).every(onlySlides) ? slideOnPlane : moveOnPlane;
  return move(chart, ways.plane, now(parts(ways.plane)));
}

/** @param {Trace} trace @param {boolean} isInFixedBox */
function quickWay({ type = "scatter", x, y, z, ...rest }, isInFixedBox) {
  if (type === "scatter") return "plane";
  if (type === "heatmap" && "zmin" in rest && !moves([x, y, rest])) return "map";
  return type === "scatter3d" && isInFixedBox && !moves(rest) ? "space" : "none";
}

/** Only the maps' pictures, and not the points and axes over them.
 * @param {PlotElement} chart @param {number[]} traces @param {(index: number) => unknown} z */
function recolourMaps(chart, traces, z) {
  if (!traces.length) return;
  const plane = chart._fullLayout._plots.xy;
  for (const index of traces) chart.calcdata[index][0].z = z(index);
  const maps = chart.calcdata.filter(([{ trace }]) => trace.type === "heatmap");
  chart._fullData[traces[0]]._module.plot(chart, plane, maps, plane.plot.select(".heatmaplayer"));
}

/** When Plotly draws only some traces, it removes each "mlayer" that holds none of them, such as
 * the contours behind them. @param {PlotElement} chart */
function keepStillLayers(chart) {
  for (const layer of chart.querySelectorAll(".mlayer:not(.scatterlayer)")) {
    layer.classList.replace("mlayer", "charts-still");
  }
}

/** @param {PlotElement} chart @param {number[]} traces @param {Trace[]} data */
const moveOnPlane = (chart, traces, data) => Plotly.animate(chart, { data, traces }, AT_ONCE);

/** The last part of `animate`, which spends four fifths of its time reading the figure again.
 * @param {PlotElement} chart @param {number[]} traces @param {Trace[]} data */
function slideOnPlane(chart, traces, data) {
  const plane = chart._fullLayout._basePlotModules?.find(
    (/** @type {Trace} */ { name }) => name === "cartesian",
  );
  const areDrawn = traces.every((index) => chart._fullData[index].visible === true);
  if (!plane || !areDrawn || !data.every(({ x, y }) => x?.length && y?.length)) {
    return moveOnPlane(chart, traces, data);
  }
  data.forEach(({ x, y, text, line, marker }, i) => {
    const now = {
      x,
      y,
      _length: Math.min(x.length, y.length),
      ...(text !== undefined && { text }),
    };
    const trace = Object.assign(chart._fullData[traces[i]], now);
    if (line && trace.line) Object.assign(trace.line, line);
    if (Array.isArray(marker?.color)) trace.marker.color = marker.color;
    const points = trace._module.calc(chart, trace);
    Object.assign(points[0], { trace, t: chart.calcdata[traces[i]][0].t });
    chart.calcdata[traces[i]] = points;
  });
  // Plotly puts the traces that it draws on top of the others.
  const layers = [...chart.querySelectorAll(".scatterlayer")];
  const orders = layers.map(({ children }) => [...children]);
  plane.plot(chart, traces, AT_ONCE.transition);
  for (const [index, layer] of layers.entries()) setChildren(layer, orders[index]);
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

/** Without a `mode`, Plotly chooses one by the number of points. @param {Trace} trace */
const onlySlides = ({ x, y, text, ...rest }) => rest.mode && !rest.stackgroup && !moves(rest);
