// How much of a view's long work is done, with Stop or Resume and the results as CSV.

import { download, element } from "./element.js";

export class Progress {
  #bar = element("progress", { ariaLabel: "Work done" });
  #count = element("span");
  #toggle = element("button");
  #csv = element("button", {}, "CSV");
  root = element(
    "div",
    { className: "progress" },
    element("div", {}, this.#count, this.#bar),
    this.#toggle,
    this.#csv,
  );

  /** @param {SceneComponent} component */
  update({ data: { progress }, setTriggerValue }) {
    this.root.hidden = !progress;
    if (!progress) return;
    const { done, count, isRunning, csv } = progress;
    const isStopped = !isRunning && done < count;
    Object.assign(this.#bar, { max: count, value: done });
    this.#count.textContent = `${done} of ${count} done`;
    this.#toggle.textContent = isStopped ? "Resume" : "Stop";
    this.#toggle.disabled = done === count;
    this.#toggle.onclick = () => setTriggerValue(isStopped ? "resume" : "stop", true);
    this.#csv.hidden = csv === null;
    this.#csv.disabled = isRunning || !csv;
    this.#csv.onclick = () =>
      download(`data:text/csv,${encodeURIComponent(csv ?? "")}`, "results.csv");
  }
}
