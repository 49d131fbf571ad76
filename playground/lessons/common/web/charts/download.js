// A chart as a PNG or SVG file: the frame that is shown, on the page's colour, with a legend.

import { download, element } from "../element.js";
import { template, themeOf } from "./theme.js";

const LEGEND_ROW = 22; // pixels
const LEGEND = { x: 0.5, xanchor: "center", y: 0, yref: "container", yanchor: "bottom" };

/** @param {HTMLElement} chart @param {() => Figure} shown @param {() => string} name */
export function downloadButtons(chart, shown, name) {
  const buttons = ["png", "svg"].map((format) => {
    const text = format.toUpperCase();
    const onclick = async () => {
      const url = await image(/** @type {PlotElement} */ (chart), shown(), format);
      download(url, `${name()}.${format}`);
    };
    return element("button", { onclick, ariaLabel: `Download this figure as ${text}` }, text);
  });
  return element("div", { className: "charts-download" }, ...buttons);
}

/** @param {PlotElement} chart @param {Figure} figure @param {string} format */
function image(chart, { data, layout }, format) {
  const [theme, names] = [themeOf(chart), new Set()];
  for (const trace of data) {
    trace.showlegend = typeof trace.meta === "string" && !names.has(trace.name);
    if (trace.showlegend) names.add(trace.name);
    trace.name &&= trace.name.replace(/\^\((.*)\)/, "<sup>$1</sup>");
  }
  // The page's web font is not in the file.
  const look = template({ ...theme, font: "Helvetica, Arial, sans-serif" });
  const camera = chart._fullLayout.scene?._scene?.getCamera();
  const { width, height, margin } = chart._fullLayout;
  const legendHeight = names.size && LEGEND_ROW * names.size + 10;
  const whole = {
    ...layout,
    ...(camera && { scene: { ...layout.scene, camera } }),
    template: look,
    paper_bgcolor: theme.paper,
    showlegend: names.size > 0,
    legend: LEGEND,
    margin: { ...layout.margin, b: margin.b + legendHeight, autoexpand: false },
  };
  const size = { width, height: height + legendHeight, scale: format === "png" ? 3 : 1 };
  return Plotly.toImage({ data, layout: whole }, { format, ...size });
}
