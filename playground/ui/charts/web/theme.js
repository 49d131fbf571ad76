// The page's colours and font in Plotly's terms, and one legend for the whole grid.

import { element } from "./element.js";

/** @type {Record<string, string>} */
const LINE_STYLES = { dash: "dashed", dashdot: "dashed", dot: "dotted" };

/** @param {HTMLElement} themed @returns {Theme} */
export function themeOf(themed) {
  const style = getComputedStyle(themed);
  const paper = style.getPropertyValue("--st-background-color").trim();
  return { ink: style.color, paper, font: style.fontFamily };
}

/** @param {Theme} theme */
export function template({ ink, font }) {
  const axis = { gridcolor: "#8882", linecolor: "#8888", zeroline: false };
  const inSpace = {
    ...axis,
    gridcolor: "#888",
    nticks: 5,
    showbackground: false,
    showspikes: false,
  };
  return {
    layout: {
      font: { color: ink, family: font, size: 13 },
      paper_bgcolor: "#0000",
      plot_bgcolor: "#0000",
      showlegend: false,
      dragmode: false,
      hovermode: "closest",
      xaxis: axis,
      yaxis: axis,
      scene: { dragmode: "turntable", xaxis: inSpace, yaxis: inSpace, zaxis: inSpace },
    },
  };
}

/** A trace with a `meta` appears in the legend, with that text as its marker.
 * @param {Figure[]} figures */
export function legendEntries(figures) {
  const traces = figures.flatMap(({ data }) => data).filter(({ meta }) => typeof meta === "string");
  const firsts = traces.filter((trace) => trace === traces.find(({ name }) => name === trace.name));
  return firsts.map(({ name, meta, line, marker }) => {
    const key = element("span", { className: "charts-key", textContent: meta || "\u00a0" });
    key.style.color = line?.color ?? marker?.color;
    key.style.setProperty("--line-style", line ? (LINE_STYLES[line.dash] ?? "solid") : "none");
    const [text, exponent = ""] = name.split(/\^\((.*)\)/);
    const entry = element("span");
    entry.append(key, text, element("sup", { textContent: exponent }));
    return entry;
  });
}
