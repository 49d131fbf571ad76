// The keys of a presentation. Page Down, which a clicker sends, reveals first and then moves on.

import { element } from "./element.js";

export class Slides {
  reveal = element("button", { className: "reveal", hidden: true }, "Show the finding (space)");
  /** @type {SceneComponent | null} */
  #component = null;
  /** Ahead of the page while keys are pressed quickly. */
  #wanted = 0;
  #isMoving = false;
  #listening = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.reveal.onclick = () => this.#setHidden(false);
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    // Or the arrow keys would go on moving a control that the mouse has just used.
    root.addEventListener("click", ({ target, detail }) => {
      const isPressed = target instanceof HTMLElement && target.matches("button, input");
      if (!this.#component?.data.slide || !detail || !isPressed) return;
      if (!target.matches("[type=number]")) target.blur();
    });
  }

  /** @param {SceneComponent} component */
  update(component) {
    const { slide, id } = component.data;
    if (id !== this.#component?.data.id) this.#setHidden(Boolean(slide));
    this.#component = component;
    if (slide?.number === this.#wanted) this.#isMoving = false;
    if (slide && !this.#isMoving) this.#wanted = slide.number;
  }

  close() {
    this.#listening.abort();
  }

  /** @param {boolean} isHidden */
  #setHidden(isHidden) {
    this.reveal.hidden = !isHidden;
    this.root.classList.toggle("unrevealed", isHidden);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const slide = this.#component?.data.slide;
    if (!slide || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = /** @type {Element} */ (event.target);
    const isForTarget =
      (target.matches("input, select") && !event.key.startsWith("Page")) ||
      (target.matches("button") && event.key === " ") ||
      target.matches("[aria-expanded=true], [data-testid=stPopoverBody]");
    if (isForTarget) return;
    /** @param {number} number 0 ends the presentation. */
    const go = (number) => {
      [this.#wanted, this.#isMoving] = [number, number !== slide.number];
      this.#component?.setTriggerValue("slide", number);
    };
    const next = () => go(Math.min(this.#wanted + 1, slide.count));
    const previous = () => go(Math.max(this.#wanted - 1, 1));
    const show = () => this.#setHidden(false);
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowRight: next,
      ArrowLeft: previous,
      PageDown: this.reveal.hidden ? next : show,
      PageUp: previous,
      " ": show,
      ArrowDown: show,
      ArrowUp: () => this.#setHidden(true),
      Escape: () => go(0),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }
}
