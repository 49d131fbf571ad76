// The playground's side of a run: what the panels read, kept up to date from the replies.

import { count } from "../format.js";
import { Client } from "./client.js";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const BUILDER = "build=exercise";

/** @typedef {"scene" | "points" | "tool" | "state" | "frame" | "theme"} Topic */

/** @extends {Client<Topic, Frame, Reply>} */
export class Player extends Client {
  // The first reply fills these three, before any panel is made.
  scene = /** @type {Scene} */ ({});
  state = /** @type {RunState} */ ({});
  frame = /** @type {Frame} */ ({});
  /** @type {Remarks} */
  remarks = { converged: null, failing: null, diverged: false };
  /** @type {number[]} */
  curve = [];
  /** @type {{ unit: Pair | null, probe: Pair | null }} */
  view = { unit: null, probe: null };
  stopWhenConverged = true;

  /** @param {URL} appRoot */
  constructor(appRoot) {
    super(appRoot, "stage", "");
  }

  /** Does the address ask for the exercise builder, and not for a run? */
  get wantsBuilder() {
    return this.address.query === BUILDER;
  }

  linkInAddress() {
    return this.wantsBuilder ? null : super.linkInAddress();
  }

  play() {
    if (this.remarks.diverged) return;
    this.remarks = { ...this.remarks, converged: null };
    super.play();
  }

  toggle() {
    if (this.running) this.pause();
    else this.play();
  }

  /** @param {boolean} isOn */
  setStopWhenConverged(isOn) {
    this.stopWhenConverged = isOn;
    if (this.running) this.look({}); // drops the frames in stock
  }

  /** @param {Partial<Player["view"]>} view */
  look(view) {
    Object.assign(this.view, view);
    return this.send({ kind: "show" }, { key: "show" });
  }

  /** @param {Frame} frame */
  placeOf(frame) {
    return frame.step;
  }

  /** @param {import("./client.js").JobOptions} options */
  requestFields({ sharp = !this.running }) {
    return { view: { ...this.view, sharp } };
  }

  playFields() {
    return this.replayingTo
      ? { until: this.replayingTo, stop_when_converged: false }
      : { stop_when_converged: this.stopWhenConverged };
  }

  /** @param {string} title */
  describe(title) {
    return this.place.end ? `${title}, ${count(this.place.end)} steps` : title;
  }

  /** @param {Reply} reply */
  accept({ scene, points, state, still, replay_to = 0 }) {
    if (state && still) {
      [this.scene, this.state, this.frame] = [scene ?? this.scene, state, still];
      this.curve = [...state.curve];
      this.scene.points = points ?? this.scene.points;
      if (scene || points) this.emit(scene ? "scene" : "points");
      this.#paint(still);
      this.emit("state");
    }
    this.replayTo(replay_to);
  }

  /** @param {Reply} reply @param {number} from */
  acceptFrames({ more_curve = new Float64Array() }, from) {
    while ((this.curve.at(-3) ?? 0) > from) this.curve.length -= 3;
    this.state.marks = this.state.marks.filter(([step]) => step <= from);
    this.curve.push(...more_curve);
  }

  /** @param {Frame} frame */
  showFrame(frame) {
    this.state.end = frame.step;
    // Nobody asked to see a link's run race by.
    this.#paint(frame, !(this.replayingTo && REDUCED_MOTION.matches));
    if (frame.is_changed && !frame.is_last) this.send({ kind: "show" });
  }

  /** @param {Frame} frame */
  #paint(frame, isPainted = true) {
    frame.maps ??= this.frame.maps;
    this.frame = frame;
    this.remarks = frame.remarks ?? this.remarks;
    if (isPainted) this.emit("frame");
  }
}
