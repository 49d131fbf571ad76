// A sheet over the stage, with a title and a way out.

import { iconButton } from "../controls.js";
import { el } from "../dom.js";
import { ICONS } from "../icons.js";

/** @param {string} title @param {string} kind @param {import("../dom.js").Child[]} content */
export function dialog(title, kind, ...content) {
  const close = iconButton("Close", ICONS.close, () => sheet.close());
  const sheet = el(
    "dialog",
    { class: kind, "aria-label": title },
    el("header", {}, el("h3", {}, title), close),
    ...content,
  );
  return sheet;
}

/** @param {string} label @param {Node} control */
export const labelled = (label, control) =>
  el("label", { class: "field" }, el("span", {}, label), control);
