// Train and the speed, which the playground and Compare share.

import { el } from "../dom.js";
import { count } from "../format.js";
import { ICONS, icon } from "../icons.js";

const SPEEDS = [1, 3, 10, 30, 60, 120, 300, 600, 1800, Number.POSITIVE_INFINITY];

/** @param {import("../link/announcer.js").Announcer<"mode"> & { running: boolean }} player
 * @param {() => void} toggle */
export function trainButton(player, toggle) {
  const button = el("button", { class: "train", onclick: toggle });
  player.on(["mode"], () => {
    const [outline, label] = player.running ? [ICONS.pause, "Pause"] : [ICONS.play, "Train"];
    button.replaceChildren(icon(outline), label);
  });
  return button;
}

/** @param {string} title @param {number} first In steps a second. @param {(speed: number) => void} set */
export function speedControl(title, first, set) {
  const [caption, max, value] = [el("b"), SPEEDS.length - 1, SPEEDS.indexOf(first)];
  const slider = el("input", { type: "range", max, value, "aria-label": "Speed" });
  /** @param {number} speed */
  const show = (speed) => {
    const steps = `${count(speed)} step${speed > 1 ? "s" : ""}/s`;
    caption.textContent = slider.ariaValueText = Number.isFinite(speed) ? steps : "flat out";
  };
  slider.oninput = () => {
    set(SPEEDS[slider.valueAsNumber]);
    show(SPEEDS[slider.valueAsNumber]);
  };
  show(first);
  return el("div", { class: "meter speed", title }, el("span", {}, "speed ", caption), slider);
}
