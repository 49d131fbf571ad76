// One unit, enlarged: its map, its weights to read and edit, and its sum at the chosen point.

import { formulaLines, iconButton, numberBox, partOf } from "../controls.js";
import { el, setText } from "../dom.js";
import { className, inputName, number, subscript } from "../format.js";
import { ICONS } from "../icons.js";
import { ALL_CODES, Raster, Surface, write } from "../paint/surface.js";
import { layerName, RADIAL_FORMULA } from "./layers.js";

const [MAP, DIGITS] = [132, 5];
const READABLE_FOR = 120; // milliseconds; quicker figures cannot be read, and cost frames

/** @param {number} value */
const signed = (value) => `${value < 0 ? "−" : "+"} ${number(Math.abs(value), 7)}`;

/** @param {Scene} scene */
export const scalingLines = ({ input_names, center, scale }) =>
  input_names.map(
    (name, i) =>
      `u${subscript(i + 1)} = (${inputName(name)} ${signed(-center[i])}) / ${number(scale[i], 7)}`,
  );

/** Layer -1 holds the input features. @param {Stage} stage @param {Pair} at */
export function unitName({ player, catalog }, [layer, unit]) {
  const { experiment, classes, shapes } = player.scene;
  if (layer < 0) return `Input ${catalog.features[experiment.features[unit]].label}`;
  if (layer < experiment.layers.length) {
    return `Unit ${unit + 1} of ${layerName(experiment.layers, layer)}`;
  }
  return shapes[layer][1] === 1 ? "Output unit" : `Output unit for ${className(classes[unit])}`;
}

export class Inspector {
  element = el("aside", { class: "inspector", hidden: true, "aria-label": "Unit" });
  /** @type {Pair | null} */
  chosen = null;
  #map = new Surface().resize(MAP, MAP + 30);
  #raster = new Raster();
  #bar = new Raster();
  /** @type {{ box: ReturnType<typeof numberBox>, input: HTMLElement }[]} */
  #rows = [];
  #sum = el("div", { class: "sum" });
  #writtenAt = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { player } = stage;
    this.element.onkeydown = ({ key }) => {
      if (key === "Escape") this.close();
    };
    player.on(["scene"], () => {
      if (!this.chosen) return;
      const { shapes, experiment } = player.scene;
      const [layer, unit] = this.chosen;
      const [rows, units] = layer < 0 ? [1, experiment.features.length] : (shapes[layer] ?? [0, 0]);
      if (rows && unit < units) this.#build(this.chosen);
      else this.close();
    });
    player.on(["frame", "theme"], () => this.#show());
  }

  /** Opens on the side away from `x`. @param {Pair} at @param {number} x @param {number} [row] */
  async open(at, x, row) {
    const panel = /** @type {HTMLElement} */ (this.element.parentElement).getBoundingClientRect();
    this.element.classList.toggle("on-the-left", x > panel.x + panel.width / 2);
    this.chosen = at;
    this.#build(at);
    this.element.hidden = false;
    await this.stage.player.look({ unit: at[0] < 0 ? null : at });
    if (row !== undefined) this.#rows[row]?.box.element.focus();
  }

  close() {
    if (!this.chosen) return;
    if (this.element.matches(":focus-within")) {
      /** @type {HTMLElement | null} */ (this.stage.root.querySelector(".unit.chosen"))?.focus();
    }
    this.chosen = null;
    this.element.hidden = true;
    this.stage.player.look({ unit: null });
  }

