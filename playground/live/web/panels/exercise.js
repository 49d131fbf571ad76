// An exercise as students see it: its task, its goal, and its locked and hidden controls.

import { iconButton } from "../controls.js";
import { el, setText } from "../dom.js";
import { ICONS, icon } from "../icons.js";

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
  return () => {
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
    for (const panel of root.querySelectorAll(".settings .panel")) foldLocked(player, panel);
  };
}

/** One line stands for a panel's locked controls, and a click on it shows them.
 * @param {Stage["player"]} player @param {Element} panel */
function foldLocked(player, panel) {
  const text = el("span");
  const line = el("button", { class: "locks", "aria-expanded": "false" }, icon(ICONS.lock), text);
  line.onclick = () => {
    line.ariaExpanded = String(line.ariaExpanded === "false");
  };
  panel.querySelector("header")?.after(line);
  let before = "null";
  player.on(["state"], () => {
    const { exercise } = player.state;
    const parts = [...panel.querySelectorAll(".locked:not([hidden], a, .own)")];
    line.hidden = !parts.length;
    setText(
      text,
      line.hidden ? "" : `Locked: ${parts.map(valueInWords).filter(Boolean).join(", ")}`,
    );
    line.title = text.textContent;
    // What an exercise leaves free may be what it is about.
    const [rare, now] = [
      panel.querySelector("details"),
      JSON.stringify(exercise && [exercise.locked, exercise.hidden]),
    ];
    const free = rare?.querySelector("[data-control]:not(.locked, .withheld, [hidden])");
    if (rare && now !== before) rare.open = Boolean(free && exercise && parts.length);
    before = now;
  });
}

/** @param {Element} part */
function valueInWords(part) {
  const [menu, box] = [part.querySelector("select"), part.querySelector("input.number")];
  if (menu) return menu.selectedOptions[0]?.text;
  if (box) return `${box.ariaLabel} ${/** @type {HTMLInputElement} */ (box).value}`;
  const pressed = [...part.querySelectorAll("[aria-pressed=true]")];
  return pressed.map((button) => button.textContent || button.ariaLabel).join(", ");
}
