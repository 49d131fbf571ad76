// What the student does, on its way to the server. While a control is held, the websocket redraws
// the scene. On release the action goes to Streamlit, which keeps the settings and the address.
// Where the websocket is blocked, the steps of a drag go to Streamlit too.

import { Redraws } from "./redraws.js";

const RESEND_MS = 1500; // Streamlit drops what is sent while it is offline

export class Actions {
  /** Released, but not yet seen applied. @type {Action[]} */
  #pending = [];
  /** @type {Action | null} */
  #held = null;
  /** @type {SceneComponent | null} */
  #component = null;
  #number = Date.now();
  #resending = 0;
  #isAsking = false;
  #hasMoved = false;

  /** @param {URL} appRoot @param {(scene: Scene, isHeld: boolean) => void} show */
  constructor(appRoot, show) {
    this.redraws = new Redraws(appRoot);
    this.show = show;
  }

  /** The settings that the server does not have yet. @returns {Settings} */
  get unconfirmed() {
    return Object.assign({}, ...[...this.#pending, this.#held].map((each) => each?.settings));
  }

  /** @param {SceneComponent} component */
  receive(component) {
    const { id, applied, scene } = component.data;
    const isSameScene = id === this.#component?.data.id;
    const hasProgressed = applied !== this.#component?.data.applied;
    this.#component = component;
    this.#pending = this.#pending.filter(({ number = 0 }) => isSameScene && number > applied);
    if (!isSameScene) this.#held = null;
    if (hasProgressed || !this.#pending.length) this.#send();
    const isAhead = Boolean(this.#held || this.#pending.length);
    if (!isAhead || !this.redraws.isOpen) this.show(scene, Boolean(this.#held));
    if (this.#held) this.#redraw();
  }

  /** @param {Action} action */
  hold(action) {
    this.redraws.connect();
    [this.#held, this.#hasMoved] = [action, true];
    this.#redraw();
  }

  /** @param {Action} action */
  release(action) {
    [this.#held, this.#hasMoved] = [null, false];
    this.#enqueue(action);
  }

  close() {
    clearTimeout(this.#resending);
    [this.#pending, this.#held] = [[], null];
    this.redraws.close();
  }

  /** @param {Action} action */
  #enqueue(action) {
    const last = this.#pending.at(-1);
    const isMerged = last?.settings && action.settings; // a key that repeats makes one action
    if (isMerged) this.#pending.pop();
    const settings = isMerged ? { ...last.settings, ...action.settings } : action.settings;
    this.#pending.push({ ...action, settings, number: ++this.#number });
    if (!last) this.#send();
  }

  /** One batch at a time is on its way, so that a drag cannot pile up runs of the page. */
  #send() {
    clearTimeout(this.#resending);
    if (!this.#component || !this.#pending.length) return;
    const { data, setTriggerValue } = this.#component;
    setTriggerValue("actions", { scene: data.id, actions: this.#pending });
    this.#resending = setTimeout(() => this.#send(), RESEND_MS);
  }

  async #redraw() {
    if (this.#isAsking || !this.#component || !this.#held || !this.#hasMoved) return;
    if (!this.redraws.isOpen) {
      if (this.#pending.length) return;
      this.#hasMoved = false;
      return this.#enqueue(this.#held);
    }
    const { id, view, texts } = this.#component.data;
    [this.#isAsking, this.#hasMoved] = [true, false];
    const scene = await this.redraws.ask({ view, texts, actions: [...this.#pending, this.#held] });
    this.#isAsking = false;
    this.#redraw(); // the server computes the next while this one is painted
    const isWanted = id === this.#component.data.id && (this.#held || this.#pending.length);
    if (scene && isWanted) this.show(scene, true);
  }
}