  /** @param {Pair} at */
  #build(at) {
    const { stage } = this;
    const { scene } = stage.player;
    const { layers, features } = scene.experiment;
    const [layer, unit] = at;
    const isRadial = layers[layer]?.kind === "radial";
    const source = layers.slice(0, layer).findLastIndex(({ kind }) => kind !== "dropout");
    const length = layer < 0 ? 0 : scene.shapes[layer][0];
    const names = Array.from({ length }, (_, row) => {
      if (row === length - 1) return isRadial ? "width s" : "bias";
      return source < 0 ? stage.catalog.features[features[row]].label : `unit ${row + 1}`;
    });
    const kind = isRadial ? "Centre" : "Weight";
    this.#rows = names.map((name, row) => {
      /** @param {number} value */
      const edit = (value) => stage.player.send({ kind: "edit", layer, row, unit, value });
      const isLast = row === length - 1;
      const label = isLast
        ? isRadial
          ? "Width"
          : "Bias"
        : `${kind} ${isRadial ? "for" : "from"} ${name}`;
      return { box: numberBox(stage, label, edit, { digits: DIGITS }), input: el("td") };
    });
    const rows = this.#rows.map(({ box, input }, row) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, names[row]),
        el("td", {}, partOf("editing", box.element)),
        input,
      ),
    );
    const head = ["from", isRadial ? "centre c" : "weight", "input here"];
    const table = el("table", {}, el("tr", {}, ...head.map((text) => el("th", {}, text))), ...rows);
    const close = iconButton("Close the unit", ICONS.close, () => this.close());
    this.element.replaceChildren(
      el("header", {}, el("h3", {}, unitName(stage, at)), close),
      el(
        "div",
        { class: "top" },
        this.#map.canvas,
        el("div", {}, ...formulaLines(this.#formula(layer))),
      ),
      ...(length ? [el("div", { class: "weights" }, table)] : []),
      this.#sum,
    );
    this.#writtenAt = 0;
  }

  /** @param {number} layer */
  #formula(layer) {
    const { catalog, player } = this.stage;
    const { experiment, target_center, target_scale } = player.scene;
    const hidden = experiment.layers[layer];
    if (layer < 0) return ["Standardised inputs:", ...scalingLines(player.scene)].join("   ");
    if (hidden?.kind === "radial") return RADIAL_FORMULA;
    const sum = "z = Σ weight · input + bias";
    if (hidden?.kind === "dense") {
      return `${sum}   v = σ(z)   ${catalog.activation[hidden.activation].formula}`;
    }
    const rescaled = `   prediction = ${number(target_scale, 7)} y ${signed(target_center)}`;
    const isRescaled = target_scale !== 1 || target_center !== 0;
    const [formula] = catalog.output[experiment.output].formula.split("   ");
    return `${sum}   ${formula}${isRescaled ? rescaled : ""}`;
  }

  #show() {
    if (!this.chosen) return;
    const { frame, scene, running } = this.stage.player;
    const [layer, index] = this.chosen;
    if (layer < 0) {
      const size = scene.feature_maps.length / scene.experiment.features.length;
      this.#paintMap(scene.feature_maps.subarray(index * size, (index + 1) * size), [
        "−",
        "0",
        "+",
      ]);
      const u = Array.from(
        frame.probe?.standardised ?? [],
        (value, i) => `u${subscript(i + 1)} = ${number(value, DIGITS)}`,
      );
      this.#writeSum(u.join(", "));
      return;
    }
    const { unit, probe } = frame;
    if (unit?.at[0] !== layer || unit.at[1] !== index) return;
    this.#paintMap(
      unit.codes,
      unit.ticks.map((value) => number(value, 2)),
    );
    if (running && performance.now() < this.#writtenAt + READABLE_FOR) return;
    this.#writtenAt = performance.now();
    this.#rows.forEach(({ box, input }, row) => {
      // A box that is about to be typed in holds still.
      if (!running || !box.element.matches(":focus")) box.show(unit.parameters[row]);
      const value = probe?.unit?.inputs[row];
      setText(input, value === undefined ? "" : number(value, DIGITS));
    });
    const symbol = layer === scene.experiment.layers.length ? "y" : "v";
    const here = probe?.unit;
    this.#writeSum(
      here && `z = ${number(here.z[0], DIGITS)}, ${symbol} = ${number(here.value[0], DIGITS)}`,
    );
  }

  /** @param {string | false | undefined} figures */
  #writeSum(figures) {
    const point = this.stage.player.frame.probe?.at.map((value) => number(value, 10)).join(", ");
    setText(
      this.#sum,
      figures ? `At (${point}): ${figures}` : "Click the plane to follow one point.",
    );
  }

  /** @param {Int8Array} codes @param {string[]} ticks */
  #paintMap(codes, ticks) {
    const { colors } = this.stage;
    const context = this.#map.wiped();
    const picture = this.#raster.paint(codes, Math.sqrt(codes.length), colors.unitPixels);
    context.drawImage(picture, 0, 0, MAP, MAP);
    context.drawImage(this.#bar.paint(ALL_CODES, 255, colors.unitPixels), 0, MAP + 6, MAP, 7);
    context.font = `12px ${colors.font}`;
    context.fillStyle = colors.muted;
    /** @type {const} */ (["left", "center", "right"]).forEach((align, i) => {
      write(context, ticks[i], (i * MAP) / 2, MAP + 22, align);
    });
  }
}
