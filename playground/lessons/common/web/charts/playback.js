// The bar that plays, pauses and scrubs the frames.

import { element } from "../element.js";

export class Playback {
  frame = 0;
  #button = element("button", { onclick: () => (this.#request ? this.#pause() : this.#play()) });
  #slider = element("input", { type: "range", ariaLabel: "Timeline" });
  #caption = element("output", { ariaLive: "off" });
  bar = element("div", { className: "charts-playback", hidden: true });
  /** @type {string[]} */
  #captions = [];
  #seconds = 1;
  #request = 0;

  /** @param {() => void} onFrame */
  constructor(onFrame) {
    /** @type {() => void} */
    this.onFrame = onFrame;
    this.bar.append(this.#button, this.#slider, this.#caption);
    this.#slider.oninput = () => {
      this.#pause();
      this.#show(this.#slider.valueAsNumber);
    };
  }

  get frames() {
    return this.#captions.length;
  }

  /** @param {PlaybackData | null} data @param {boolean} isStill Show the outcome at once. */
  start(data, isStill) {
    this.#pause();
    this.#captions = data?.captions ?? [];
    this.bar.hidden = !data;
    this.frame = 0;
    if (!data) return;
    this.#seconds = data.seconds;
    this.#slider.max = String(this.frames - 1);
    this.#caption.style.width = `${Math.max(...data.captions.map(({ length }) => length))}ch`;
    const mayMove = !isStill && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (data.opens === "play" && mayMove) this.#play();
    else this.#show(data.opens === "start" ? 0 : this.frames - 1);
  }

  #play() {
    let position = this.frame === this.frames - 1 ? 0 : this.frame;
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      // Time in a hidden tab, or while the charts load, is not played through.
      const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.1);
      before = now;
      if ("Plotly" in window) position += (seconds * this.frames) / this.#seconds;
      this.#request = requestAnimationFrame(tick);
      if (position >= this.frames - 1) this.#pause();
      this.#show(Math.min(Math.floor(position), this.frames - 1));
    };
    this.#button.textContent = "Pause";
    tick(before);
  }

  #pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#button.textContent = "Play";
  }

  /** @param {number} frame */
  #show(frame) {
    this.frame = frame;
    this.#slider.value = String(frame);
    this.#caption.textContent = this.#slider.ariaValueText = this.#captions[frame];
    this.onFrame();
  }
}
