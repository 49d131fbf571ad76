// The network: a column for each layer, and the views into it.

import { el, place, setText } from "../dom.js";
import { count } from "../format.js";
import { BARS_HEIGHT } from "../paint/bars.js";
import { arrangePixels, withRoomForFilters } from "../paint/images.js";
import { arrange, arrangeWithCaptions, NetworkPainter } from "../paint/network.js";
import { Surface } from "../paint/surface.js";
import { viewChooser } from "../views/chooser.js";
import { PointFlow } from "../views/point.js";
import { spaceView } from "../views/space.js";
import { surfaceView } from "../views/surface.js";
import { dragByHand } from "./by-hand.js";
import { dragging, endsADrag } from "./dragging.js";
import { layerCard, layerEdits, layerName, outputCard } from "./layers.js";
import { aboutNetwork, palette } from "./palette.js";
import { unitButton } from "./units.js";

const WITH_DIAGRAM = "weights gradients point";

/** @param {Stage} stage @param {import("./inspector.js").Inspector} inspector */
export function networkPanel(stage, inspector) {
  const { player, root } = stage;
  const surface = new Surface();
  const diagram = el("div", { class: "diagram", style: `--bars:${BARS_HEIGHT}px` });
  const area = el("div", { class: "area", "data-views": WITH_DIAGRAM }, diagram);
  const [summary, edgeNote, gradientNote] = [el("span"), el("span"), el("span")];
  const makeDraggable = dragging(root, area);
  const edits = layerEdits(stage);
  const flow = new PointFlow(stage, paint);
  /** @type {Parameter | null} */
  let edge = null;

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
    body.classList.toggle("pixels", layer < 0 && player.scene.image_side > 0);
    return el("div", { class: `column${unitCount > 24 ? " wide" : ""}` }, card, body);
  }

  function build() {
    const { experiment, shapes } = player.scene;
    const { layers, features } = experiment;
    const focused = /** @type {HTMLElement | null} */ (diagram.querySelector(":focus"));
    const key = focusKey || focused?.dataset.focus;
    [columns, focusKey] = [[], ""];
    player.showOverData(null); // a button that is removed is never left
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
    for (const { body } of columns) resizing.observe(body);
    if (key)
      /** @type {HTMLElement | null} */ (diagram.querySelector(`[data-focus="${key}"]`))?.focus();
  }

  function layOut() {
    const origin = diagram.getBoundingClientRect();
    const arranged = columns.map(({ layer, body, units }) => {
      const { x, y, width, height } = body.getBoundingClientRect();
      const space = { x: x - origin.x, y: y - origin.y, width, height };
      const { image_side, experiment } = player.scene;
      if (layer < 0 && image_side ** 2 === units.length)
        return { space, units, column: arrangePixels(image_side, space) };
      if ("caption" in units[0].dataset)
        return { space, units, column: arrangeWithCaptions(layer, units.length, space) };
      const column = arrange(layer, units.length, space);
      const own = experiment.layers[layer];
      const showsFilters = layer === columns[1].layer && own?.kind === "convolution";
      if (!showsFilters || player.frame.point) return { space, units, column };
      return { space, units, column: withRoomForFilters(column, width, own.pool > 1) };
    });
    for (const [i, { space, units, column }] of arranged.entries()) {
      const { body } = columns[i];
      const room = i ? space.x + space.width - column.right : column.left - space.x;
      body.dataset.captions = column.captions ?? "none";
      body.style.setProperty("--room", `${room}px`);
      column.tiles.forEach((tile, i) => {
        place(units[i], { ...tile, x: tile.x - space.x, y: tile.y - space.y });
      });
    }
    surface.resize(origin.width, origin.height);
    const placed = arranged.map(({ column }) => column);
    painter = new NetworkPainter(surface, player.scene, stage.colors, placed);
    paint();
  }

  function paint() {
    if (!player.frame.edges) return;
    const { direction, sweep } = flow;
    painter.paint(player.frame, {
      chosen: inspector.chosen,
      edge: edge ?? inspector.parameter,
      direction,
      sweep: sweep.progress(),
    });
  }

  player.on(["scene"], () => {
    const { experiment, shapes, classes } = player.scene;
    const { layers, features, output } = experiment;
    // The same columns stay as they are, so that nothing is pulled from under the pointer.
    const next = JSON.stringify([
      layers,
      features,
      output,
      shapes,
      classes,
      player.scene.feature_labels,
    ]);
    if (next !== outline) build();
    outline = next;
    layOut();
    const parameters = shapes.reduce((sum, [rows, units]) => sum + rows * units, 0);
    const widths = columns.map(({ units }) => units.length).join("–");
    const remark = layers.length ? "" : ". No hidden layer: a linear model";
    setText(summary, `${widths}, ${count(parameters)} parameters${remark}`);
  });
  player.on(["theme"], layOut);
  player.on(["frame"], paint);
  player.on(["state"], () => {
    const weights = painter.gaps.filter((gap) => !gap.isPlain);
    const all = weights.reduce((sum, gap) => sum + gap.end - gap.start - gap.units, 0);
    const drawn = player.frame.edges?.length;
    const some = drawn < all && `each layer's strongest: ${count(drawn)} of ${count(all)}`;
    const use = player.isFixed("editing") ? "click a unit" : "click a unit, or drag an edge";
    setText(edgeNote, some || use);
    edgeNote.toggleAttribute("data-invites", !some);
    setText(gradientNote, some || "log scales");
  });
  player.on(["state"], () => {
    if (player.isSettled) for (const card of cards) card.show();
    diagram.querySelector(".chosen")?.classList.remove("chosen");
    const [layer, unit] = inspector.chosen ?? [Number.NaN, 0];
    columns.find((column) => column.layer === layer)?.units[unit]?.classList.add("chosen");
  });

  /** @param {MouseEvent} event */
  const edgeUnder = ({ target, clientX, clientY }) => {
    if (!(/** @type {Element} */ (target).matches(".body"))) return undefined;
    const origin = diagram.getBoundingClientRect();
    return painter.edgeAt(player.frame, [clientX - origin.x, clientY - origin.y]);
  };
  diagram.onclick = (click) => {
    if (endsADrag(click) || !(/** @type {Element} */ (click.target).matches(".body"))) return;
    const found = edgeUnder(click);
    if (found) inspector.open([found.layer, found.unit], found.row);
    else inspector.close();
  };
  /** The unit under the pointer is the one that the frame has brought for the large plane. */
  const biasUnderPointer = () => {
    const { at, parameters } = player.frame.over_data ?? {};
    if (!at || !parameters || String(at) !== String(player.overData)) return undefined;
    const row = parameters.length - 1;
    const name = player.scene.experiment.layers[at[0]]?.kind === "radial" ? "width" : "bias";
    return { layer: at[0], row, unit: at[1], value: parameters[row], name };
  };
  dragByHand(
    stage,
    diagram,
    (event) => {
      if (/** @type {Element} */ (event.target).matches(".unit")) return biasUnderPointer();
      const found = edgeUnder(event);
      return found && { ...found, name: "weight" };
    },
    (parameter) => {
      edge = parameter;
      if (!player.running) paint();
    },
  );

  /** @param {string} view @param {HTMLElement[]} more */
  const key = (view, ...more) =>
    el(
      "div",
      { class: "key", "data-views": view },
      ...["negative", "positive", "zero"].map((name) => el("span", { class: name }, name)),
      ...more,
    );
  const element = el(
    "section",
    { class: "panel network", "aria-label": "Network", "data-panel": "network" },
    el("header", {}, el("h2", {}, "Network"), summary, ...aboutNetwork(stage)),
    viewChooser(stage),
    palette(stage, makeDraggable),
    area,
    key("weights", el("span", {}, "thicker is larger"), edgeNote),
    key(
      "gradients",
      el("span", { class: "bar" }, "∂J/∂w"),
      el("span", { class: "dot" }, "error δ"),
      gradientNote,
    ),
    flow.element,
    spaceView(stage),
    surfaceView(stage),
  );
  player.on(["frame"], () => {
    const { view } = player.frame;
    if (element.dataset.view === view) return;
    element.dataset.view = view;
    for (const part of element.querySelectorAll("[data-views]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-views")?.includes(view));
    }
    layOut();
  });
  return element;
}
