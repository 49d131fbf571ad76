// A view that is one picture, in the place of the diagram.

import { el } from "../dom.js";
import { Surface } from "../paint/surface.js";

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** A movement that runs from 0 to 1 by the clock, and repaints even while the run is paused. */
export class Motion {
  #started = Number.NEGATIVE_INFINITY;
  #request = 0;

  /** @param {number} milliseconds @param {() => void} paint */
  constructor(milliseconds, paint) {
    this.milliseconds = milliseconds;
    this.paint = paint;
  }

  start() {
    if (!REDUCED_MOTION.matches) this.#started = performance.now();
  }

  /** To be read once in each painting. It orders the next, which a frame may come before. */
  progress() {
    const share = Math.min((performance.now() - this.#started) / this.milliseconds, 1);
    cancelAnimationFrame(this.#request);
    if (share < 1) this.#request = requestAnimationFrame(this.paint);
    return share;
  }
}

/** @param {number} share */
export const eased = (share) => share * share * (3 - 2 * share);

/** @param {Stage} stage @param {string} view @param {() => void} paint Called only while it is open. */
export function picture({ player }, view, paint) {
  const surface = new Surface();
  const box = el("div", { class: "picture" }, surface.canvas);
  const paintIfOpen = () => player.frame.view === view && surface.width > 0 && paint();
  player.on(["frame", "theme"], paintIfOpen);
  new ResizeObserver(() => {
    surface.resize(box.clientWidth, box.clientHeight);
    paintIfOpen();
  }).observe(box);
  return { surface, box, paintIfOpen };
}
