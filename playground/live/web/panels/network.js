// The network: a palette to drag from, and a column for each layer.

import { ARROWS, el, place, setText } from "../dom.js";
import { className, count } from "../format.js";
import { icon } from "../icons.js";
import { arrange, NetworkPainter } from "../paint/network.js";
import { Surface } from "../paint/surface.js";
import { dragging, endsADrag } from "./dragging.js";
import { Inspector, unitName } from "./inspector.js";
import {
  aboutLayers,
  layerCard,
  layerEdits,
  layerName,
  outputCard,
  paletteEntries,
} from "./layers.js";

/** @param {Stage} stage */
export function networkPanel(stage) {
  const { player, catalog, root } = stage;
  const surface = new Surface();
  const diagram = el("div", { class: "diagram" });
  const area = el("div", { class: "area" }, diagram);
  const [summary, edgeNote] = [el("span"), el("span")];
  const makeDraggable = dragging(root, area);
  const edits = layerEdits(stage);
  const inspector = new Inspector(stage);

  const chips = paletteEntries(catalog).map(({ label, outline, formula, layer }) => {
    const attributes = { class: "chip", "aria-label": `Add ${label} layer`, title: formula };
    const chip = el("button", attributes, icon(outline), label);
    chip.onclick = (click) => endsADrag(click) || edits.add(layer);
    makeDraggable(chip, {
      ghost: () => [icon(outline), label],
      drop: (slot) => slot !== null && edits.add(layer, slot),
    });
    return chip;
  });

  /** @type {{ layer: number, body: HTMLElement, units: HTMLButtonElement[] }[]} */
  let columns = [];
  /** @type {{ show(): void }[]} */
  let cards = [];
  /** @type {NetworkPainter} */
  let painter;
  let [focusKey, outline] = ["", ""];
  const resizing = new ResizeObserver(layOut);

  /** @param {number} layer @param {HTMLElement} card @param {number} unitCount */
  function column(layer, card, unitCount) {
    const units = Array.from({ length: unitCount }, (_, unit) =>
      unitButton(stage, inspector, layer, unit),
    );
    const body = el("div", { class: unitCount ? "body" : "body veil" }, ...units);
    if (unitCount) columns.push({ layer, body, units });
    return el("div", { class: `column${unitCount > 24 ? " wide" : ""}` }, card, body);
  }

  function build() {
    const { experiment, shapes } = player.scene;
    const { layers, features } = experiment;
    const focused = /** @type {HTMLElement | null} */ (diagram.querySelector(":focus"));
    const key = focusKey || focused?.dataset.focus;
    [columns, focusKey] = [[], ""];
    const hidden = layers.map((_, at) => {
      const card = layerCard(stage, at, (next) => {
        focusKey = next;
      });
      makeDraggable(card.grip, {
        ghost: () => [layerName(layers, at)],
        drop: (slot) =>
          slot === null ? edits.remove(at) : edits.move(at, slot > at ? slot - 1 : slot),
        removes: true,
      });
      return card;
    });
    const output = outputCard(stage);
    cards = [...hidden, output];
    diagram.replaceChildren(
      surface.canvas,
      column(
        -1,
        el("div", { class: "card plain" }, el("div", { class: "title" }, "Inputs")),
        features.length,
      ),
      ...[...hidden, output].map((card, at) =>
        column(at, card.element, shapes[at][0] && shapes[at][1]),
      ),
    );
    for (const card of cards) card.show();
    // Not the diagram: that keeps its size when an exercise hides part of the cards.
    resizing.disconnect();
    resizing.observe(columns[0].body);
    if (key)
      /** @type {HTMLElement | null} */ (diagram.querySelector(`[data-focus="${key}"]`))?.focus();
  }

  function layOut() {
    const origin = diagram.getBoundingClientRect();
    const arranged = columns.map(({ layer, body, units }) => {
      const { x, y, width, height } = body.getBoundingClientRect();
      const space = { x: x - origin.x, y: y - origin.y, width, height };
      const hasCaptions = "caption" in units[0].dataset;
      return { space, units, column: arrange(layer, units.length, space, hasCaptions) };
    });
    for (const { space, units, column } of arranged) {
      column.tiles.forEach((tile, i) => {
        place(units[i], { ...tile, x: tile.x - space.x, y: tile.y - space.y });
      });
    }
    surface.resize(origin.width, origin.height);
    const placed = arranged.map(({ column }) => column);
    painter = new NetworkPainter(surface, player.scene, stage.colors, placed);
    paint();
  }

  const paint = () => painter.paint(player.frame, inspector.chosen);

  player.on(["scene"], () => {
    const { experiment, shapes, classes } = player.scene;
    const { layers, features, output } = experiment;
    // The same columns stay as they are, so that nothing is pulled from under the pointer.
    const next = JSON.stringify([layers, features, output, shapes, classes]);
    if (next !== outline) build();
    outline = next;
    layOut();
    const parameters = shapes.reduce((sum, [rows, units]) => sum + rows * units, 0);
    const widths = columns.map(({ units }) => units.length).join("–");
    const remark = layers.length ? "" : ". No hidden layer: a linear model";
    setText(summary, `${widths}, ${count(parameters)} parameters${remark}`);
    const weights = painter.gaps.filter((gap) => !gap.isRadial);
    const all = weights.reduce((sum, gap) => sum + gap.end - gap.start - gap.units, 0);
    const drawn = player.frame.edges.length;
    const some = `each layer's strongest: ${count(drawn)} of ${count(all)}`;
    setText(edgeNote, drawn < all ? some : "click a unit for its weights");
  });
  player.on(["theme"], layOut);
  player.on(["frame"], paint);
  player.on(["state"], () => {
    if (player.isSettled) for (const card of cards) card.show();
    diagram.querySelector(".chosen")?.classList.remove("chosen");
    const [layer, unit] = inspector.chosen ?? [Number.NaN, 0];
    columns.find((column) => column.layer === layer)?.units[unit]?.classList.add("chosen");
  });

  diagram.onclick = ({ target, clientX, clientY }) => {
    if (!(/** @type {Element} */ (target).matches(".body"))) return;
    const origin = diagram.getBoundingClientRect();
    const edge = painter.edgeAt(player.frame, [clientX - origin.x, clientY - origin.y]);
    if (edge) inspector.open([edge.layer, edge.unit], clientX, edge.row);
    else inspector.close();
  };

  return el(
    "section",
    { class: "panel network", "aria-label": "Network" },
    el("header", {}, el("h2", {}, "Network"), summary, ...aboutLayers(catalog)),
    el("div", { class: "palette", "data-control": "layers" }, el("span", {}, "Drag in"), ...chips),
    area,
    el(
      "div",
      { class: "key" },
      el("span", { class: "negative" }, "negative"),
      el("span", { class: "positive" }, "positive"),
      el("span", { class: "zero" }, "zero"),
      el("span", {}, "thicker is larger"),
      edgeNote,
    ),
    inspector.element,
  );
}

/** Tab reaches a layer's first unit, and the arrow keys its others.
 * @param {Stage} stage @param {Inspector} inspector @param {number} layer @param {number} unit */
function unitButton(stage, inspector, layer, unit) {
  const { experiment, classes, shapes } = stage.player.scene;
  const isOutput = layer === experiment.layers.length;
  const outputCaption = shapes.at(-1)?.[1] === 1 ? "y" : className(classes[unit] ?? "");
  const feature = layer < 0 && stage.catalog.features[experiment.features[unit]].label;
  const button = el("button", {
    class: "unit",
    "aria-label": unitName(stage, [layer, unit]),
    "data-caption": feature || (isOutput && outputCaption),
    tabindex: unit === 0 ? 0 : -1,
  });
  // By keyboard, the weights would otherwise lie beyond every later layer.
  button.onclick = ({ detail }) =>
    inspector.open([layer, unit], button.getBoundingClientRect().x, detail ? undefined : 0);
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
