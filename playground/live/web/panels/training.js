// The loss, the optimizer and its settings. Most of them may change in the middle of a run.

import { checkRow, configure, explainer, menuRow, more, numberRow, partOf } from "../controls.js";
import { el, setText } from "../dom.js";
import { steady } from "../format.js";
import { addSettingTerms, defined } from "../glossary.js";

const ABOUT = [
  "Training lowers the cost J = the mean loss over a batch + L1 · Σ|w| + ½ · L2 · Σw². Biases, centres and widths are not penalised. The curves show the loss alone.",
  "The optimizer, rate, batch, penalties and schedule change in the middle of a run, and are marked on the loss curve. The others start a new run. Undo takes back any action, these changes too, and brings back the steps that it replaced.",
];

/** @param {Stage} stage */
export function trainingPanel(stage) {
  const { player, catalog } = stage;
  addSettingTerms(catalog);
  const rows = catalog.settings.map((setting) => ({ setting, ...settingRow(stage, setting) }));
  const stop = checkRow("Stop when converged", (on) => player.setStopWhenConverged(on));
  stop.box.checked = player.stopWhenConverged;
  const rateNow = el("span");

  player.on(["state"], () => {
    if (!player.isSettled) return;
    /** @type {Record<string, unknown>} */
    const values = { ...player.scene.experiment, ...player.state.training };
    for (const { setting, element, show } of rows) {
      const hasEffect = Object.entries(setting.needs).every(([other, choices]) =>
        choices.includes(String(values[other])),
      );
      show(values[setting.name], hasEffect);
      // On the first screen it is only disabled, so that the rows stay where they are.
      if (!setting.on_first_screen) element.hidden = !hasEffect;
    }
  });
  player.on(["frame"], () => {
    const { optimizer, schedule } = player.state.training;
    const scheduled = schedule === "constant" ? "" : `rate now ${steady(player.frame.rate, 2)}`;
    setText(rateNow, catalog.optimizer[optimizer].uses_rate ? scheduled : "needs no rate");
  });

  const about = explainer("training", () => [
    ...defined("Gradient"),
    ...rows.flatMap(({ setting, element, about }) =>
      element.hidden ? [] : (about?.() ?? defined(setting.label)),
    ),
    ...ABOUT.map((text) => el("p", {}, text)),
  ]);
  for (const { setting, element } of rows) partOf(setting.control, element);
  const compare = partOf("training", el("a", { class: "compare" }, "Compare variants"));
  player.on(["state"], () => {
    compare.href = `${location.pathname.replace(/\/?$/, "/")}compare?${player.state.variants}`;
    compare.hidden = !player.state.variants;
  });
  /** @param {boolean} onFirstScreen */
  const elements = (onFirstScreen) =>
    rows.filter((row) => row.setting.on_first_screen === onFirstScreen).map((row) => row.element);
  const rare = more(...elements(false), stop.element);
  // A penalty changes every result, so it is never out of sight.
  const inForce = rare.firstElementChild?.appendChild(el("b")) ?? el("b");
  player.on(["state"], () => {
    const { training } = player.state;
    const penalties = rows.filter(
      ({ setting }) => setting.control === "penalties" && training[setting.name],
    );
    setText(
      inForce,
      penalties.map(({ setting }) => ` · ${setting.label} ${training[setting.name]}`).join(""),
    );
  });
  return el(
    "section",
    { class: "panel", "aria-label": "Training", "data-panel": "training" },
    el("header", {}, el("h2", {}, "Training"), rateNow, ...about),
    ...elements(true),
    el("div", { class: "foot" }, rare, compare),
  );
}

/** @param {Stage} stage @param {Setting} setting @param {unknown} value @param {string} [gesture] */
function send(stage, { name, is_tunable }, value, gesture) {
  const patch = { [name]: value === Number.POSITIVE_INFINITY ? null : value };
  if (is_tunable) stage.player.send({ kind: "tune", patch }, { key: name, gesture });
  else configure(stage, `the change of ${name}`, patch);
}

/** A menu, a number or a checkbox. A number's null is shown as infinity, unless it has a usual value.
 * @param {Stage} stage @param {Setting} setting
 * @returns {{ element: HTMLElement, show(value: unknown, hasEffect: boolean): void, about?(): Node[] }} */
function settingRow(stage, setting) {
  const { player } = stage;
  const { name, label, choices, usual } = setting;
  /** @type {(value: unknown, gesture?: string) => void} */
  const set = (value, gesture) => send(stage, setting, value, gesture);
  if (choices) {
    const { element, show, about } = menuRow(label, choices, set);
    return { element, about, show: (value) => show(String(value), player.state.objections[name]) };
  }
  if (!setting.is_number) {
    const { element, box } = checkRow(label, set);
    return { element, show: (checked) => Object.assign(box, { checked }) };
  }
  const infinity = setting.none || undefined;
  const stops = infinity && !usual ? [...setting.stops, Number.POSITIVE_INFINITY] : setting.stops;
  const row = numberRow(stage, label, stops, set, { isWhole: setting.is_whole, infinity });
  const forNull = () => usual?.[player.state.training.optimizer] ?? Number.POSITIVE_INFINITY;
  return {
    element: row.element,
    show: (value, hasEffect) => row.show(Number(value ?? forNull()), hasEffect),
  };
}
