// The row of buttons that chooses a view into the network.

import { el } from "../dom.js";
import { TERMS } from "../glossary.js";

/** By their names in a link. */
export const VIEWS = {
  weights: "Weights",
  gradients: "Gradients",
  point: "One point",
  space: "Hidden space",
  surface: "Loss surface",
};

/** Buttons of which one is pressed.
 * @template T @param {string} label @param {[T, string][]} choices @param {(value: T) => void} choose */
export function tabs(label, choices, choose) {
  const buttons = choices.map(([value, text]) =>
    el("button", { title: TERMS[text], onclick: () => choose(value) }, text),
  );
  return {
    element: el("div", { class: "tabs", role: "group", "aria-label": label }, ...buttons),
    /** @param {T} chosen */
    show(chosen) {
      buttons.forEach((button, i) => {
        const pressed = String(choices[i][0] === chosen);
        if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
      });
    },
  };
}

/** @param {Stage} stage */
export function viewChooser({ player }) {
  const { element, show } = tabs("View", Object.entries(VIEWS), (view) => player.look({ view }));
  player.on(["view"], () => show(player.view.view));
  element.classList.add("views");
  return element;
}
