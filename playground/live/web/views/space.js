// Hidden space: the points and a grid, as a layer sees them.

import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { SpacePainter } from "../paint/space.js";
import { tabs } from "./chooser.js";
import { eased, Motion, picture } from "./picture.js";

/** @param {Stage} stage */
export function spaceView(stage) {
  const { player } = stage;
  const [caption, choices] = [el("p", { class: "caption" }), el("div", { class: "layer-choice" })];
  /** @type {ReturnType<typeof tabs<number>>} */
  let layers;
  /** @type {SpacePainter} */
  let painter;
  /** What is on the screen, and the layer's space that it is moving away from. */
  let [shown, before] = /** @type {(Space | null)[]} */ ([null, null]);

  player.on(["scene"], () => {
    const { length } = player.scene.shapes.filter(([rows]) => rows);
    const names = Array.from({ length }, (_, i) => (i ? `layer ${i}` : "inputs"));
    // The last layer stays the one that is shown, when another is added.
    const choose = (/** @type {number} */ i) => player.look({ layer: i < length - 1 ? i : null });
    layers = tabs("Space after", [...names.entries()], choose);
    choices.replaceChildren(layers.element);
  });
  player.on(["scene", "points", "theme"], () => {
    painter = new SpacePainter(player.scene, stage.colors);
    shown = before = null;
  });

  const { surface, box, paintIfOpen } = picture(stage, "space", () => {
    const { space } = player.frame;
    if (!space) {
      surface.wiped();
      return setText(caption, "This layer's values overflow.");
    }
    if (shown && shown.layer !== space.layer) {
      before = shown;
      morph.start();
    }
    shown = space;
    layers.show(space.layer);
    painter.paint(surface, space, before, eased(morph.progress()));
    setText(caption, describe(space, player.scene));
  });
  const morph = new Motion(700, paintIfOpen);
  Object.assign(box, { role: "img", ariaLabel: "The points and a grid in the layer's space" });
  return el("div", { class: "view", "data-views": "space" }, choices, box, caption);
}

/** @param {Space} space @param {Scene} scene */
function describe({ layer, units, axes, share, stride, plane, grid }, { classes }) {
  const bent = grid.length ? " and bent the grid" : "";
  const what = layer ? `Layer ${layer} has moved the points${bent}.` : "The inputs.";
  const held = `${Math.floor(100 * share)}% of the points' variance`;
  const flattened = {
    units: "",
    output: `The picture follows the output's weights, and holds ${held}.`,
    principal: `These two of its ${units} directions hold ${held}.`,
  }[axes];
  const straight = classes.length > 2 ? "straight lines" : "one straight line";
  const output = classes.length ? `can only draw ${straight}` : "is a plain slope";
  return [
    what,
    plane && `Here the output ${output}.`,
    flattened,
    stride > 1 && `One point in ${count(stride)} is shown.`,
  ]
    .filter(Boolean)
    .join(" ");
}
