// Lays out one view: its guide, controls, charts, formula and finding. It computes none of them.

import { Actions } from "./actions.js";
import { ChartGrid } from "./charts/grid.js";
import { ControlRow } from "./controls.js";
import { element, setHtml } from "./element.js";
import { Prediction } from "./prediction.js";
import { Progress } from "./progress.js";
import { Slides } from "./slides.js";

export class SceneView {
  root = element("div", { className: "scene", hidden: true });
  guide = element("p", { className: "guide" });
  caption = element("p", { className: "caption" });
  refusal = element("p", { className: "refusal", role: "alert" });
  beside = element("div", { className: "beside" });
  formula = element("div", { className: "formula" });
  finding = element("p", { className: "finding" });
  conclusion = element("div", { className: "conclusion" });
  progress = new Progress();
  slides = new Slides(this.root);
  /** @type {SceneComponent | null} */
  #component = null;
  #isAsking = false;

  /** @param {HTMLElement} parent @param {URL} appRoot
   * @param {{ styled: Promise<unknown>, plotly: Promise<unknown> }} loading */
  constructor(parent, appRoot, { styled, plotly }) {
    this.actions = new Actions(appRoot, (scene, isHeld) => this.#show(scene, isHeld));
    this.controls = new ControlRow(this.actions);
    this.charts = new ChartGrid(Promise.all([styled, plotly]), this.actions);
    this.prediction = new Prediction((settings) => {
      this.actions.release({ settings });
      if (this.#component) this.#ask(this.#component.data);
    });
    this.finding.dataset.testid = "finding";
    this.conclusion.append(this.prediction.verdict, this.finding, this.slides.reveal);
    this.picture = element("div", { className: "picture" }, this.charts.root, this.beside);
    this.root.append(
      this.guide,
      element("div", { className: "toolbar" }, this.controls.root, this.progress.root),
      this.refusal,
      this.caption,
      element("div", { className: "result" }, this.picture, this.formula, this.prediction.card),
      this.conclusion,
    );
    parent.append(this.root);
    styled.then(() => this.root.removeAttribute("hidden"));
  }

  /** @param {SceneComponent} component */
  update(component) {
    const { data } = component;
    if (data.id !== this.#component?.data.id) this.charts.forget();
    this.#component = component;
    this.root.dataset.view = data.view;
    setHtml(this.guide, data.guide);
    this.progress.update(component);
    this.slides.update(component);
    this.#ask(data);
    this.actions.receive(component);
  }

  close() {
    for (const part of [this.actions, this.charts, this.slides]) part.close();
    this.root.remove();
  }

  /** @param {SceneData} data */
  #ask(data) {
    const [wasAsking, isAsking] = [this.#isAsking, this.prediction.update(data)];
    this.#isAsking = this.controls.root.inert = this.picture.inert = isAsking;
    this.root.classList.toggle("asking", isAsking);
    if (wasAsking && !isAsking) this.charts.replay();
  }

  /** @param {Scene} scene @param {boolean} isHeld */
  #show(scene, isHeld) {
    // Text that loses a line in mid-drag must not resize the charts.
    for (const { style, offsetHeight } of [this.formula, this.conclusion]) {
      style.minHeight = isHeld ? `${offsetHeight}px` : "";
    }
    this.controls.update(scene.controls, this.actions.unconfirmed);
    this.refusal.textContent = scene.refusal;
    for (const part of /** @type {const} */ (["caption", "beside", "formula", "finding"])) {
      setHtml(this[part], scene[part]);
    }
    this.charts.update(scene.charts, isHeld, isHeld || this.#isAsking);
  }
}
