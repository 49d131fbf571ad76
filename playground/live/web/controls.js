// The small controls that the panels are made of.

import { el } from "./dom.js";
import { number, parse } from "./format.js";
import { defined, TERMS } from "./glossary.js";
import { ICONS, icon } from "./icons.js";
import { randomId } from "./tab/session-storage.js";

/** @param {string} label @param {string} outline @param {() => void} onclick */
export function iconButton(label, outline, onclick, attributes = {}) {
  const all = { class: "icon", "aria-label": label, title: label, onclick, ...attributes };
  return el("button", all, icon(outline));
}

/** Makes a click on the button open the content beside it.
 * @param {HTMLButtonElement} button @param {HTMLElement} content */
export function withPopover(button, content) {
  content.popover = "auto";
  button.popoverTargetElement = content;
  content.addEventListener("beforetoggle", () => {
    const { left, top, bottom } = button.getBoundingClientRect();
    const isLow = bottom > innerHeight * 0.6;
    content.style.left = `clamp(8px, ${left - 20}px, 100vw - var(--width) - 8px)`;
    content.style.top = isLow ? "auto" : `${bottom + 6}px`;
    content.style.bottom = isLow ? `${innerHeight - top + 6}px` : "auto";
    content.style.maxHeight = `${(isLow ? top : innerHeight - bottom) - 14}px`;
  });
  return [button, content];
}

/** Three spaces part the lines of a formula. @param {string} formula */
export const formulaLines = (formula) => formula.split("   ").map((line) => el("p", {}, line));

/** @param {string} label @param {() => (Node | string)[]} content */
export function explainer(label, content) {
  const note = el("div", { class: "note", tabindex: 0 });
  note.addEventListener("beforetoggle", () => note.replaceChildren(...content()));
  return withPopover(
    iconButton(`About ${label}`, ICONS.info, () => {}),
    note,
  );
}

/** Marks the element as part of a control that an exercise can lock or hide.
 * @template {HTMLElement} E @param {string} control @param {E} element */
export function partOf(control, element) {
  element.dataset.control = control;
  return element;
}

/** @param {string} label @param {Record<string, { label: string }> | Map<string, { label: string }>} choices
 * @param {(name: string) => void} choose */
export function menu(label, choices, choose) {
  const entries = choices instanceof Map ? [...choices] : Object.entries(choices);
  const options = entries.map(([value, { label }]) => el("option", { value }, label));
  const select = el("select", { "aria-label": label }, ...options);
  select.onchange = () => choose(select.value);
  return select;
}

/** A menu with its label and its formula.
 * @param {string} label @param {Record<string, Choice>} choices @param {(name: string) => void} choose */
export function menuRow(label, choices, choose) {
  const [select, title] = [menu(label, choices, choose), TERMS[label]];
  return {
    element: el("div", { class: "row" }, el("span", { title }, label), select),
    /** For the panel's explainer. */
    about() {
      const chosen = choices[select.value];
      return [
        ...defined(label),
        el("p", { class: "formula" }, `${chosen.label}: ${chosen.formula}`),
      ];
    },
    /** A choice with an objection stays selectable, so that choosing it tells the reason.
     * @param {string} value @param {Record<string, string | null>} objections */
    show(value, objections = {}) {
      select.value = value;
      for (const option of select.options) {
        option.classList.toggle("objected", Boolean(objections[option.value]));
        option.title = objections[option.value] ?? "";
      }
    },
  };
}

/**
 * @typedef {object} NumberOptions
 * @property {boolean} [isWhole]
 * @property {string} [infinity] The word that stands for no limit.
 * @property {number} [digits]
 * @property {string} [unit]
 */

/** A box for any number, listed in a menu or not.
 * @param {Stage<AnyClient>} stage @param {string} label @param {(value: number) => void} enter
 * @param {NumberOptions} options */
