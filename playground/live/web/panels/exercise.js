// An exercise as students see it: its task, its goal, and its locked and hidden controls.

import { iconButton } from "../controls.js";
import { el, setText } from "../dom.js";
import { ICONS } from "../icons.js";

/** @param {Stage} stage @param {() => void} openHandIn */
export function exerciseBanner({ player, root }, openHandIn) {
  const [title, task, goal, verdict] = [el("h2"), el("p"), el("span"), el("b")];
  const target = el("div", { class: "goal", "data-testid": "goal" }, goal, verdict);
  /** @param {Command} command */
  const stopAnd = (command) => () => player.pauseAndSend(command);
  const handIn = el("button", { title: "Download the model, to send to your teacher" }, "Hand in");
  handIn.onclick = openHandIn;
  const focusTrain = () => /** @type {HTMLElement} */ (root.querySelector(".train")).focus();
  const element = el(
    "section",
    { class: "exercise", "aria-label": "Exercise" },
    el("div", { class: "task", tabindex: 0 }, title, task),
    target,
    handIn,
    el("button", { onclick: stopAnd({ kind: "start-again" }) }, "Start again"),
    iconButton("Leave the exercise", ICONS.close, stopAnd({ kind: "exercise", exercise: null })),
  );
  player.on(["state"], () => {
    const { exercise } = player.state;
    // Later, because Train may be hidden until the locks are off.
    if (!exercise && element.matches(":focus-within")) queueMicrotask(focusTrain);
    element.hidden = !exercise;
    target.hidden = !exercise?.goal;
    setText(title, exercise?.title || "Exercise");
    setText(task, exercise?.task ?? "");
    setText(goal, exercise?.goal ? `Goal: ${exercise.goal_sentence}` : "");
  });
  player.on(["frame"], () => {
    const { shortfall } = player.frame;
    setText(verdict, shortfall ? `Not yet: ${shortfall}` : "✓ Met");
    target.classList.toggle("met", shortfall === null);
    handIn.classList.toggle("primary", shortfall === null);
  });
  return element;
}

/** Elements name their control in `data-control`. The panels enable and disable inputs for reasons
 * of their own, so locks come off before they run and go on after. @param {Stage} stage */
export function locks({ player, root }) {
  /** @type {[HTMLInputElement, boolean][]} */
  let held = [];
  player.on(["state"], () => {
    for (const [input, wasDisabled] of held) input.disabled = wasDisabled;
    held = [];
  });
  return () =>
    player.on(["state"], () => {
      const { locked = [], hidden = [] } = player.state.exercise ?? {};
      for (const element of root.querySelectorAll("[data-control]")) {
        const name = element.getAttribute("data-control") ?? "";
        element.classList.toggle("withheld", hidden.includes(name));
        element.classList.toggle("locked", locked.includes(name));
        if (!locked.includes(name)) continue;
        for (const part of [element, ...element.querySelectorAll("*")]) {
          const input = /** @type {HTMLInputElement} */ (part);
          if (input.disabled === undefined || input.popoverTargetElement) continue;
          held.push([input, input.disabled]);
          input.disabled = true;
        }
      }
    });
}
