// Loss and accuracy in figures, which are also the loss curve's legend.

import { el, setText } from "../dom.js";
import { percent, steady } from "../format.js";
import { TERMS } from "../glossary.js";

/** @param {Scene} scene @param {Frame} frame */
export function scoreTexts(scene, { losses, fits }) {
  const isRegression = scene.classes.length === 0;
  const rows = losses.map((loss, index) => {
    const fit = fits[index];
    if (loss === null || fit === null) return null;
    return { loss: steady(loss), fit: isRegression ? steady(fit) : percent(fit) };
  });
  return { fitName: isRegression ? "R²" : "accuracy", rows };
}

/** @param {Stage} stage */
export function scores({ player }) {
  const cards = ["training", "held out"].map((name) => {
    const [fit, fitName, loss] = [el("b"), el("span"), el("b")];
    const baseline = el("span", { class: "baseline", title: TERMS.Baseline });
    const element = el(
      "div",
      { class: `score ${name.replace(" ", "-")}` },
      el("span", { class: "name" }, name),
      el("span", { class: "fit" }, fit, " ", fitName),
      el("span", { class: "loss" }, "loss ", loss),
      baseline,
    );
    return { element, fit, fitName, loss, baseline };
  });
  player.on(["frame"], () => {
    const { fitName, rows } = scoreTexts(player.scene, player.frame);
    cards.forEach((card, index) => {
      const row = rows[index];
      setText(card.fit, row?.fit ?? "–");
      setText(card.fitName, row ? fitName : "no points");
      const guess = player.scene.baselines[index];
      setText(card.baseline, guess === null ? "" : `baseline ${percent(guess)}`);
      setText(card.loss, row?.loss ?? "–");
    });
  });
  return el("div", { class: "scores" }, ...cards.map((card) => card.element));
}
