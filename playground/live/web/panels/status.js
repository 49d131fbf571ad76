// One sentence on how the run is going, and a notice when something is refused.

import { configure, iconButton } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { ICONS } from "../icons.js";

const NEW_RUN_NOTED_FOR = 6000; // milliseconds, if it trains on at once
const TUNABLE = ["optimizer", "rate", "batch", "penalties"];
const inWords = new Intl.ListFormat("en-GB");

/** @param {Stage} stage */
export function statusLine(stage) {
  const { player, appRoot } = stage;
  const sentence = el("span", { role: "status" });
  const undo = el(
    "button",
    { onclick: () => player.pauseAndSend({ kind: "undo" }) },
    "Bring it back",
  );
  const apply = el("button", { class: "primary" }, "Apply and train");
  apply.onclick = async () => {
    player.pause();
    const { error } = await configure(stage, "the remedy", player.remarks.remedy ?? {});
    if (!error) player.play();
  };
  const lesson = el(
    "a",
    { href: new URL("neuron", appRoot) },
    "New to this? Start with one neuron",
  );
  const element = el("div", { class: "status" }, el("p", {}, sentence, " ", lesson), undo, apply);
  let startedAt = 0;
  player.on(["scene"], () => {
    startedAt = player.frame.step ? Number.NEGATIVE_INFINITY : performance.now();
  });
  player.on(["frame", "mode"], () => {
    const [tone, text] = describe(stage, performance.now() < startedAt + NEW_RUN_NOTED_FOR);
    setText(sentence, text);
    if (element.dataset.tone !== tone) element.dataset.tone = tone;
    undo.hidden = tone !== "replaced";
    apply.hidden = tone !== "failing" || !player.remarks.remedy;
    lesson.hidden = tone !== "welcome";
  });
  return element;
}

/** @param {Stage} stage @param {boolean} isNewRun @returns {[tone: string, text: string]} */
function describe({ player, catalog }, isNewRun) {
  const { remarks, state, frame, running, undoOffers } = player;
  if (player.replayingTo) return ["", `Training again up to step ${count(player.replayingTo)}…`];
  if (!running && frame.shortfall === null && !remarks.failing) {
    return ["converged", "The goal is met. Hand in saves this model for your teacher."];
  }
  if (!running && frame.shortfall && frame.step && frame.step === state.exercise?.goal?.steps) {
    const why = remarks.failing ?? "Reset, change a setting, and train again.";
    return ["failing", `Step ${count(frame.step)} is the last that counts for the goal. ${why}`];
  }
  if (remarks.is_trying) {
    const why = remarks.failing ?? "The run is short of a good fit.";
    return ["failing", `${why} Trying the usual remedies…`];
  }
  if (remarks.failing) {
    const stopped = remarks.converged && !remarks.remedy ? ` ${remarks.converged}` : "";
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
  const action = undoOffers.undo ?? "";
  const isAskedFor = ["the preset", "the reset", "the remedy"].includes(action);
  if (undoOffers.restores_run && !isAskedFor && (running ? isNewRun : !state.end)) {
    return ["replaced", `This is a new run, after ${action}. The one before it is kept.`];
  }
  if (running) {
    const free = TUNABLE.filter((control) => !player.isFixed(control));
    const hint = free.length
      ? `The ${inWords.format(free)} can be changed as it trains.`
      : "Training…";
    return ["", (!state.exercise && preset?.description) || hint];
  }
  if (state.end > 0) {
    return ["", "Paused. Drag the timeline to rewind, or click a unit to see its weights."];
  }
  if (state.exercise) {
    return [
      "",
      player.isFixed("training")
        ? "Drag an edge up or down, or click a unit to set its weights."
        : "Press Train.",
    ];
  }
  if (player.scene.experiment.data.name === "canvas") {
    return [
      "",
      "Choose a class above the plane and draw, before training or during it. The eraser removes any point.",
    ];
  }
  if (preset) {
    const willMatch = !preset.shows_a_failure && !player.scene.fit;
    const aim = willMatch ? ", and watch the background come to match the points" : "";
    return [undoOffers.undo ? "" : "welcome", `${preset.description} Press Train${aim}.`];
  }
  if (undoOffers.restores_run) return ["replaced", "This is a new run. The one before it is kept."];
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
