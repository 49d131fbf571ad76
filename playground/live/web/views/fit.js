// What joins the plane, or takes its place, when the data has many inputs or is images.

import { el } from "../dom.js";
import { tabs } from "./chooser.js";
import { confusionMatrix } from "./confusion.js";
import { currentImage, mistakes } from "./images.js";
import { predictedAgainstTrue } from "./predicted.js";
import { sliceChooser } from "./slice.js";

/** Or else the confusion matrix, or predicted against true. @param {Stage} stage */
export const showsPlane = ({ root }) => Boolean(root.querySelector(".with-plane:not([hidden])"));

/** @param {Stage} stage @param {HTMLElement[]} plane */
export function fitViews(stage, plane) {
  const { player } = stage;
  const [confusion, predicted] = [confusionMatrix(stage), predictedAgainstTrue(stage)];
  const [slice, current, wrong] = [sliceChooser(stage), currentImage(stage), mistakes(stage)];
  const withPlane = el("div", { class: "with-plane" }, ...plane);
  const below = el("div", { class: "below-plane" }, slice, wrong);
  const inFull = el("div", { class: "in-full" }, confusion, predicted, current);
  const chooser = el("div", { class: "fit-chooser" });
  let [wantsPlane, outline] = [true, ""];
  let row = tabs("Result view", [], () => {});

  function show() {
    const { fit, image_side, classes } = player.scene;
    chooser.hidden = !fit || image_side > 0;
    withPlane.hidden = Boolean(fit) && (image_side > 0 || !wantsPlane);
    inFull.hidden = !withPlane.hidden;
    confusion.hidden = !classes.length;
    predicted.hidden = classes.length > 0;
    current.hidden = !image_side;
    wrong.hidden = !image_side || !classes.length;
    slice.hidden = withPlane.hidden || !player.scene.slice;
    below.hidden = slice.hidden && wrong.hidden;
    row.show(wantsPlane);
  }
  player.on(["scene"], () => {
    const { classes, slice } = player.scene;
    /** @type {[boolean, string][]} */
    const choices = [
      [true, slice ? "Slice" : "Plane"],
      [false, classes.length ? "Confusion matrix" : "Predicted against true"],
    ];
    if (outline !== String(choices)) {
      row = tabs("Result view", choices, (choice) => {
        wantsPlane = choice;
        show();
      });
      chooser.replaceChildren(row.element);
    }
    outline = String(choices);
    show();
  });
  return { chooser, below, element: el("div", { class: "plane-frame" }, withPlane, inFull) };
}
