// The playground's side of a run: what the panels read, kept up to date from the replies.

import { count } from "../format.js";
import { VIEWS } from "../views/chooser.js";
import { REDUCED_MOTION } from "../views/picture.js";
import { Client } from "./client.js";

const BUILDER = "build=exercise";
const ASK_AGAIN_MS = 250;
export const PANELS = ["data", "training", "network", "result"];

/** @typedef {"scene" | "points" | "tool" | "state" | "frame" | "theme" | "view"} Topic */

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
  /** What the server is asked to put in each frame. */
  view = {
    ...viewInLink(""),
    .../** @type {Record<"unit" | "probe", Pair | null>} */ ({ unit: null, probe: null }),
    strokes: /** @type {Pair[][]} */ ([]),
  };
  /** The unit whose output the large plane shows. Layer -1 holds the inputs. @type {Pair | null} */
  overData = null;
  stopWhenConverged = true;
  #asking = 0;

  /** @param {URL} appRoot */
  constructor(appRoot) {
    super(appRoot, "stage", "");
    Object.assign(this.view, viewInLink(this.address.query));
  }

  /** Does the address ask for the exercise builder? */
  get wantsBuilder() {
    return this.address.query.split("&").includes(BUILDER);
  }

  linkInAddress() {
    return this.address.query === BUILDER ? null : super.linkInAddress();
  }

  followAddress() {
    if (this.linkInAddress()) Object.assign(this.view, viewInLink(this.address.query));
    this.emit("view");
    super.followAddress();
  }

  /** Does an exercise lock or hide this control? @param {string} control */
  isFixed(control) {
    const { locked = [], hidden = [] } = this.state.exercise ?? {};
    return locked.includes(control) || hidden.includes(control);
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
    this.emit("view");
    return this.send({ kind: "show" }, { key: "show" });
  }

  /** A pointer passes over many units, so this never interrupts training. @param {Pair | null} unit */
  showOverData(unit) {
    if (String(unit) === String(this.overData)) return;
    this.overData = unit;
    this.emit("tool");
    if (unit && unit[0] >= 0) this.#refresh();
  }

  /** While it trains, the next frames bring whatever is new. */
  #refresh() {
    if (this.running || !this.address.isOpen) return;
    this.send({ kind: "show" }, { key: "refresh", isAside: true });
  }

  /** @param {Frame} frame */
  placeOf(frame) {
    return frame.step;
  }

  /** @param {import("./client.js").JobOptions} options */
  requestFields({ sharp = !this.running }) {
    const over_data = this.overData && this.overData[0] >= 0 ? this.overData : null;
    return { view: { ...this.view, over_data, sharp, tries_remedies: true } };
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
      clearTimeout(this.#asking);
      if (this.remarks.is_trying || still.surface?.is_final === false) {
        this.#asking = setTimeout(() => this.#refresh(), ASK_AGAIN_MS);
      }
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
    if (frame.view === this.frame.view) frame.maps ??= this.frame.maps; // left out in a crowd
    this.frame = frame;
    this.remarks = frame.remarks ?? this.remarks;
    if (isPainted) this.emit("frame");
  }
}

/** The server refuses a link with a bad value, and says why. @param {string} query */
function viewInLink(query) {
  const fields = new URLSearchParams(query);
  const whole = (/** @type {string} */ name) =>
    /^\d{1,9}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null;
  return {
    view: Object.keys(VIEWS).find((name) => name === fields.get("view")) ?? "weights",
    layer: whole("layer"),
    point: whole("point") ?? 0,
    across: whole("across") || null,
    up: whole("up") || null,
    panels: PANELS.filter((name) => fields.get("panels")?.split(",").includes(name)),
  };
}
