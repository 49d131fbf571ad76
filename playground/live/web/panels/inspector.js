// One unit, enlarged: its map, its weights to read and edit, and its numbers at the chosen point.

import { formulaLines, iconButton, numberBox, partOf } from "../controls.js";
import { ARROWS, el, setText } from "../dom.js";
import { inputName, number, parse } from "../format.js";
import { ICONS } from "../icons.js";
import { ALL_CODES, Raster, Surface, write } from "../paint/surface.js";
import { randomId } from "../tab/session-storage.js";
import { showsPlane } from "../views/fit.js";
import { placeName } from "../views/images.js";
import { chainRule } from "../views/point.js";
import { setByHand } from "./by-hand.js";
import { CONVOLUTION_FORMULA } from "./convolution.js";
import { RADIAL_FORMULA } from "./layers.js";
import { unitMap, unitName } from "./units.js";

const [MAP, DIGITS] = [116, 5];
const [REACH, NUDGE] = [4, 0.1]; // of a slider from zero at least, and of an arrow key
const LONGEST_SHORT_NAME = 9; // characters
const READABLE_FOR = 120; // milliseconds; quicker figures cannot be read, and cost frames

/** @param {number} value */
const signed = (value) => `${value < 0 ? "−" : "+"} ${number(Math.abs(value), 7)}`;

/** @param {Scene} scene */
export function scalingLines({ experiment, input_names, center, scale, image_side }) {
  return (image_side ? ["pixel"] : input_names).map(inputName).map((name, i) => {
    const categories = experiment.data.categories?.[i] ?? [];
    if (categories.length > 2)
      return `${name} as 1 or 0 for each of its ${categories.length} texts`;
    const coding =
      categories.length > 1 ? `, with ${categories[0]} as 0 and ${categories[1]} as 1` : "";
    if (!experiment.scaling) return `${name} as it is, not scaled${coding}`;
    return `scaled ${name} = (${name} ${signed(-center[i])}) / ${number(scale[i], 7)}${coding}`;
  });
}

/** Of many inputs, only the one that a feature comes from is of interest.
 * @template T @param {T[]} each @param {Scene} scene @param {number} feature */
function forFeature(each, { experiment }, feature) {
  const input = Number.parseInt(experiment.features[feature].slice(1), 10);
  return each.length > 2 && input ? each.slice(input - 1, input) : each;
}

