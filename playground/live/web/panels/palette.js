// The chips that add layers, and the words on the network and its parts.

import { explainer } from "../controls.js";
import { el } from "../dom.js";
import { defined } from "../glossary.js";
import { graph, ICONS, icon } from "../icons.js";
import { VIEWS } from "../views/chooser.js";
import { endsADrag } from "./dragging.js";
import { layerEdits, RADIAL_FORMULA } from "./layers.js";

const DROPOUT_FORMULA =
  "In each training step, silences this share of the units before it and scales the others up to match. Predictions and maps use every unit.";
const COMMON = ["tanh", "ReLU", "sigmoid", "dropout"];

/** @param {Catalog} catalog */
function paletteEntries(catalog) {
  /** @type {{ label: string, outline: string, formula: string, layer: HiddenLayer }[]} */
  const entries = Object.entries(catalog.activation).map(([activation, choice]) => ({
    ...choice,
    outline: graph(choice.graph),
    layer: { kind: "dense", units: 4, activation },
  }));
  return entries.concat(
    {
      label: "radial",
      outline: ICONS.radial,
      formula: RADIAL_FORMULA,
      layer: { kind: "radial", units: 4 },
    },
    {
      label: "dropout",
      outline: ICONS.dropout,
      formula: DROPOUT_FORMULA,
      layer: { kind: "dropout", rate: 0.2 },
    },
  );
}

/** @param {Stage} stage @param {ReturnType<typeof import("./dragging.js").dragging>} makeDraggable */
export function palette(stage, makeDraggable) {
  const edits = layerEdits(stage);
  const chips = paletteEntries(stage.catalog).map(({ label, outline, formula, layer }) => {
    const attributes = { class: "chip", "aria-label": `Add ${label} layer`, title: formula };
    const chip = el(
      "button",
      { ...attributes, hidden: !COMMON.includes(label) },
      icon(outline),
      label,
    );
    chip.onclick = (click) => endsADrag(click) || edits.add(layer);
    makeDraggable(chip, {
      ghost: () => [icon(outline), label],
      drop: (slot) => slot !== null && edits.add(layer, slot),
    });
    return chip;
  });
  const [common, rare] = [false, true].map((isRare) => chips.filter((c) => c.hidden === isRare));
  const more = el(
    "button",
    { class: "more", "aria-expanded": "false", "aria-label": "More kinds of layer" },
    "More",
  );
  more.onclick = () => {
    const opens = more.ariaExpanded === "false";
    more.ariaExpanded = String(opens);
    for (const chip of rare) chip.hidden = !opens;
  };
  return el(
    "div",
    { class: "palette", "data-control": "layers", "data-views": "weights gradients point" },
    el("span", {}, "Drag in"),
    ...common,
    more,
    ...rare,
  );
}

/** @param {Stage} stage */
export function aboutNetwork({ catalog, player }) {
  return explainer("the network", () => {
    const { label, formula } = catalog.output[player.scene.experiment.output];
    return [
      ...defined("Unit", "Layer", "Weight", "Bias", "Parameters", "Activation"),
      ...defined("Skip connection", ...Object.values(VIEWS)),
      ...[{ label: `Output: ${label}`, formula }, ...paletteEntries(catalog)].map(
        ({ label, formula }) => el("p", {}, el("strong", {}, label), ` ${formula}`),
      ),
    ];
  });
}
