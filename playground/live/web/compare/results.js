// The table of results, at the moment that is shown.

import { el, setText } from "../dom.js";
import { badge, duration, isLoss, MEASURES, scoreText } from "./presentation.js";

const READABLE = 100; // milliseconds between two sets of figures while training

/** @param {Board} board */
export function resultsPanel({ player }) {
  const [fitName, body] = [el("th", { colspan: 2, scope: "colgroup" }), el("tbody")];
  /** @type {HTMLElement[][]} */
  let cells = [];
  let shownAt = 0;
  player.on(["scene"], () => {
    const { variants, classes } = player.scene;
    setText(fitName, classes.length ? "accuracy" : "R²");
    cells = variants.map(() => [...MEASURES, "time"].map(() => el("td")));
    const rows = variants.map(({ name }, lane) =>
      el(
        "tr",
        {},
        el("th", { scope: "row", title: name }, badge(lane), el("span", { class: "name" }, name)),
        ...cells[lane],
      ),
    );
    body.replaceChildren(...rows);
  });
  player.on(["frame"], () => {
    if (player.running && performance.now() < shownAt + READABLE) return;
    shownAt = performance.now();
    const { scene, frame } = player;
    MEASURES.forEach((measure, column) => {
      const values = frame.lanes.map((lane) => (lane.diverged ? null : lane.scores[column]));
      const known = values.filter((value) => value !== null);
      const best = (isLoss(measure) ? Math.min : Math.max)(...known);
      const texts = values.map((value) => scoreText(scene, measure, value));
      const isRanked = measure in scene.measures && frame.at > 0 && new Set(texts).size > 1;
      texts.forEach((text, lane) => {
        setText(cells[lane][column], frame.lanes[lane].diverged && !column ? "diverged" : text);
        cells[lane][column].classList.toggle(
          "best",
          isRanked && text === scoreText(scene, measure, best),
        );
      });
    });
    frame.lanes.forEach(({ seconds }, lane) => {
      setText(cells[lane][MEASURES.length], duration(seconds));
    });
  });

  const parts = ["training", "held out", "training", "held out", "time"];
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      el("th", { rowspan: 2 }, el("h2", {}, "Results"), "best in bold"),
      el("th", { colspan: 2, scope: "colgroup" }, "loss"),
      fitName,
      el("th", {}, "compute"),
    ),
    el("tr", {}, ...parts.map((part) => el("th", { scope: "col" }, part))),
  );
  return el(
    "section",
    { class: "panel results", "aria-label": "Results" },
    el("table", {}, head, body),
  );
}
