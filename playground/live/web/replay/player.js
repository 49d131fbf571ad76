// Plays recorded frames. To the panels, it looks like the playground's player with all locked.

import { Announcer } from "../client/announcer.js";

const [LEAST_SECONDS, FRAMES_A_SECOND] = [3, 60];

/** @typedef {Frame & { points?: Scene["points"] }} RecordedFrame */
/** @typedef {{ catalog: Catalog, scene: Scene, state: RunState, frames: RecordedFrame[] }} Recording */

/** @extends {Announcer<import("../client/player.js").Topic | "mode">} */
export class ReplayPlayer extends Announcer {
  running = false;
  isSettled = true;
  view = { view: "weights", probe: null, strokes: [] };
  /** @type {Pair | null} */
  overData = null;
  #frames;
  #index;
  #animation = 0;

  /** It opens on the last frame. @param {Recording} recording */
  constructor({ scene, state, frames }) {
    super();
    this.scene = scene;
    this.state = state;
    this.curve = state.curve;
    this.#frames = frames;
    this.#index = frames.length - 1;
  }

  get frame() {
    return this.#frames[this.#index];
  }

  isFixed() {
    return true;
  }

  /** What else the panels ask for would need a server. */
  look() {}

  /** @param {Pair | null} unit */
  showOverData(unit) {
    this.overData = unit;
    this.emit("tool");
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    // Past the step that is shown, round up, or an arrow key could not leave a gap.
    const isLater = step > this.frame.step;
    this.#show(
      isLater
        ? this.#frames.findIndex((frame) => frame.step >= step)
        : this.#frames.findLastIndex((frame) => frame.step <= step),
    );
  }

  toggle() {
    if (this.running) return this.pause();
    const last = this.#frames.length - 1;
    const first = this.#index < last ? this.#index : 0;
    const [started, rate] = [performance.now(), Math.min(last / LEAST_SECONDS, FRAMES_A_SECOND)];
    const tick = () => {
      this.#show(Math.min(first + Math.floor(((performance.now() - started) / 1000) * rate), last));
      if (this.#index === last) this.pause();
      else this.#animation = requestAnimationFrame(tick);
    };
    this.running = true;
    this.emit("mode");
    tick();
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    this.running = false;
    this.emit("mode");
    this.emit("frame");
  }

  /** @param {number} index */
  #show(index) {
    this.#index = Math.max(index, 0);
    const points = this.#frames.findLast((frame, i) => i <= this.#index && frame.points)?.points;
    if (points && points !== this.scene.points) {
      this.scene.points = points;
      this.emit("points");
    }
    this.emit("frame");
  }
}