export function numberBox({ player }, label, enter, options = {}) {
  const { isWhole = false, infinity, digits = 10, unit = "" } = options;
  const element = el("input", { class: "number", "aria-label": label, autocomplete: "off" });
  let shown = "";
  // An attribute, because Ctrl+Z belongs to the box while it is typed in, and else to the page.
  const isTyping = () => element.hasAttribute("data-typing");
  const setTyping = (/** @type {boolean} */ on) => element.toggleAttribute("data-typing", on);
  const settle = () => {
    setTyping(false);
    element.value = shown;
  };
  const submit = () => {
    if (!isTyping()) return;
    const text = element.value.trim().toLowerCase();
    const value = text === infinity ? Number.POSITIVE_INFINITY : parse(text, isWhole);
    setTyping(false);
    if (!Number.isNaN(value)) return enter(value);
    const kind = `a ${isWhole ? "whole " : ""}number${infinity ? ` or “${infinity}”` : ""}`;
    player.say(`${label} needs ${kind}, not “${text.slice(0, 30)}”.`);
    settle();
  };
  element.oninput = () => setTyping(true);
  element.onfocus = () => element.select();
  element.onblur = submit;
  // A handler that returned false would swallow the key.
  element.onkeydown = ({ key }) => {
    if (key === "Enter") submit();
    if (key === "Escape") settle();
  };
  return {
    element,
    /** @param {number} value */
    show(value) {
      const finite = isWhole ? String(value) : number(value, digits);
      shown = Number.isFinite(value) ? finite + unit : (infinity ?? "");
      if (!isTyping() && element.value !== shown) element.value = shown;
    },
  };
}

/** A number box with its label and, if there are `stops`, a slider that moves between them.
 * @param {Stage} stage @param {string} label @param {number[]} stops
 * @param {(value: number, gesture?: string) => void} set @param {NumberOptions} options */
export function numberRow(stage, label, stops, set, options = {}) {
  const box = numberBox(stage, label, (value) => set(value), options);
  const slider = el("input", {
    type: "range",
    max: stops.length - 1,
    "aria-label": `${label} slider`,
  });
  let gesture = randomId();
  slider.oninput = () => {
    box.show(stops[slider.valueAsNumber]);
    set(stops[slider.valueAsNumber], gesture);
  };
  slider.onchange = () => {
    gesture = randomId();
  };
  const caption = el("span", { class: stops.length ? null : "wide", title: TERMS[label] }, label);
  return {
    element: el("div", { class: "row" }, caption, stops.length > 0 && slider, box.element),
    /** @param {number} value */
    show(value, isEnabled = true) {
      box.show(value);
      const above = stops.findIndex((stop) => stop >= value - 1e-12);
      slider.value = String(above < 0 ? stops.length - 1 : above);
      slider.setAttribute("aria-valuetext", box.element.value);
      slider.disabled = box.element.disabled = !isEnabled;
    },
  };
}

/** @param {string} label @param {(checked: boolean) => void} set */
export function checkRow(label, set) {
  const box = el("input", { type: "checkbox" });
  box.onchange = () => set(box.checked);
  return { element: el("label", { class: "row check" }, box, label), box };
}

/** A button that asks for a file, and the hidden input that it needs beside it.
 * @param {HTMLButtonElement} button @param {(file: File) => unknown} take */
export function withPicker(button, take, accept = "") {
  const picker = el("input", { type: "file", accept, hidden: true });
  button.onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.[0]) await take(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  return [button, picker];
}

/** @param {import("./dom.js").Child[]} rows */
export const more = (...rows) => el("details", {}, el("summary", {}, "More"), ...rows);

/** @param {number} first @param {number} last @param {number} gap */
export const evenStops = (first, last, gap) =>
  Array.from({ length: Math.round((last - first) / gap) + 1 }, (_, i) =>
    Number((first + i * gap).toFixed(6)),
  );

/** Starts a new run with a changed experiment, which Undo can take back.
 * @param {Stage} stage @param {string} label What changes, as in “Undo the …”.
 * @param {object | ((experiment: Experiment) => object)} patch @param {string} [gesture] */
export function configure({ player }, label, patch, gesture) {
  const command = () => ({
    kind: "configure",
    patch: typeof patch === "function" ? patch(player.scene.experiment) : patch,
    label,
  });
  return player.send(command, { key: gesture, gesture });
}
