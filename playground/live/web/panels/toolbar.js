// Train, pause, step, the speed and the timeline; undo, presets and files.

import { iconButton, partOf } from "../controls.js";
import { el } from "../dom.js";
import { ICONS, icon } from "../icons.js";
import { fileButtons } from "./files.js";
import { speedControl, trainButton, undoButtons } from "./playback.js";
import { timeline } from "./timeline.js";

const SPEED = "The most steps a second. A large network or a busy server manages fewer.";

/** @param {Stage} stage @param {() => void} share @param {(file: Blob) => void} openTable */
export function toolbar(stage, share, openTable) {
  const { player } = stage;
  /** @param {string} kind */
  const stopAnd = (kind) => () => player.pauseAndSend({ kind });
  const train = trainButton(player, () => player.toggle());
  const step = iconButton("Step", ICONS.step, stopAnd("step"));
  const reset = iconButton("Reset", ICONS.reset, stopAnd("reset"), {
    title: "Reset to the same starting weights",
  });
  const newWeights = el(
    "button",
    {
      class: "new-weights",
      "aria-label": "New weights",
      onclick: () => player.send({ kind: "new-weights" }),
    },
    icon(ICONS.dice),
    el("span", {}, "New weights"),
  );

  player.on(["state"], () => {
    const { remarks } = player;
    step.disabled = remarks.diverged;
    train.disabled = remarks.diverged && !player.running;
  });

  return el(
    "div",
    { class: "toolbar" },
    el(
      "div",
      { class: "group playback" },
      reset,
      partOf("training", train),
      partOf("training", step),
      partOf("seed", newWeights),
    ),
    partOf("training", speedControl(player, SPEED)),
    timeline(stage),
    undoButtons(player),
    el(
      "div",
      { class: "group files" },
      presetMenu(stage),
      el("button", { onclick: () => share() }, icon(ICONS.share), "Share"),
      ...fileButtons(stage, openTable),
    ),
  );
}

/** @param {Stage} stage */
function presetMenu({ player, catalog }) {
  /** @param {string} label @param {boolean} isFailure */
  const group = (label, isFailure) =>
    el(
      "optgroup",
      { label },
      ...Object.entries(catalog.presets)
        .filter(([, preset]) => preset.shows_a_failure === isFailure)
        .map(([value, preset]) => el("option", { value }, preset.label)),
    );
  const select = el(
    "select",
    { class: "presets", "aria-label": "Preset" },
    el("option", { value: "", hidden: true }, "Presets…"),
    group("Classic cases", false),
    group("Classic failures", true),
  );
  select.onchange = () => player.pauseAndSend({ kind: "preset", name: select.value });
  player.on(["state"], () => {
    select.hidden = Boolean(player.state.exercise);
    if (player.isSettled) select.value = player.state.preset ?? "";
  });
  return select;
}
