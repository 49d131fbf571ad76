// The playground inside another page: the chosen panels alone, and the code that Share gives.

import { PANELS } from "../client/player.js";
import { el } from "../dom.js";

/** @param {Stage} stage */
export function showChosenPanels({ player, root }) {
  const wide = matchMedia("(width >= 640px)");
  wide.onchange = () => player.emit("view");
  player.on(["view"], () => {
    const { panels } = player.view;
    root.classList.toggle("side-by-side", panels.length > 0 && wide.matches);
    root.classList.toggle("embedded", panels.length > 0);
    for (const panel of root.querySelectorAll("[data-panel]")) {
      const isChosen = panels.includes(panel.getAttribute("data-panel") ?? "");
      panel.toggleAttribute("hidden", panels.length > 0 && !isChosen);
    }
  });
}

/** A checkbox for each panel. The last one that is ticked stays so. @param {() => void} changed */
export function panelChoice(changed) {
  const boxes = PANELS.map((value) =>
    el("input", { type: "checkbox", value, checked: ["network", "result"].includes(value) }),
  );
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  for (const box of boxes) {
    box.onchange = () => {
      box.checked ||= !chosen().length;
      changed();
    };
  }
  const labels = boxes.map((box) => el("label", { class: "row check" }, box, `${box.value} panel`));
  return { element: el("div", { class: "line ticks" }, ...labels), chosen };
}

/** `embed` is Streamlit's own field, which some hosts ask of a page in a frame. @param {string} url */
export const iframeCode = (url) =>
  el("iframe", {
    loading: "lazy",
    src: url.replace("?", "?embed=true&"),
    width: 800,
    height: 600,
    title: "Neural Playground",
    style: "border: 0; max-width: 100%",
  }).outerHTML;
