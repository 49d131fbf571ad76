// The step and the epoch, above the slider that rewinds the run.

import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { TERMS } from "../glossary.js";

/** @param {Stage} stage */
export function timeline({ player }) {
  const [step, end, epoch, hint] = [el("b"), el("span"), el("b"), el("span", { class: "end" })];
  const slider = el("input", { type: "range", "aria-label": "Timeline" });
  slider.oninput = () => player.seek(slider.valueAsNumber);
  player.on(["frame"], () => {
    const { frame, state } = player;
    setText(step, count(frame.step));
    setText(epoch, count(frame.epoch));
    setText(end, frame.step < state.end ? ` of ${count(state.end)}` : "");
    setText(hint, state.end && !player.running ? "drag to rewind" : "");
    slider.disabled = state.end === 0;
    if (!player.isSettled) return;
    slider.max = String(state.end);
    slider.value = String(frame.step);
  });
  const captions = el(
    "span",
    {},
    el("span", { title: TERMS.Step }, "step ", step, end),
    el("span", { title: TERMS.Epoch }, "epoch ", epoch),
    hint,
  );
  return el("div", { class: "meter timeline" }, captions, slider);
}
