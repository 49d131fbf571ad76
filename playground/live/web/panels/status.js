// One sentence on how the run is going, and a notice when something is refused.

import { iconButton } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { ICONS } from "../icons.js";

/** @param {Stage} stage */
export function statusLine(stage) {
  const { player } = stage;
  const sentence = el("span", { role: "status" });
  const undo = el("button", { onclick: () => player.send({ kind: "undo" }) }, "Bring it back");
  const element = el("div", { class: "status" }, sentence, undo);
  player.on(["frame", "mode"], () => {
    const [tone, text] = describe(stage);
    setText(sentence, text);
    if (element.dataset.tone !== tone) element.dataset.tone = tone;
    undo.hidden = tone !== "replaced";
  });
  return element;
}

/** @param {Stage} stage @returns {[tone: string, text: string]} */
function describe({ player, catalog }) {
  const { remarks, state, frame, running } = player;
  if (player.replayingTo) return ["", `Training again up to step ${count(player.replayingTo)}…`];
  if (!running && frame.shortfall === null && !remarks.failing) {
    return ["converged", "The goal is met. Hand in saves this model for your teacher."];
  }
  if (!running && frame.shortfall && frame.step && frame.step === state.exercise?.goal?.steps) {
    const why = remarks.failing ?? "Reset, change a setting, and train again.";
    return ["failing", `Step ${count(frame.step)} is the last that counts for the goal. ${why}`];
  }
  if (remarks.failing) {
    const stopped = remarks.converged ? ` ${remarks.converged}` : "";
    return ["failing", remarks.failing + stopped];
  }
  if (remarks.converged) {
    const tone = remarks.converged.startsWith("Converged") ? "converged" : "failing";
    return [tone, `${remarks.converged} Press Train to go on.`];
  }
  if (!running && frame.step < state.end) {
    return [
      "",
      "Rewound. Training or changing a setting from here replaces the later steps, which Undo brings back.",
    ];
  }
  const preset = catalog.presets[state.preset ?? ""];
  if (running) {
    const hint = "The optimizer, rate, batch and penalties can be changed as it trains.";
    return ["", preset?.description ?? hint];
  }
  if (state.end > 0) {
    return ["", "Paused. Drag the timeline to rewind, or click a unit to see its weights."];
  }
  if (state.exercise) {
    const isByHand = [...state.exercise.locked, ...state.exercise.hidden].includes("training");
    return ["", isByHand ? "Click a unit to set its weights." : "Press Train."];
  }
  if (player.scene.experiment.data.name === "canvas") {
    return [
      "",
      "Choose a class above the plane and draw, before training or during it. The eraser removes any point.",
    ];
  }
  if (preset) {
    const aim = preset.shows_a_failure ? "" : ", and watch the background come to match the points";
    return ["", `${preset.description} Press Train${aim}.`];
  }
  if (player.undoOffers.restores_run)
    return ["replaced", "This is a new run. The one before it is kept."];
  return ["", "Press Train."];
}

/** @param {Stage<AnyClient>} stage */
export function notice({ player }) {
  const text = el("span", { role: "alert" });
  const dismiss = iconButton("Dismiss", ICONS.close, () => player.say(""));
  const element = el("div", { class: "notice" }, text, dismiss);
  player.on(["notice"], () => {
    setText(text, player.notice);
    element.hidden = !player.notice;
  });
  return element;
}

/** What stands in for a page until the server has let it in.
 * @param {AnyClient} player */
export function loading(player) {
  const line = el("p", { class: "loading", role: "status" });
  player.on(["notice"], () => {
    line.textContent = player.notice || "Loading…";
  });
  return line;
}
