// The data set, its knobs, and the features that enter the network.

import { configure, evenStops, explainer, more, numberRow, partOf } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { defined, TERMS } from "../glossary.js";
import { ICONS, icon } from "../icons.js";
import { paintThumbnail } from "../paint/markers.js";
import { Raster, Surface } from "../paint/surface.js";
import { scalingLines } from "./inspector.js";

/** @param {Stage} stage @param {() => void} openTable */
export function dataPanel(stage, openTable) {
  const { player, catalog } = stage;
  const { limits } = catalog;

  /** @param {"size" | "noise" | "turns" | "classes" | "seed"} field @param {string} label
   * @param {number[]} stops */
  const knob = (field, label, stops, isWhole = true) => {
    /** @param {number} value @param {string} [gesture] */
    const set = (value, gesture) =>
      configure(
        stage,
        `the change of ${label.toLowerCase()}`,
        { data: { [field]: value } },
        gesture,
      );
    const row = numberRow(stage, label, stops, set, { isWhole });
    partOf("data", row.element);
    return { field, label, ...row };
  };
  const size = knob("size", "Points", [20, 50, 100, 200, 300, 500, 1000, limits.points]);
  const noise = knob("noise", "Noise", evenStops(0, 0.3, 0.01), false);
  const turns = knob("turns", "Turns", evenStops(0.5, 4, 0.25), false);
  const classes = knob("classes", "Classes", evenStops(2, limits.classes, 1));
  const seed = knob("seed", "Data seed", []);
  const holdout = numberRow(
    stage,
    "Held out",
    evenStops(0, 90, 5),
    (value, gesture) => configure(stage, "the held-out share", { holdout: value / 100 }, gesture),
    { unit: "%" },
  );

  const sets = Object.entries(catalog.data).map(([name, { label, thumbnail }]) => {
    const surface = new Surface();
    player.on(["theme"], () => paintThumbnail(surface, stage.colors, thumbnail));
    const patch = (/** @type {Experiment} */ now) =>
      now.data.name === name ? {} : { data: { name }, drawing: {} };
    const onclick = () => configure(stage, "the change of data", patch);
    return el(
      "button",
      { value: name, "aria-label": label, title: label, onclick },
      name === "canvas" ? icon(ICONS.pencil) : surface.canvas,
    );
  });

  const features = Object.entries(catalog.features).map(([name, { label, map }]) => {
    /** @param {Experiment} now */
    const toggled = (now) => ({
      features: Object.keys(catalog.features).filter(
        (other) => now.features.includes(other) !== (other === name),
      ),
    });
    const onclick = () => configure(stage, "the change of features", toggled);
    const raster = new Raster();
    const paint = () => raster.paint(map, Math.sqrt(map.length), stage.colors.unitPixels);
    player.on(["theme"], paint);
    return el("button", { value: name, "aria-label": `Feature ${label}`, onclick }, paint(), label);
  });

  const featureRow = el(
    "div",
    { class: "features", role: "group", "aria-label": "Features", "data-control": "features" },
    el("span", { title: TERMS.Features }, "Features"),
    ...features,
  );

  const title = el("span");
  const chosen = () => catalog.data[player.scene.experiment.data.name ?? ""];
  const about = explainer("the data", () => {
    const { marks, train_count } = player.scene.points;
    const split = `${count(train_count)} training points, ${count(marks.length - train_count)} held out.`;
    const knobs = [size, noise, classes, turns].filter((row) => !row.element.hidden);
    return [
      el("p", {}, `${chosen()?.description ?? "The rows of a table."} ${split}`),
      ...defined(...knobs.map(({ label }) => label), "Held out", "Data seed", "Features"),
      ...scalingLines(player.scene).map((line) => el("p", {}, line)),
    ];
  });

  player.on(["state"], () => {
    if (!player.isSettled) return;
    const { experiment } = player.scene;
    setText(title, chosen()?.label ?? `${count(player.scene.points.marks.length)} rows`);
    title.title = title.textContent;
    for (const set of sets) set.ariaPressed = String(set.value === experiment.data.name);
    featureRow.hidden = player.scene.input_names.length > 2 || Boolean(experiment.data.categories);
    for (const chip of features) {
      chip.ariaPressed = String(experiment.features.includes(chip.value));
      chip.hidden = player.scene.input_names.length === 1 && chip.value.includes("x2");
    }
    for (const row of [size, noise, turns, classes]) {
      row.element.hidden = !chosen()?.knobs.includes(row.field);
      if (!row.element.hidden) row.show(experiment.data[row.field]);
    }
    seed.show(experiment.data.seed);
    holdout.show(100 * experiment.holdout);
  });

  const own = el("button", { class: "own", "data-control": "data", onclick: () => openTable() });
  own.append("Upload");
  own.ariaLabel = own.title = "Upload or paste your own data";
  const rare = more(
    size.element,
    partOf("holdout", holdout.element),
    classes.element,
    turns.element,
    seed.element,
  );
  return el(
    "section",
    { class: "panel", "aria-label": "Data", "data-panel": "data" },
    el("header", {}, el("h2", {}, "Data"), title, own, ...about),
    el("div", { class: "sets", "data-control": "data" }, ...sets),
    noise.element,
    featureRow,
    rare,
  );
}
