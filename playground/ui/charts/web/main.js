// The grid of charts. Streamlit calls `update` again whenever the data or the theme changes.

import { element } from "./element.js";
import { atFrame, movingParts, parse } from "./figures.js";
import { Playback } from "./playback.js";
import { takePointer } from "./pointer.js";
import { legendEntries, template, themeOf } from "./theme.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const AT_ONCE = { frame: { duration: 0, redraw: false }, transition: { duration: 0 } };

/** @type {Promise<unknown> | undefined} */
let loaded;
/** @type {WeakMap<HTMLElement, View>} */
const views = new WeakMap();

/** @param {ChartsComponent} component @param {URL} appRoot */
export function update(component, appRoot) {
  const { parentElement, data } = component;
  loaded ??= Promise.all([
    load(element("link", { rel: "stylesheet", href: new URL("charts.css", import.meta.url).href })),
    load(element("script", { src: new URL(data.library, appRoot).href })),
  ]);
  const view = views.get(parentElement) ?? new View(parentElement);
  views.set(parentElement, view);
  view.update(component);
}

/** @param {ChartsComponent} component */
export function unmount({ parentElement }) {
  views.get(parentElement)?.close();
  views.delete(parentElement);
}

/** @param {HTMLElement} tag */
const load = (tag) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(tag, { onload, onerror })));

class View {
  /** @type {Figure[]} */
  figures = [];
  legend = element("div", { className: "charts-legend" });
  grid = element("div", { className: "charts-grid", role: "figure" });
  playback = new Playback(() => this.draw());
  resizing = new ResizeObserver(() => this.draw());
  /** What each chart now shows. @type {WeakMap<Element, { look: string, frame: number }>} */
  #drawn = new WeakMap();
  /** @type {string[]} */
  #texts = [];
  #theme = "";
  #isDrawing = false;
  #isStale = false;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.legend, this.grid, this.playback.bar);
    this.resizing.observe(this.grid);
    this.pointer = takePointer(this.grid, (index) => this.#shown(index));
  }

  /** @param {ChartsComponent} component */
  update({ data, setTriggerValue }) {
    const { grid } = this;
    grid.ariaLabel = data.alt;
    grid.ariaBusy = String(!data.figures);
    grid.style.cssText = `--height: ${data.height}px; --least-width: ${data.leastWidth}px`;
    this.pointer.answered((gesture) => setTriggerValue("gesture", gesture));

    const [texts, theme] = [data.figures ?? this.#texts, themeOf(grid)];
    const isNew = texts.join() !== this.#texts.join();
    if (isNew || theme.ink !== this.#theme) {
      [this.#texts, this.#theme] = [texts, theme.ink];
      this.figures = texts.map((text) => parse(text, theme));
      if (isNew) this.playback.start(data.playback);
      this.legend.replaceChildren(...legendEntries(this.figures));
    }
    while (grid.children.length < this.figures.length) grid.append(element("div"));
    while (grid.children.length > this.figures.length) discard(grid.children[this.figures.length]);
    this.draw();
  }

  /** @param {number} index @returns {Figure} */
  #shown(index) {
    return atFrame(this.figures[index], this.playback.frame, this.playback.frames);
  }

  /** Frames that come while one is being drawn are skipped, so playback keeps its pace. */
  async draw() {
    this.#isStale = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    try {
      await loaded;
      while (this.#isStale) {
        this.#isStale = false;
        const { frame } = this.playback;
        await Promise.all(this.figures.map((_, index) => this.#drawChart(index)));
        this.grid.dataset.frame = String(frame);
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  /** @param {number} index */
  #drawChart(index) {
    const chart = /** @type {HTMLElement} */ (this.grid.children[index]);
    const [figure, { frame, frames }] = [this.figures[index], this.playback];
    const hasRoom = this.grid.clientWidth > 700;
    chart.style.gridColumn = hasRoom && figure.span ? `span ${figure.span}` : "";
    chart.dataset.pointer = figure.pointer ?? "";
    const size = { width: chart.clientWidth, height: chart.clientHeight };
    const look = `${size.width} ${size.height} ${this.#theme} ${this.#texts[index]}`;
    const before = this.#drawn.get(chart);
    if (!size.width || (before?.look === look && before.frame === frame)) return;
    this.#drawn.set(chart, { look, frame });

    if (before?.look === look) {
      const { traces, needsRedraw } = movingParts(figure);
      if (!needsRedraw) {
        const data = traces.map((trace) => atFrame(figure.data[trace], frame, frames));
        return data.length ? Plotly.animate(chart, { data, traces }, AT_ONCE) : undefined;
      }
    }
    const { data, layout } = this.#shown(index);
    // An unchanged `uirevision` keeps a 3-D view where the student turned it.
    const whole = { uirevision: 1, ...layout, ...size, template: template(themeOf(chart)) };
    return Plotly.react(chart, data, whole, CONFIG);
  }

  close() {
    this.resizing.disconnect();
    this.playback.start(null);
    this.figures = [];
    [...this.grid.children, this.grid, this.legend, this.playback.bar].forEach(discard);
  }
}

/** @param {Element} node */
function discard(node) {
  if (node.classList.contains("js-plotly-plot")) Plotly.purge(node);
  node.remove();
}
