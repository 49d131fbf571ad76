// Train, the speed, Undo and Redo, which the playground and Compare share.

import { iconButton } from "../controls.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { ICONS, icon } from "../icons.js";

const SPEEDS = [1, 3, 10, 30, 60, 120, 300, 600, 1800, Number.POSITIVE_INFINITY];

/** @param {AnyClient} player @param {() => void} toggle */
export function trainButton(player, toggle, name = "Train") {
  const button = el("button", { class: "train", onclick: toggle });
  player.on(["mode"], () => {
    const [outline, label] = player.running ? [ICONS.pause, "Pause"] : [ICONS.play, name];
    button.replaceChildren(icon(outline), label);
  });
  return button;
}

/** @param {AnyClient} player */
export function undoButtons(player) {
  const undo = iconButton("Undo", ICONS.undo, () => player.pauseAndSend({ kind: "undo" }));
  const redo = iconButton("Redo", ICONS.redo, () => player.pauseAndSend({ kind: "redo" }));
  player.on(["work"], () => {
    const offers = player.undoOffers;
    [undo.disabled, redo.disabled] = [!offers.undo, !offers.redo];
    [undo.title, redo.title] = [`Undo ${offers.undo ?? ""}`, `Redo ${offers.redo ?? ""}`];
  });
  return el("div", { class: "group history" }, undo, redo);
}

/** @param {AnyClient} player @param {string} title */
export function speedControl(player, title) {
  const [caption, max, value] = [el("b"), SPEEDS.length - 1, SPEEDS.indexOf(player.speed)];
  const slider = el("input", { type: "range", max, value, "aria-label": "Speed" });
  /** @param {number} speed */
  const show = (speed) => {
    const steps = `${count(speed)} step${speed > 1 ? "s" : ""}/s`;
    caption.textContent = slider.ariaValueText = Number.isFinite(speed) ? steps : "flat out";
  };
  slider.oninput = () => {
    player.setSpeed(SPEEDS[slider.valueAsNumber]);
    show(SPEEDS[slider.valueAsNumber]);
  };
  show(player.speed);
  return el("div", { class: "meter speed", title }, el("span", {}, "speed ", caption), slider);
}