export class Inspector {
  element = el("aside", { class: "inspector", hidden: true, "aria-label": "Unit" });
  /** @type {Pair | null} */
  chosen = null;
  #map = new Surface().resize(MAP, MAP + 30);
  #raster = new Raster();
  #bar = new Raster();
  /** @type {{ box: ReturnType<typeof numberBox>, slider: HTMLInputElement, figure: HTMLElement, label: string, symbol: string }[]} */
  #rows = [];
  #sum = el("div", { class: "sum" });
  #chain = el("div", { class: "chain" });
  #figures = el("th");
  /** The parameter whose chain rule is shown. */
  #row = 0;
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
      const { shapes, feature_labels } = player.scene;
      const [layer, unit] = this.chosen;
      const [rows, units] = layer < 0 ? [1, feature_labels.length] : (shapes[layer] ?? [0, 0]);
      if (rows && unit < units) this.#build(this.chosen);
      else this.close();
    });
    player.on(["frame", "theme"], () => this.#show());
  }

  /** The weight that the chain rule is about, so that its edge can stand out. */
  get parameter() {
    if (!this.chosen || !this.stage.player.frame.point) return null;
    return { layer: this.chosen[0], row: this.#row, unit: this.chosen[1] };
  }

  /** @param {Pair} at @param {number} [row] */
  async open(at, row) {
    [this.chosen, this.#row] = [at, row ?? 0];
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
    const { layers } = scene.experiment;
    const [layer, unit] = at;
    const isRadial = layers[layer]?.kind === "radial";
    const source = layers.slice(0, layer).findLastIndex(({ kind }) => kind !== "dropout");
    const length = layer < 0 ? 0 : scene.shapes[layer][0];
    const names = Array.from({ length }, (_, row) => {
      if (row === length - 1) return isRadial ? "width s" : "bias";
      const usual = source < 0 ? scene.feature_labels[row] : `unit ${row + 1}`;
      return placeName(scene, layer, source, row) ?? usual;
    });
    this.#row = Math.min(this.#row, length - 1);
    this.#rows = names.map((name, row) => {
      const [first, last] = isRadial
        ? [
            [`Centre for ${name}`, "c"],
            ["Width", "s"],
          ]
        : [
            [`Weight from ${name}`, "w"],
            ["Bias", "b"],
          ];
      const [label, symbol] = row === length - 1 ? last : first;
      return { ...this.#controls(label, { layer, row, unit }), figure: el("td"), label, symbol };
    });
    const rows = this.#rows.map(({ box, slider, figure }, row) => {
      const choose = () => {
        this.#row = row;
        stage.player.emit("frame");
      };
      return el(
        "tr",
        { onfocusin: choose, onclick: choose },
        el("th", { scope: "row", title: names[row] }, names[row]),
        el("td", {}, partOf("editing", slider)),
        el("td", {}, partOf("editing", box.element)),
        figure,
      );
    });
    const head = [el("th", {}, "from"), el("td"), el("th", {}, isRadial ? "centre c" : "weight")];
    const table = el("table", {}, el("tr", {}, ...head, this.#figures), ...rows);
    table.classList.toggle(
      "long-names",
      names.some(({ length }) => length > LONGEST_SHORT_NAME),
    );
    const close = iconButton("Close the unit", ICONS.close, () => this.close());
    this.element.replaceChildren(
      el("header", {}, el("h3", {}, unitName(stage, at)), close),
      el(
        "div",
        { class: "top" },
        this.#map.canvas,
        el("div", {}, ...formulaLines(this.#formula(at))),
      ),
      ...(length ? [el("div", { class: "weights" }, table)] : []),
      this.#sum,
      this.#chain,
    );
    this.#writtenAt = 0;
  }

  /** A slider for the pointer, and a box for typing and for the arrow keys.
   * @param {string} label @param {Parameter} parameter */
  #controls(label, parameter) {
    const { stage } = this;
    const enter = (/** @type {number} */ value) =>
      stage.player.send({ kind: "edit", ...parameter, value });
    const box = numberBox(stage, label, enter, { digits: DIGITS });
    const slider = el("input", {
      type: "range",
      min: -REACH,
      max: REACH,
      step: 0.05,
      tabindex: -1,
      "aria-label": `${label} slider`,
    });
    let gesture = randomId();
    /** @param {number} value */
    const slide = (value) => {
      box.show(value);
      setByHand(stage, parameter, value, gesture);
    };
    slider.oninput = () => slide(slider.valueAsNumber);
    slider.onchange = box.element.onchange = () => {
      gesture = randomId();
    };
    box.element.addEventListener("keydown", (event) => {
      const [value, down] = [parse(box.element.value), ARROWS[event.key]?.[1]];
      if (!down || Number.isNaN(value)) return;
      event.preventDefault();
      box.element.removeAttribute("data-typing");
      slide(Number((value - down * NUDGE).toFixed(DIGITS)));
    });
    return { box, slider };
  }

  /** @param {Pair} at */
  #formula([layer, unit]) {
    const { catalog, player } = this.stage;
    const { experiment, shapes, target_center, target_scale } = player.scene;
    const hidden = experiment.layers[layer];
    if (layer < 0)
      return [
        "The network gets:",
        ...forFeature(scalingLines(player.scene), player.scene, unit),
      ].join("   ");
    if (hidden?.kind === "convolution") return CONVOLUTION_FORMULA;
    if (hidden?.kind === "radial") return RADIAL_FORMULA;
    const sum = "z = Σ weight · input + bias";
    if (hidden?.kind === "dense") {
      const skipped = hidden.skip && unit < shapes[layer][0] - 1 ? ` + input ${unit + 1}` : "";
      return `${sum}   v = σ(z)${skipped}   ${catalog.activation[hidden.activation].formula}`;
    }
    const rescaled = `   prediction = ${number(target_scale, 7)} y ${signed(target_center)}`;
    const isRescaled = target_scale !== 1 || target_center !== 0;
    const [formula] = catalog.output[experiment.output].formula.split("   ");
    return `${sum}   ${formula}${isRescaled ? rescaled : ""}`;
  }

  #show() {
    if (!this.chosen) return;
    const { frame, scene, running, isSettled } = this.stage.player;
    const [layer, index] = this.chosen;
    const { unit, probe, point, gradients } = frame;
    const map = unitMap(this.stage, this.chosen);
    if (map) this.#paintMap(map.codes, map.ticks);
    this.#chain.hidden = !point?.chain || layer < 0;
    if (layer < 0) {
      const scaled = Array.from(
        probe?.standardised ?? [],
        (value, i) => `scaled ${inputName(scene.input_names[i])} = ${number(value, DIGITS)}`,
      );
      return this.#writeSum(
        scene.experiment.scaling ? forFeature(scaled, scene, index).join(", ") : "no scaling",
      );
    }
    if (unit?.at[0] !== layer || unit.at[1] !== index) return;
    if (running && performance.now() < this.#writtenAt + READABLE_FOR) return;
    this.#writtenAt = performance.now();

    const figures = point?.chain?.dloss_dw ?? gradients?.unit ?? probe?.unit?.inputs;
    setText(this.#figures, point ? "∂loss/∂w" : gradients ? "∂J/∂w" : "input");
    this.element.classList.toggle("with-figures", Boolean(figures));
    this.#rows.forEach(({ box, slider, figure }, row) => {
      const value = unit.parameters[row];
      // A box that is about to be typed in holds still, and so does a slider that is ahead.
      if (isSettled && !(running && box.element.matches(":focus"))) {
        const reach = Math.max(Number(slider.max), Math.ceil(Math.abs(value)));
        Object.assign(slider, { min: -reach, max: reach, value });
        box.show(value);
      }
      const digits = point || gradients ? 2 : DIGITS;
      setText(figure, figures?.[row] === undefined ? "" : number(figures[row], digits));
      figure.parentElement?.classList.toggle("chosen", Boolean(point) && row === this.#row);
    });
    if (point?.chain) {
      const { label, symbol } = this.#rows[this.#row];
      this.#chain.replaceChildren(...chainRule(point.chain, this.#row, symbol));
      const where = point.chain.places ? "" : `, at z = ${number(point.chain.z, 4)}`;
      return setText(this.#sum, `${label}${where}:`);
    }
    const symbol = layer === scene.experiment.layers.length ? "y" : "v";
    const here = probe?.unit;
    this.#writeSum(
      here && `z = ${number(here.z[0], DIGITS)}, ${symbol} = ${number(here.value[0], DIGITS)}`,
    );
  }

  /** @param {string | false | undefined} figures */
  #writeSum(figures) {
    const { probe, point } = this.stage.player.frame;
    const place = probe?.at.map((value) => number(value, 10)).join(", ");
    const canProbe = !point && showsPlane(this.stage);
    const invitation = canProbe ? "Click the plane to see the sum there." : "";
    setText(this.#sum, figures ? `At (${place}): ${figures}` : invitation);
  }

  /** @param {Int8Array} codes @param {string[]} ticks */
  #paintMap(codes, ticks) {
    const { colors } = this.stage;
    const context = this.#map.wiped();
    const picture = this.#raster.paint(codes, Math.sqrt(codes.length), colors.unitPixels);
    context.imageSmoothingEnabled = !this.stage.player.frame.image;
    context.drawImage(picture, 0, 0, MAP, MAP);
    context.drawImage(this.#bar.paint(ALL_CODES, 255, colors.unitPixels), 0, MAP + 6, MAP, 7);
    context.font = `12px ${colors.font}`;
    context.fillStyle = colors.muted;
    /** @type {const} */ (["left", "center", "right"]).forEach((align, i) => {
      write(context, ticks[i], (i * MAP) / 2, MAP + 22, align);
    });
  }
}
