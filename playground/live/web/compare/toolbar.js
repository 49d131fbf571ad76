// Train, pause, step, the speed and the one timeline; and the experiment to start from.

import { iconButton, numberBox, withPicker } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { openModel } from "../panels/files.js";
import { speedControl, trainButton, undoButtons } from "../panels/playback.js";
import { FINISH } from "./player.js";
import { duration } from "./presentation.js";

const MOST_STEPS = 100_000;
const SPEED = "The most steps a second of the quickest variant. A busy server manages fewer.";
const NOTCHES = 1000;
/** A timeline of compute time is stretched at its start, where the quick variants run. */
const STRETCH = 100;

/** The number of steps that Train goes on to from the end, if it can. @param {Board["player"]} player */
export function longer({ scene, frame }) {
  const { steps } = scene.options;
  const isOver = steps === MOST_STEPS || frame.lanes.every((lane) => lane.diverged);
  return isOver ? null : Math.min(2 * steps, MOST_STEPS);
}

/** @param {Board["player"]} player */
export function toggle(player) {
  if (player.running) return player.pause();
  if (player.frame.is_last && !player.isWaiting) {
    const steps = longer(player);
    if (!steps) return;
    player.change(() => ({ steps }));
  }
  player.play();
}

/** @param {Board} board */
export function toolbar(board) {
  const { player } = board;
  /** @param {string} kind */
  const stopAnd = (kind) => () => player.pauseAndSend({ kind });
  const train = trainButton(player, () => toggle(player));
  const step = iconButton("Step", ICONS.step, stopAnd("step"));
  const reset = iconButton("Reset", ICONS.reset, stopAnd("reset"));
  player.on(["frame"], () => {
    step.disabled = player.frame.is_last;
    train.disabled = player.frame.is_last && !longer(player);
  });
  const steps = numberBox(board, "Steps", (steps) => player.change(() => ({ steps })), {
    isWhole: true,
  });
  player.on(["scene"], () => steps.show(player.scene.options.steps));

  return el(
    "div",
    { class: "toolbar" },
    el("div", { class: "group" }, reset, train, step),
    speedControl(player, SPEED),
    timeline(board),
    el("label", { class: "length" }, "stop at step", steps.element),
    undoButtons(player),
    el("div", { class: "group" }, baseMenu(board), ...openButton(board)),
  );
}

/** @param {Board} board */
function timeline({ player }) {
  const [name, place, hint] = [el("span"), el("b"), el("span", { class: "end" })];
  const slider = el("input", { type: "range", "aria-label": "Timeline" });
  const isByTime = () => player.scene.options.axis === "time";
  slider.oninput = () => {
    const notch = slider.valueAsNumber;
    if (!isByTime()) player.seek(notch);
    else if (notch === NOTCHES) player.seek(FINISH);
    else player.seek((player.frame.finish * (STRETCH ** (notch / NOTCHES) - 1)) / (STRETCH - 1));
  };
  player.on(["frame", "work"], () => {
    const { at, finish } = player.frame;
    setText(name, isByTime() ? "compute time " : "step ");
    setText(place, isByTime() ? duration(at) : count(at));
    setText(hint, at && !player.running ? "drag to rewind" : "");
    slider.disabled = !finish;
    if (player.isWaiting) return;
    const share = Math.log(1 + (STRETCH - 1) * (at / finish || 0)) / Math.log(STRETCH);
    slider.max = String(isByTime() ? NOTCHES : finish);
    slider.value = String(isByTime() ? NOTCHES * share : at);
    slider.setAttribute("aria-valuetext", `${name.textContent}${place.textContent}`);
  });
  const captions = el("span", {}, el("span", {}, name, place), hint);
  return el("div", { class: "meter timeline" }, captions, slider);
}

/** @param {Board} board */
function baseMenu({ player, catalog }) {
  const own = el("option", { value: "" }, "Your experiment");
  const presets = Object.entries(catalog.presets).map(([value, { label }]) =>
    el("option", { value }, label),
  );
  const select = el("select", { class: "presets", "aria-label": "Start from" }, own, ...presets);
  select.onchange = () => {
    player.pause();
    player.send(select.value ? { kind: "preset", name: select.value } : { kind: "own-base" });
  };
  player.on(["scene"], () => {
    own.hidden = !player.scene.has_own_base;
    select.value = player.scene.preset ?? "";
  });
  return select;
}

/** @param {Board} board */
function openButton({ player }) {
  const title = "Start from the data and settings in a model file";
  return withPicker(
    el("button", { title }, icon(ICONS.upload), "Open"),
    (file) => openModel(player, file),
    ".json,application/json",
  );
}
