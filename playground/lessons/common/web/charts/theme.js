// The page's colours and font in Plotly's terms, and one legend for the whole grid.

import { element } from "../element.js";

/** @type {Record<string, string>} */
const LINE_STYLES = { dash: "dashed", dashdot: "dashed", dot: "dotted" };

/** @param {HTMLElement} part @returns {Theme} */
export function themeOf(part) {
  const style = getComputedStyle(part);
  const paper = style.getPropertyValue("--st-background-color").trim();
  const isDark = channels(style.color)[1] > 127;
  return { ink: style.color, paper, font: style.fontFamily, isDark };
}

/** Red, green, blue and any opacity, of "#rrggbb", "rgb(…)" or "rgba(…)". @param {string} color */
const channels = (color) =>
  color.startsWith("#")
    ? (color.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16))
    : (color.match(/[\d.]+/g) ?? []).map(Number);

/** On a dark page the palette is lighter, by as much as in the playground.
 * @param {string} color @param {Theme} theme */
export function themed(color, theme) {
  if (color === "ink" || color === "paper") return theme[color];
  if (!theme.isDark || !/^(#\w{6}$|rgb)/.test(color)) return color;
  const [red, green, blue, opacity = 1] = channels(color);
  const lighter = [red, green, blue].map((value) => Math.round(value + 0.18 * (255 - value)));
  return `rgba(${lighter},${opacity})`;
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
