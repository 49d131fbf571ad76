// The confusion matrix: which classes the network mistakes for which.

import { el, setText } from "../dom.js";
import { judged } from "../paint/confusion.js";
import { marker } from "../paint/markers.js";
import { Surface } from "../paint/surface.js";

const READABLE_FOR = 120; // milliseconds; quicker figures cannot be read, and cost frames

/** Calls `show` for each still, and a few times a second while the run trains.
 * @param {Stage} stage @param {() => void} show */
export function atReadablePace({ player }, show) {
  let shownAt = 0;
  player.on(["frame", "theme"], () => {
    const isDue = performance.now() > shownAt + READABLE_FOR;
    if (player.running && !player.frame.is_last && !isDue) return;
    shownAt = performance.now();
    show();
  });
}

/** @param {Stage} stage */
export function confusionMatrix(stage) {
  const { player } = stage;
  const table = el("table", { "aria-label": "Confusion matrix" });
  const caption = el("p", { class: "remark" });
  /** @type {HTMLElement[][]} */
  let cells = [];
  player.on(["scene", "theme"], () => {
    const { classes, points } = player.scene;
    /** @param {string} scope @param {string} label */
    const heading = (scope, label) => el("th", { scope, title: label }, label);
    cells = classes.map((_, i) => classes.map((_, j) => el("td", { class: i === j && "right" })));
    table.classList.toggle(
      "short-labels",
      classes.every(({ length }) => length < 3),
    );
    table.replaceChildren(
      el("tr", {}, el("td"), ...classes.map((label) => heading("col", label))),
      ...cells.map((row, i) => el("tr", {}, heading("row", classes[i]), ...row)),
    );
    // With no plane beside it, this is the key to the classes' markers.
    table.querySelectorAll("[scope=row]").forEach((th, shape) => {
      const { canvas, context } = new Surface().resize(11, 11);
      const { colors } = stage;
      marker(context, colors, { x: 5.5, y: 5.5, radius: 3.4, shape, fill: colors.classes[shape] });
      th.prepend(canvas);
    });
    setText(caption, `The ${judged(points)} points: true ↓, predicted →`);
  });
  atReadablePace(stage, () => {
    player.frame.fit?.confusion?.forEach((counts, i) => {
      const all = counts.reduce((sum, count) => sum + count, 0);
      counts.forEach((count, j) => {
        if (cells[i][j].textContent === String(count)) return;
        cells[i][j].textContent = String(count);
        cells[i][j].toggleAttribute("data-none", !count);
        cells[i][j].style.setProperty("--share", `${Math.round(50 * Math.sqrt(count / all))}%`);
      });
    });
  });
  return el("div", { class: "confusion" }, table, caption);
}
