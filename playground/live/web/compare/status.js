// One sentence on how the comparison is going.

import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { duration } from "./presentation.js";
import { longer } from "./toolbar.js";

/** @param {Board} board */
export function statusLine({ player }) {
  const sentence = el("span", { role: "status" });
  player.on(["frame", "mode", "seeds"], () => setText(sentence, describe(player)));
  return el("div", { class: "status" }, sentence);
}

/** @param {Board["player"]} player */
function describe(player) {
  const { scene, frame, seeds, running } = player;
  const { axis, steps, vary } = scene.options;
  if (player.isRepeating) {
    return `Repeating: ${seeds?.values.length ?? 0} of ${scene.options.seeds} seeds are done.`;
  }
  if (running) {
    return axis === "time"
      ? `Each variant gets the same compute time, and stops at step ${count(steps)}.`
      : "The variants take each step together.";
  }
  if (frame.is_last) {
    if (frame.lanes.every((lane) => lane.diverged))
      return "Every variant diverged. Try a lower rate.";
    const next = longer(player);
    const onwards = next ? ` Train goes on to step ${count(next)}.` : "";
    const luck = "That was one seed. Press Repeat to see whether the differences could be luck.";
    return seeds?.verdict ?? (frame.remark ?? (frame.lanes.length > 1 ? luck : "Done.")) + onwards;
  }
  if (!frame.at) {
    const what = scene.variations[vary].label;
    return `Press Train to see what difference the ${what} makes in ${count(steps)} step${steps > 1 ? "s" : ""}.`;
  }
  return axis === "time"
    ? `Each variant is shown at the last step that it had finished after ${duration(frame.at)} of compute time.`
    : `Paused at step ${count(frame.at)}. Drag the timeline, or open a variant in the playground.`;
}
