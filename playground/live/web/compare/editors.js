// The controls for one variant's value. A value is text, such as adam:0.03, as in a link.

import { menu, numberBox } from "../controls.js";
import { el } from "../dom.js";
import { LETTERS } from "./presentation.js";

/** @typedef {{ above: (HTMLElement | string)[], below?: HTMLElement, show(): void }} Editor */
/** @typedef {{ label: string, get(): string, set(value: string): void }} Field */

/** @param {Board} board @param {number} lane @returns {Editor} */
export function editor(board, lane) {
  const { player, catalog } = board;
  const { options, variations, penalties } = player.scene;
  /** @type {Field} */
  const field = {
    label: `${variations[options.vary].label} of ${LETTERS[lane]}`,
    get: () => player.scene.options.values[lane],
    set: (value) => player.change(({ values }) => ({ values: values.with(lane, value) })),
  };
  switch (options.vary) {
    case "optimizer":
      // Each optimizer comes with a rate that suits it.
      return withAmount(board, lane, field, catalog.optimizer, "rate", (name) =>
        player.scene.offers.find((offer) => offer.split(":")[0] === name),
      );
    case "penalty":
      return withAmount(board, lane, field, penalties, "strength", (name) =>
        field.get().replace(/^[^:]*/, name),
      );
    case "activation":
      return choice(field, catalog.activation);
    case "layers":
      return layers(field);
  }
  const [setting] = catalog.settings.filter(({ link }) => link === options.vary);
  if (setting.is_number) return amount(board, field, setting);
  return choice(field, setting.choices ?? { on: { label: "on" }, off: { label: "off" } });
}

/** @param {Field} field @param {Record<string, { label: string }>} choices @returns {Editor} */
function choice({ label, get, set }, choices) {
  const select = menu(label, choices, set);
  return { above: [select], show: () => Object.assign(select, { value: get() }) };
}

/** @param {Board} board @param {Field} field
 * @param {{ noun: string, none?: string, is_whole?: boolean }} setting @returns {Editor} */
function amount(board, { label, get, set }, { noun, none = "", is_whole }) {
  const box = numberBox(
    board,
    label.replace(/^[a-z]/, (first) => first.toUpperCase()), // a Greek capital is another symbol
    (value) => set(Number.isFinite(value) ? String(value) : none),
    { isWhole: is_whole, infinity: none || undefined },
  );
  return {
    above: [el("label", {}, noun, box.element)],
    show: () => box.show(get() === none ? Number.POSITIVE_INFINITY : Number(get())),
  };
}

/** @param {Board} board @param {number} lane @param {Field} field
 * @param {Record<string, { label: string }>} choices @param {string} caption
 * @param {(name: string) => string | undefined} valueFor @returns {Editor} */
function withAmount(board, lane, { label, get, set }, choices, caption, valueFor) {
  const select = menu(label, choices, (name) => set(valueFor(name) ?? name));
  const part = {
    label: `${caption} of ${LETTERS[lane]}`,
    get: () => get().split(":")[1],
    set: (/** @type {string} */ value) => set(`${select.value}:${value}`),
  };
  const box = amount(board, part, { noun: caption });
  const none = el("span", {}, `needs no ${caption}`);
  const boxed = el("span", {}, ...box.above);
  return {
    above: [select],
    below: el("span", {}, boxed, none),
    show() {
      select.value = get().split(":")[0];
      [boxed.hidden, none.hidden] = [!part.get(), Boolean(part.get())];
      box.show();
    },
  };
}

/** @param {Field} field @returns {Editor} */
function layers({ label, get, set }) {
  const title = "The hidden layers, such as: 8 tanh, dropout 0.2, 6 radial. Or: none";
  const box = el("input", { class: "number layers", "aria-label": label, title, maxlength: 200 });
  box.onchange = () => {
    const joined = box.value.replace(/(?<=\d)\s+(?=[a-z])|(?<=dropout)\s+/gi, "");
    set(joined.trim().replace(/[\s,;:]+/g, ":") || "none");
  };
  const spaced = () =>
    get()
      .replace(/(?<=\d)(?=[a-df-z]|el)|(?<=dropout)/g, " ")
      .replace(/:/g, ", ");
  return { above: [box], show: () => Object.assign(box, { value: spaced() }) };
}
