// The question that comes before a surprise, and afterwards whether the guess was right.

import { element } from "./element.js";

export class Prediction {
  card = element("div", { className: "prediction", role: "group", ariaLabel: "Prediction" });
  verdict = element("p", { className: "verdict", role: "status" });
  /** The guess, and the settings under which it was made.
   * @type {{ option: string, settings: string } | null} */
  #guess = null;
  #answeredScene = "";
  #asked = "";

  /** @param {(settings: Settings) => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
  }

  /** Returns whether the question is open. @param {SceneData} data */
  update({ id, texts, prediction, skipPrediction }) {
    const settings = JSON.stringify({ ...texts, asked: "" });
    if (id !== this.#answeredScene) this.#answeredScene = "";
    if (!this.#answeredScene || settings !== this.#guess?.settings) this.#guess = null;
    this.#judge(prediction?.right);
    const isOpen = Boolean(prediction && skipPrediction && !this.#answeredScene);
    this.card.hidden = !isOpen;
    if (!prediction || !skipPrediction || !isOpen) return false;

    /** @param {string | null} option */
    this.answer = (option) => {
      this.#answeredScene = id;
      this.#guess = option ? { option, settings } : null;
      this.onAnswer(skipPrediction);
    };
    if (this.#asked !== prediction.question) this.#ask(prediction.question, prediction.options);
    return true;
  }

  /** @param {string} question @param {string[]} options */
  #ask(question, options) {
    this.#asked = question;
    /** @param {string | null} option */
    const button = (option) =>
      element(
        "button",
        { className: option ? "" : "skip", onclick: () => this.answer?.(option) },
        option ?? "Skip",
      );
    this.card.replaceChildren(
      element("b", {}, "Predict first"),
      element("p", {}, question),
      element("div", {}, ...[...options, null].map(button)),
    );
  }

  /** @param {string | null | undefined} right */
  #judge(right) {
    const guess = this.#guess?.option;
    this.verdict.dataset.right = right ? String(guess === right) : "";
    if (!guess) this.verdict.textContent = "";
    else if (!right)
      this.verdict.textContent = `You predicted “${guess}”. The result is on its way.`;
    else if (guess === right)
      this.verdict.textContent = `✓ You predicted “${guess}”, and so it is.`;
    else this.verdict.textContent = `✗ You predicted “${guess}”. The answer is “${right}”.`;
  }
}
