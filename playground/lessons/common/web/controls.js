// The row of controls. Each is made once and then updated, so a held slider is never replaced.

import { element, setChildren, setHtml } from "./element.js";

/** @typedef {import("./actions.js").Actions} Actions */
/** @typedef {{ root: HTMLElement, update(control: Control, unconfirmed: Settings): void }} Widget */

const SLOW = "This starts long work, so it acts when you let go.";
let ids = 0;

export class ControlRow {
  root = element("div", { className: "controls" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
  }

  /** @param {Control[]} controls @param {Settings} unconfirmed */
  update(controls, unconfirmed) {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const { kind, label, name, options, min, max, help } = control;
      const key = JSON.stringify([kind, label, name, options, min, max, help]);
      const widget = before.get(key) ?? WIDGETS[kind](control, this.actions);
      widget.update({ ...control, value: unconfirmed[name] ?? control.value }, unconfirmed);
      this.#widgets.set(key, widget);
    }
    setChildren(
      this.root,
      [...this.#widgets.values()].map(({ root }) => root),
    );
  }
}

/** A label above its input, with any help a click away.
 * @param {Control} control @param {HTMLElement} input @param {HTMLElement[]} more */
function labelled({ kind, label, help, slow }, input, ...more) {
  const name = element("span", { id: `control-${++ids}` }, label);
  input.setAttribute("aria-labelledby", name.id);
  const hint = [help, slow && SLOW].filter(Boolean).join(" ");
  const mark = element("button", { className: "help", ariaLabel: "Help" }, "?");
  const helps = hint ? [popover(mark, element("p", {}, hint))] : [];
  const head = element("div", { className: "label" }, name, ...helps, ...more);
  return element("div", { className: `control ${kind}${slow ? " slow" : ""}` }, head, input);
}

/** @param {HTMLElement} button @param {HTMLElement} content */
function popover(button, content) {
  const panel = element("div", { className: "panel", hidden: true }, content);
  const root = element("div", { className: "popover" }, button, panel);
  /** @param {Event} press */
  const closeIfOutside = (press) => press.composedPath().includes(root) || setOpen(false);
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    [panel.hidden, button.ariaExpanded, panel.style.left] = [!isOpen, String(isOpen), "0"];
    if (!isOpen) return removeEventListener("pointerdown", closeIfOutside, true);
    addEventListener("pointerdown", closeIfOutside, true);
    const overhang = panel.getBoundingClientRect().right + 16 - innerWidth;
    panel.style.left = `${-Math.max(overhang, 0)}px`;
  };
  button.ariaExpanded = "false";
  button.onclick = () => setOpen(Boolean(panel.hidden));
  root.onkeydown = (event) => {
    if (event.key !== "Escape" || panel.hidden) return;
    event.stopPropagation();
    setOpen(false);
    button.focus();
  };
  return root;
}

/** Over a range of numbers, or else over the places of its options.
 * @param {Control} control @param {Actions} actions @returns {Widget} */
function slider(control, actions) {
  const { name, options, min = 0, max = options.length - 1, step = 1, unit = "", slow } = control;
  const input = element("input", { type: "range", min, max, step });
  const output = element("output", { ariaLive: "off" });
  const decimals = String(step).split(".")[1]?.length ?? 0;
  /** @param {string} value */
  const showValue = (value) => {
    const isOnStep = options.length || Number(Number(value).toFixed(decimals)) === Number(value);
    const text = options.length || !isOnStep ? value : Number(value).toFixed(decimals);
    output.textContent = input.ariaValueText = text.replace("-", "−") + unit;
    input.style.setProperty("--share", String((input.valueAsNumber - min) / (max - min || 1)));
  };
  const moved = () => {
    const value = options[input.valueAsNumber]?.[0] ?? input.value;
    showValue(value);
    return { settings: { [name]: value } };
  };
  let isMoving = false;
  input.oninput = () => {
    isMoving = true;
    const action = moved();
    if (!slow) actions.hold(action);
  };
  // A slider that is let go where it was taken reports no change.
  input.onchange =
    input.onpointerup =
    input.onpointercancel =
      () => {
        if (isMoving) actions.release(moved());
        isMoving = false;
      };
  return {
    root: labelled(control, input, output),
    update({ value }) {
      if (isMoving) return;
      input.value = options.length ? String(options.findIndex(([each]) => each === value)) : value;
      showValue(value);
    },
  };
}

