// The grid of charts. Streamlit calls `update` again whenever the data or the theme changes.

import { element } from "./element.js";
import { atFrame, parse } from "./figures.js";
import { advance, paint } from "./painting.js";
import { Playback } from "./playback.js";
import { takePointer } from "./pointer.js";
import { legendEntries, template, themeOf } from "./theme.js";

/** @type {Promise<unknown> | undefined} */
let loaded;
/** @type {WeakMap<HTMLElement, ChartGrid>} */
const views = new WeakMap();

/** @param {ChartsComponent} component @param {URL} appRoot */
export function update(component, appRoot) {
  const { parentElement, data } = component;
  loaded ??= Promise.all([
    load(element("link", { rel: "stylesheet", href: new URL("charts.css", import.meta.url).href })),
    load(element("script", { src: new URL(data.library, appRoot).href })),
  ]);
  const view = views.get(parentElement) ?? new ChartGrid(parentElement);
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

class ChartGrid {
  /** @type {Figure[]} */
  figures = [];
  legend = element("div", { className: "charts-legend" });
  grid = element("div", { className: "charts-grid", role: "figure" });
  playback = new Playback(() => this.draw());
  resizing = new ResizeObserver(() => this.draw());
  /** What each chart now shows.
   * @type {WeakMap<Element, { text: string, style: string, frame: number }>} */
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
      if (this.figures.length > 1 && !this.grid.children.length) await this.#showFirstChart();
      while (this.#isStale) {
        this.#isStale = false;
        const { frame } = this.playback;
        this.#matchChartsToFigures();
        await Promise.all(this.figures.map((_, index) => this.#drawChart(index)));
        this.grid.dataset.frame = String(frame);
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  /** A first drawing is slow, so one chart is on the screen while the others are made. */
  async #showFirstChart() {
    this.#matchChartsToFigures();
    await this.#drawChart(0);
    await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
  }

  /** @param {number} index */
  #drawChart(index) {
    const chart = /** @type {PlotElement} */ (this.grid.children[index]);
    const [figure, { frame }] = [this.figures[index], this.playback];
    const size = { width: chart.clientWidth, height: chart.clientHeight };
    const now = { text: this.#texts[index], style: `${size.width} ${size.height} ${this.#theme}` };
    const before = this.#drawn.get(chart);
    const isSame = before?.text === now.text && before.style === now.style;
    if (!size.width || (isSame && before.frame === frame)) return;
    this.#drawn.set(chart, { ...now, frame });
    const look = { ...size, template: template(themeOf(chart)) };
    if (isSame) return advance(chart, figure, look, this.playback, before.frame);
    return paint(chart, this.#shown(index), look);
  }

  /** Only between two draws: a chart that is discarded in mid-frame never finishes that frame. */
  #matchChartsToFigures() {
    const { grid, figures } = this;
    while (grid.children.length < figures.length) grid.append(element("div"));
    while (grid.children.length > figures.length) discard(grid.children[figures.length]);
    const hasRoom = grid.clientWidth > 700;
    figures.forEach(({ span, pointer = "" }, index) => {
      const chart = /** @type {HTMLElement} */ (grid.children[index]);
      chart.style.gridColumn = hasRoom && span ? `span ${span}` : "";
      chart.dataset.pointer = pointer;
    });
  }

  close() {
    this.resizing.disconnect();
    this.playback.start(null);
    this.figures = [];
    for (const part of [this.grid, this.legend, this.playback.bar]) part.remove();
    this.draw(); // discards the charts, once a drawing that is under way has ended
  }
}

/** @param {Element} node */
function discard(node) {
  if (node.classList.contains("js-plotly-plot")) Plotly.purge(node);
  node.remove();
}
