// A unit's name, its button in the diagram, and its output over the plane.

import { ARROWS, el } from "../dom.js";
import { className, number } from "../format.js";
import { MOST_BELOW } from "../paint/network.js";
import { layerName } from "./layers.js";

/** Layer -1 holds the input features. @param {Stage} stage @param {Pair} at */
export function unitName({ player }, [layer, unit]) {
  const { experiment, classes, shapes, feature_labels } = player.scene;
  if (layer < 0) return `Input ${feature_labels[unit]}`;
  if (layer < experiment.layers.length) {
    return `Unit ${unit + 1} of ${layerName(experiment.layers, layer)}`;
  }
  return shapes[layer][1] === 1 ? "Output unit" : `Output unit for ${className(classes[unit])}`;
}

/** The finest picture of it that the page has. Until a frame brings one, its tile stands in.
 * @param {Stage} stage @param {Pair} at @returns {import("../paint/plane.js").UnitMap | undefined} */
export function unitMap(stage, at) {
  const { frame, scene } = stage.player;
  const [layer, unit] = at;
  const widths = scene.shapes.map(([rows, units]) => rows && units);
  if (unit >= (layer < 0 ? scene.feature_labels.length : (widths[layer] ?? 0))) return undefined;
  const name = unitName(stage, at);
  const own = [frame.over_data, frame.unit].find((one) => String(one?.at) === String(at));
  const ticks = own?.ticks.length ? own.ticks.map((value) => number(value, 2)) : ["−", "0", "+"];
  if (own) return { name, codes: own.codes, ticks };
  if (layer < 0 && frame.image) return { name, codes: frame.image.pixels, ticks };

  const before = (/** @type {number} */ end) => widths.slice(0, end).reduce((a, b) => a + b, 0);
  const [maps, tiles, index] =
    layer < 0
      ? [scene.feature_maps, scene.feature_labels.length, unit]
      : [frame.maps, before(widths.length), before(layer) + unit];
  const size = maps?.length / tiles;
  return maps && { name, codes: maps.subarray(index * size, (index + 1) * size), ticks };
}

/** Tab reaches a layer's first unit, and the arrow keys its others.
 * @param {Stage} stage @param {import("./inspector.js").Inspector} inspector
 * @param {number} layer @param {number} unit */
export function unitButton(stage, inspector, layer, unit) {
  const { player } = stage;
  const { experiment, classes, shapes, feature_labels } = player.scene;
  const isOutput = layer === experiment.layers.length;
  const label = classes.length > MOST_BELOW ? classes[unit] : className(classes[unit] ?? "");
  const outputCaption = shapes.at(-1)?.[1] === 1 ? "y" : label;
  const caption = layer < 0 ? feature_labels[unit] : isOutput && outputCaption;
  const button = el("button", {
    class: "unit",
    "aria-label": unitName(stage, [layer, unit]),
    "data-caption": caption,
    title: caption, // in case it is cut, or has no room
    tabindex: unit === 0 ? 0 : -1,
  });
  const show = () => player.showOverData([layer, unit]);
  const hide = () => String(player.overData) === String([layer, unit]) && player.showOverData(null);
  button.onpointerenter = ({ pointerType, buttons }) =>
    pointerType !== "touch" && !buttons && show();
  button.onpointerleave = ({ pointerType }) => pointerType !== "touch" && hide();
  button.onfocus = () => button.matches(":focus-visible") && show();
  button.addEventListener("blur", hide);
  // A tap shows the unit until the next touch.
  button.onpointerup = ({ pointerType }) => {
    if (pointerType !== "touch") return;
    show();
    addEventListener("pointerdown", hide, { once: true, capture: true });
  };
  // By keyboard, the weights would otherwise lie beyond every later layer.
  button.onclick = ({ detail }) => inspector.open([layer, unit], detail ? undefined : 0);
  button.onkeydown = (event) => {
    if (event.key === "Escape") inspector.close();
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const next = dx + dy > 0 ? button.nextElementSibling : button.previousElementSibling;
    /** @type {HTMLElement | null} */ (next)?.focus();
  };
  return button;
}
