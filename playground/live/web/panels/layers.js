// The card above each layer, and the edits that it makes.

import { configure, iconButton, menu, numberBox, partOf } from "../controls.js";
import { ARROWS, clamp, el } from "../dom.js";
import { TERMS } from "../glossary.js";
import { ICONS, icon } from "../icons.js";
import { hasSkip } from "../paint/network.js";
import { convolutionMenus } from "./convolution.js";

export const RADIAL_FORMULA = "z = ‖x − c‖² / s²,   v = exp(−z)";

/** Each edit is worked out when its turn comes, so that quick clicks add up. @param {Stage} stage */
export function layerEdits(stage) {
  /** @param {string} label @param {(layers: HiddenLayer[]) => object[]} edit */
  const apply = (label, edit) =>
    configure(stage, label, (/** @type {Experiment} */ now) => ({ layers: edit(now.layers) }));
  return {
    /** @param {HiddenLayer} layer */
    add: (layer, at = Number.POSITIVE_INFINITY) =>
      apply("the new layer", (layers) => layers.toSpliced(at, 0, layer)),
    /** @param {number} at */
    remove: (at) => apply("the removal of the layer", (layers) => layers.toSpliced(at, 1)),
    /** @param {number} from @param {number} to */
    move: (from, to) =>
      apply("the move of the layer", (layers) =>
        layers.toSpliced(from, 1).toSpliced(Math.max(to, 0), 0, ...layers.slice(from, from + 1)),
      ),
    /** @param {number} at @param {(layer: Record<string, unknown>) => object} change */
    set: (at, change) =>
      apply("the change to the layer", (layers) =>
        layers.map((layer, index) => (index === at ? { ...layer, ...change(layer) } : layer)),
      ),
  };
}

/** Layers with units are numbered; dropout goes by its name.
 * @param {HiddenLayer[]} layers @param {number} at */
export function layerName(layers, at) {
  if (at === layers.length) return "output";
  const isDropout = layers[at].kind === "dropout";
  const alike = layers.slice(0, at + 1).filter(({ kind }) => (kind === "dropout") === isDropout);
  return `${isDropout ? "dropout" : "layer"} ${alike.length}`;
}

/** `data-focus` names each control, so that focus can return to it after the cards are rebuilt.
 * @param {Stage} stage @param {number} at @param {(key: string) => void} focusNext */
export function layerCard(stage, at, focusNext) {
  const { layers } = stage.player.scene.experiment;
  const [layer, name, edits] = [layers[at], layerName(layers, at), layerEdits(stage)];
  /** @param {string} part */
  const named = (part) => ({ "data-focus": `${part} ${at}` });
  /** @param {number} by */
  const move = (by) => {
    if (!layers[at + by]) return;
    focusNext(`grip ${at + by}`);
    edits.move(at, at + by);
  };
  const remove = () => {
    focusNext(layers.length > 1 ? `grip ${Math.max(at - 1, 0)}` : "output");
    edits.remove(at);
  };

  const grip = el(
    "button",
    {
      class: "grip",
      "aria-label": `${name}: drag, or press left, right or Delete`,
      title: "Drag to reorder, or out of the network to remove",
      ...named("grip"),
    },
    icon(ICONS.grip),
    layer.kind !== "dropout" && el("span", { class: "word" }, "layer\u00a0"),
    layer.kind !== "dropout" && name.replace("layer ", ""),
  );
  grip.onclick = () => grip.focus(); // Safari does not, and the card's buttons wait for it
  grip.onkeydown = (event) => {
    if (ARROWS[event.key]?.[0]) move(ARROWS[event.key][0]);
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else return;
    event.preventDefault();
  };
  const top = el(
    "div",
    { class: "handle", "data-control": "layers" },
    grip,
    iconButton(`Move ${name} left`, ICONS.left, () => move(-1), { disabled: at === 0 }),
    iconButton(`Move ${name} right`, ICONS.right, () => move(1), { disabled: !layers[at + 1] }),
    iconButton(`Remove ${name}`, ICONS.close, remove),
  );

  const isDropout = layer.kind === "dropout";
  const isFilters = layer.kind === "convolution";
  const [field, stride, least, most] = isDropout
    ? /** @type {const} */ (["rate", 0.1, 0, 0.9])
    : /** @type {const} */ (["units", 1, 1, stage.catalog.limits.units]);
  /** @param {number} sign */
  const nudge = (sign) =>
    edits.set(at, (now) => ({
      [field]: Number(clamp(Number(now[field]) + sign * stride, least, most).toFixed(6)),
    }));
  const amount = numberBox(
    stage,
    `${isDropout ? "Rate of" : "Units in"} ${name}`,
    (value) => edits.set(at, () => ({ [field]: value })),
    { isWhole: !isDropout },
  );
  amount.element.dataset.focus = `amount ${at}`;
  const stepper = el(
    "div",
    { class: "stepper" },
    iconButton(
      `${isDropout ? "Less" : "Fewer units in"} ${name}`,
      ICONS.minus,
      () => nudge(-1),
      named("less"),
    ),
    amount.element,
    el(
      "span",
      { class: "word" },
      isDropout ? "share" : `${isFilters ? "filter" : "unit"}${layer.units > 1 ? "s" : ""}`,
    ),
    iconButton(
      `${isDropout ? "More" : "More units in"} ${name}`,
      ICONS.plus,
      () => nudge(1),
      named("more"),
    ),
  );

  const activation = menu(`Activation of ${name}`, stage.catalog.activation, (activation) =>
    edits.set(at, () => ({ activation })),
  );
  activation.dataset.focus = `activation ${at}`;
  const filters = isFilters && convolutionMenus(stage, name, at, (to) => edits.set(at, () => to));
  const kind = "activation" in layer ? activation : el("span", { class: "kind" }, layer.kind);
  const skip = el(
    "button",
    {
      class: "skip",
      "aria-label": `Skip connection past ${name}`,
      "aria-pressed": String(hasSkip(layer)),
      title: TERMS["Skip connection"],
      onclick: () => edits.set(at, (now) => ({ skip: !now.skip })),
      ...named("skip"),
    },
    icon(ICONS.skip),
    "skip",
  );
  return {
    element: el(
      "div",
      { class: "card" },
      top,
      partOf("units", stepper),
      partOf("activation", kind),
      filters && partOf("layers", filters.element),
      layer.kind === "dense" && partOf("layers", skip),
    ),
    grip,
    /** Puts back the layer's own values, which a refused edit has left as they were. */
    show() {
      amount.show(layer.kind === "dropout" ? layer.rate : layer.units);
      if ("activation" in layer) activation.value = layer.activation;
      if (filters) filters.show(layer);
    },
  };
}

/** @param {Stage} stage */
export function outputCard(stage) {
  const { player, catalog } = stage;
  const select = menu("Output", catalog.output, (output) =>
    configure(stage, "the change of output", { output }),
  );
  select.dataset.focus = "output";
  return {
    element: el(
      "div",
      { class: "card plain" },
      el("div", { class: "title" }, "Output"),
      partOf("loss", select),
    ),
    show() {
      select.value = player.scene.experiment.output;
    },
  };
}
