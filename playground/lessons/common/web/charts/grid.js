// The grid of charts, with one legend and one playback bar.

import { element, setChildren } from "../element.js";
import { downloadButtons } from "./download.js";
import { atFrame, parse } from "./figures.js";
import { advance, paint, repaint } from "./painting.js";
import { Playback } from "./playback.js";
import { takePointer } from "./pointer.js";
import { legendEntries, template, themeOf } from "./theme.js";

const USUAL_FONT_SIZE = 16; // figures are laid out for it, and scaled up with the page's type
const NARROW = 700;

export class ChartGrid {
  /** @type {Figure[]} */
  figures = [];
  legend = element("div", { className: "charts-legend" });
  grid = element("div", { className: "charts-grid", role: "figure" });
  playback = new Playback(() => this.draw());
  root = element("div", { className: "charts" }, this.legend, this.grid, this.playback.bar);
  resizing = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
  /** @type {Charts | null} */
  #charts = null;
  /** Each figure's parts, as they were sent. @type {string[][]} */
  #parts = [];
  /** What each chart now shows.
   * @type {WeakMap<Element, { parts: string[], style: string, frame: number, isRough: boolean }>} */
  #drawn = new WeakMap();
  #theme = "";
  #legendHtml = "";
  #isHeld = false;
  #isDrawing = false;
  #isStale = false;

  /** @param {Promise<unknown>} loaded @param {import("../actions.js").Actions} actions */
  constructor(loaded, actions) {
    this.loaded = loaded;
    this.resizing.observe(this.grid);
    takePointer(this.grid, (index) => this.#shown(index), actions);
  }

  /** Figures of null dim and keep the last ones.
   * @param {Charts | null} charts @param {boolean} isHeld @param {boolean} isStill */
  update(charts, isHeld, isStill) {
    const [parts, theme] = [charts ? (charts.figures ?? this.#parts) : [], themeOf(this.grid)];
    [this.#charts, this.#isHeld] = [charts, isHeld];
    this.grid.ariaLabel = charts?.alt ?? "";
    this.grid.ariaBusy = String(charts?.figures === null);
    const isKept = parts.map((each, index) => areSame(each, this.#parts[index]));
    const isNew = parts.length !== this.#parts.length || isKept.includes(false);
    if (isNew || theme.ink !== this.#theme) {
      this.figures = parts.map((each, index) =>
        isKept[index] && theme.ink === this.#theme ? this.figures[index] : parse(each, theme),
      );
      [this.#parts, this.#theme] = [parts, theme.ink];
      if (isNew) this.playback.start(charts?.playback ?? null, isStill);
      const entries = legendEntries(this.figures);
      const html = entries.map(({ outerHTML }) => outerHTML).join("");
      if (html !== this.#legendHtml) setChildren(this.legend, entries);
      this.#legendHtml = html;
    }
    this.draw();
  }

  /** Before another view, which must not keep these charts. */
  forget() {
    this.#parts = [];
    this.figures = [];
    this.#drawn = new WeakMap();
    delete this.grid.dataset.frame;
  }

  replay() {
    this.playback.start(this.#charts?.playback ?? null, false);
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
      await this.loaded;
      if (this.figures.length > 1 && !this.grid.children.length) await this.#showFirstChart();
      while (this.#isStale) {
        this.#isStale = false;
        const { frame } = this.playback;
        const size = this.#arrange();
        await Promise.all(this.figures.map((_, index) => this.#drawChart(index, size(index))));
        this.grid.dataset.frame = String(frame);
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  /** A first drawing is slow, so one chart is on the screen while the others are made. */
  async #showFirstChart() {
    await this.#drawChart(0, this.#arrange()(0));
    await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
  }

  /** @param {number} index @param {{ width: number, height: number }} size */
  #drawChart(index, size) {
    const chart = /** @type {PlotElement} */ (this.grid.children[index].firstChild);
    const [figure, parts, { frame }] = [this.figures[index], this.#parts[index], this.playback];
    const style = `${size.width} ${size.height} ${this.#theme}`;
    const before = this.#drawn.get(chart);
    const isDue = before?.isRough && !this.#isHeld;
    const isSame = before?.style === style && areSame(parts, before.parts) && !isDue;
    if (!size.width || (isSame && before.frame === frame)) return;
    const isRough = isSame ? before.isRough : this.#isHeld && before?.style === style;
    this.#drawn.set(chart, { parts, style, frame, isRough });
    const look = { ...size, template: template(themeOf(chart)) };
    if (isSame) return advance(chart, figure, look, this.playback, before.frame);
    if (!isRough || before?.frame !== frame) return paint(chart, this.#shown(index), look);
    return repaint(chart, this.#shown(index), look, parts, before.parts);
  }

  /** Only between two draws: a chart that is discarded in mid-frame never finishes that frame.
   * Returns the size of each chart, before it is scaled. */
  #arrange() {
    const { grid, figures } = this;
    while (grid.children.length < figures.length) grid.append(this.#cell(grid.children.length));
    while (grid.children.length > figures.length) discard(grid.children[figures.length]);
    const scale = Number.parseFloat(getComputedStyle(grid).fontSize) / USUAL_FONT_SIZE;
    const width = grid.clientWidth / scale;
    const spans = figures.map(({ span = 1 }) => (width > NARROW ? span : 1));
    const places = spans.reduce((sum, span) => sum + span, 0);
    // A little crowding is better than a second row.
    const most = Math.max(Math.floor(width / (0.8 * (this.#charts?.leastWidth ?? 300))), 1);
    const rows = Math.max(Math.ceil(places / most), 1);
    const columns = Math.ceil(places / rows);
    const height = this.#charts?.height ?? 0;
    grid.style.cssText = `--columns: ${columns}; --rows: ${rows}; --height: ${height}px; --scale: ${scale}`;
    const cells = /** @type {HTMLElement[]} */ ([...grid.children]);
    cells.forEach((cell, index) => {
      cell.style.gridColumn = `span ${Math.min(spans[index], columns)}`;
      cell.dataset.pointer = figures[index].pointer ?? "";
    });
    const sizes = cells.map(({ clientWidth, clientHeight }) => ({
      width: Math.floor(clientWidth / scale),
      height: Math.floor(clientHeight / scale),
    }));
    return (/** @type {number} */ index) => sizes[index];
  }

  /** @param {number} index */
  #cell(index) {
    const chart = element("div");
    const name = () => `${this.#charts?.name}-${index + 1}`;
    const buttons = downloadButtons(chart, () => this.#shown(index), name);
    return element("div", {}, chart, buttons);
  }

  close() {
    this.resizing.disconnect();
    this.playback.start(null, true);
    this.figures = [];
    this.draw(); // discards the charts, once a drawing that is under way has ended
  }
}

/** @param {string[]} parts @param {string[] | undefined} others */
const areSame = (parts, others) =>
  parts.length === others?.length && parts.every((part, index) => part === others[index]);

/** @param {Element} cell */
function discard(cell) {
  const chart = cell.querySelector(".js-plotly-plot");
  if (chart) Plotly.purge(chart);
  cell.remove();
}