/** One of the options, or any number of them.
 * @param {Control} control @param {Actions} actions @returns {Widget} */
function choices(control, actions) {
  const { name, options, kind } = control;
  const [type, group] = [kind === "choice" ? "radio" : "checkbox", `choices-${++ids}`];
  const inputs = options.map(([value]) => element("input", { type, name: group, value }));
  const list = element(
    "div",
    { className: "options", role: kind === "choice" ? "radiogroup" : "group" },
    ...inputs.map((input, index) => element("label", {}, input, options[index][1])),
  );
  list.onchange = () => {
    const chosen = inputs.filter(({ checked }) => checked).map(({ value }) => value);
    actions.release({ settings: { [name]: chosen.join() } });
  };
  return {
    root: labelled(control, list),
    update({ value }) {
      for (const input of inputs) input.checked = value.split(",").includes(input.value);
    },
  };
}

/** @param {Control} control @param {Actions} actions @returns {Widget} */
function menu(control, actions) {
  const options = control.options.map(([value, label]) => element("option", { value }, label));
  const select = element("select", {}, ...options);
  select.onchange = () => actions.release({ settings: { [control.name]: select.value } });
  return { root: labelled(control, select), update: ({ value }) => (select.value = value) };
}

/** @param {Control} control @param {Actions} actions @returns {Widget} */
function number(control, actions) {
  const { name, min = 0, max = 0, step = 1 } = control;
  const input = element("input", { type: "number", min, max, inputMode: "numeric" });
  let shown = "";
  /** @param {number} wanted */
  const set = (wanted) => {
    if (!Number.isNaN(wanted)) shown = String(Math.min(Math.max(Math.round(wanted), min), max));
    input.value = shown;
    actions.release({ settings: { [name]: shown } });
  };
  /** @param {string} text @param {string} ariaLabel @param {number} by */
  const stepper = (text, ariaLabel, by) =>
    element("button", { ariaLabel, onclick: () => set(Number(shown) + by) }, text);
  input.onchange = () => set(input.valueAsNumber);
  const root = labelled(control, input);
  const steppers = [stepper("−", "Decrease", -step), stepper("+", "Increase", step)];
  root.append(element("div", { className: "stepper" }, input, ...steppers));
  return {
    root,
    update({ value }) {
      if (value !== shown) input.value = shown = value; // or it would undo what is being typed
    },
  };
}

/** @param {Control} control @param {Actions} actions @returns {Widget} */
function toggle(control, actions) {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.onchange = () =>
    actions.release({ settings: { [control.name]: input.checked ? "on" : "off" } });
  return {
    root: labelled(control, input),
    update: ({ value }) => (input.checked = value === "on"),
  };
}

/** @param {Control} control @param {Actions} actions @returns {Widget} */
function shortcut({ label }, actions) {
  const root = element("button", {}, label);
  return { root, update: ({ settings }) => (root.onclick = () => actions.release({ settings })) };
}

/** @param {Control} control @param {Actions} actions @returns {Widget} */
function drawer({ label, html }, actions) {
  const [row, text] = [new ControlRow(actions), element("div", { tabIndex: 0 })];
  return {
    root: popover(element("button", { className: "opener" }, label), html ? text : row.root),
    update(control, unconfirmed) {
      row.update(control.children, unconfirmed);
      setHtml(text, control.html ?? "");
    },
  };
}

/** @type {Record<string, (control: Control, actions: Actions) => Widget>} */
const WIDGETS = {
  slider,
  choice: choices,
  several: choices,
  menu,
  number,
  toggle,
  shortcut,
  drawer,
};
