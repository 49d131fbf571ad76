// The loss, the optimizer and its settings. Most of them may change in the middle of a run.

import { checkRow, configure, explainer, menuRow, more, numberRow, partOf } from "../controls.js";
import { el, setText } from "../dom.js";
import { steady } from "../format.js";
import { defined } from "../glossary.js";

const RATES = [1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10];
const BATCHES = [1, 2, 4, 8, 16, 32, 64, 128, 256, Number.POSITIVE_INFINITY];
const PENALTIES = [0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1];
const SHARES = [0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999];
const ABOUT = [
  "Training lowers the cost J = the mean loss over a batch + L1 · Σ|w| + ½ · L2 · Σw². Biases, centres and widths are not penalised. The curves show the loss alone.",
  "The optimizer, rate, batch, penalties and schedule change in the middle of a run, and are marked on the loss curve. The others start a new run, which Undo takes back.",
];

/** @param {Stage} stage */
export function trainingPanel(stage) {
  const { player, catalog } = stage;
  /** @param {keyof Training} field @returns {(value: unknown, gesture?: string) => void} */
  const tune = (field) => (value, gesture) => {
    const patch = { [field]: value === Number.POSITIVE_INFINITY ? null : value };
    player.send({ kind: "tune", patch }, { key: field, gesture });
  };
  /** @param {keyof Experiment} field @returns {(value: unknown) => void} */
  const restart = (field) => (value) =>
    configure(stage, `the change of ${field}`, { [field]: value });

  const loss = menuRow("Loss", catalog.loss, restart("loss"));
  const optimizer = menuRow("Optimizer", catalog.optimizer, tune("optimizer"));
  const rate = numberRow(stage, "Rate", RATES, tune("learning_rate"));
  const batch = numberRow(stage, "Batch", BATCHES, tune("batch_size"), {
    isWhole: true,
    infinity: "full",
  });
  const l1 = numberRow(stage, "L1", PENALTIES, tune("l1"));
  const l2 = numberRow(stage, "L2", PENALTIES, tune("l2"));
  const beta = numberRow(stage, "β", SHARES, tune("beta"));
  const gamma = numberRow(stage, "γ", SHARES, tune("gamma"));
  const damped = checkRow("Damp Newton's steps", tune("damped"));
  const schedule = menuRow("Schedule", catalog.schedule, tune("schedule"));
  const length = numberRow(stage, "Schedule length τ", [], tune("schedule_steps"), {
    isWhole: true,
  });
  const initializer = menuRow("Initializer", catalog.initializer, restart("initializer"));
  const seed = numberRow(stage, "Weights seed", [], restart("seed"), { isWhole: true });
  const stop = checkRow("Stop when converged", (on) => player.setStopWhenConverged(on));
  stop.box.checked = player.stopWhenConverged;
  const rateNow = el("span");

  player.on(["state"], () => {
    if (!player.isSettled) return;
    const { experiment } = player.scene;
    const { training, objections } = player.state;
    const { usual_beta, usual_gamma, uses_rate } = catalog.optimizer[training.optimizer];
    loss.show(experiment.loss, objections.loss);
    optimizer.show(training.optimizer, objections.optimizer);
    rate.show(training.learning_rate, uses_rate);
    batch.show(training.batch_size ?? Number.POSITIVE_INFINITY);
    l1.show(training.l1);
    l2.show(training.l2);
    beta.show(training.beta ?? usual_beta ?? 0);
    gamma.show(training.gamma ?? usual_gamma ?? 0);
    damped.box.checked = training.damped;
    schedule.show(training.schedule);
    length.show(training.schedule_steps);
    initializer.show(experiment.initializer);
    seed.show(experiment.seed);
    beta.element.hidden = usual_beta === null;
    gamma.element.hidden = usual_gamma === null;
    damped.element.hidden = training.optimizer !== "newton";
    schedule.element.hidden = !uses_rate;
    length.element.hidden = !uses_rate || training.schedule === "constant";
  });
  player.on(["frame"], () => {
    const { optimizer, schedule } = player.state.training;
    const scheduled = schedule === "constant" ? "" : `rate now ${steady(player.frame.rate, 2)}`;
    setText(rateNow, catalog.optimizer[optimizer].uses_rate ? scheduled : "needs no rate");
  });

  const about = explainer("training", () => [
    ...defined("Gradient", "Rate", "Batch", "L1", "L2"),
    ...defined(...(beta.element.hidden ? [] : ["β"]), ...(gamma.element.hidden ? [] : ["γ"])),
    ...defined("Weights seed"),
    ...ABOUT.map((text) => el("p", {}, text)),
  ]);
  const controls = {
    loss: [loss],
    optimizer: [optimizer, beta, gamma, damped],
    rate: [rate],
    batch: [batch],
    penalties: [l1, l2],
    schedule: [schedule, length],
    initializer: [initializer],
    seed: [seed],
  };
  for (const [name, rows] of Object.entries(controls)) {
    for (const row of rows) partOf(name, row.element);
  }
  const compare = partOf("training", el("a", { class: "compare" }, "Compare variants"));
  player.on(["state"], () => {
    compare.href = `${location.pathname.replace(/\/?$/, "/")}compare?${player.state.variants}`;
    compare.hidden = !player.state.variants;
  });
  const rare = [beta, gamma, damped, schedule, length, initializer, seed, stop];
  return el(
    "section",
    { class: "panel", "aria-label": "Training" },
    el("header", {}, el("h2", {}, "Training"), rateNow, ...about),
    ...[loss, optimizer, rate, batch, l1, l2].map((row) => row.element),
    el("div", { class: "foot" }, more(...rare.map((row) => row.element)), compare),
  );
}
