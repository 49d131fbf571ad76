// The chips that add layers, and the words on the network and its parts.

import { explainer } from "../controls.js";
import { el } from "../dom.js";
import { defined } from "../glossary.js";
import { graph, ICONS, icon } from "../icons.js";
import { VIEWS } from "../views/chooser.js";
import { CONVOLUTION_FORMULA, endOfConvolutions, POOLING_FORMULA } from "./convolution.js";
import { endsADrag } from "./dragging.js";
import { layerEdits, RADIAL_FORMULA } from "./layers.js";

const DROPOUT_FORMULA =
  "In each training step, silences this share of the units before it and scales the others up to match. Predictions and maps use every unit.";
const COMMON = ["tanh", "ReLU", "sigmoid", "dropout"];
const COMMON_ON_IMAGES = ["convolution", "pooling", "tanh", "ReLU"];
const CONVOLUTION = {
  label: "convolution",
  outline: ICONS.convolution,
  formula: CONVOLUTION_FORMULA,
};
const POOLING = { label: "pooling", outline: ICONS.pooling, formula: POOLING_FORMULA };
/** @type {HiddenLayer} */
const FILTERS = { kind: "convolution", units: 8, activation: "relu", size: 3, pool: 1 };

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
  /** @param {{ label: string, outline: string, formula: string }} entry @param {(slot?: number) => void} add */
  const chipFor = ({ label, outline, formula }, add) => {
    const attributes = { class: "chip", "aria-label": `Add ${label} layer`, title: formula };
    const chip = el("button", attributes, icon(outline), label);
    chip.onclick = (click) => endsADrag(click) || add();
    makeDraggable(chip, {
      ghost: () => [icon(outline), label],
      drop: (slot) => slot !== null && add(slot),
    });
    return chip;
  };
  const chips = paletteEntries(stage.catalog).map((entry) =>
    chipFor(entry, (slot) => edits.add(entry.layer, slot)),
  );

  /** Wherever it is dropped, it stays in front of the dense layers. @param {number} [slot] */
  const amongFilters = (slot = Number.POSITIVE_INFINITY) =>
    Math.min(slot, endOfConvolutions(stage.player.scene.experiment.layers));
  const forImages = [
    chipFor(CONVOLUTION, (slot) => edits.add(FILTERS, amongFilters(slot))),
    chipFor(POOLING, (slot) => {
      const at = endOfConvolutions(stage.player.scene.experiment.layers.slice(0, slot)) - 1;
      if (at < 0) stage.player.say("Pooling shrinks feature maps, so put it after a convolution.");
      else edits.set(at, (now) => ({ pool: 2 * Number(now.pool) }));
    }),
  ];
  const more = el(
    "button",
    { class: "more", "aria-expanded": "false", "aria-label": "More kinds of layer" },
    "More",
  );
  const rare = el("div", { hidden: true });
  const element = el(
    "div",
    { class: "palette", "data-control": "layers", "data-views": "weights gradients point" },
    el("span", {}, "Drag in"),
    more,
    rare,
  );
  more.onclick = () => {
    rare.hidden = !rare.hidden;
    more.ariaExpanded = String(!rare.hidden);
  };
  /** @type {string[]} */
  let common = [];
  stage.player.on(["scene"], () => {
    const hasImages = stage.player.scene.image_side > 0;
    const now = hasImages ? COMMON_ON_IMAGES : COMMON;
    if (now === common) return; // moving a chip would take the keyboard's focus from it
    common = now;
    for (const chip of forImages) chip.hidden = !hasImages;
    const all = [...forImages, ...chips];
    more.before(...all.filter((chip) => now.includes(chip.textContent)));
    rare.append(...all.filter((chip) => !now.includes(chip.textContent)));
  });
  return element;
}

/** @param {Stage} stage */
export function aboutNetwork({ catalog, player }) {
  return explainer("the network", () => {
    const { label, formula } = catalog.output[player.scene.experiment.output];
    const { image_side } = player.scene;
    return [
      ...defined(...(image_side ? ["Images"] : [])),
      ...defined("Unit", "Layer", "Weight", "Bias", "Parameters", "Activation"),
      ...defined("Skip connection", ...Object.values(VIEWS)),
      ...[
        { label: `Output: ${label}`, formula },
        ...paletteEntries(catalog),
        ...(image_side ? [CONVOLUTION, POOLING] : []),
      ].map(({ label, formula }) => el("p", {}, el("strong", {}, label), ` ${formula}`)),
    ];
  });
}
