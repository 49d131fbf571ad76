// Compare's side of a comparison: what the panels read, kept up to date from the replies.

import { Client } from "../client/client.js";
import { sleep } from "../client/transport.js";

export const FINISH = 1e9; // past the end of any timeline
const POLL_MS = 300;

/** @extends {Client<"scene" | "frame" | "seeds" | "theme", CompareFrame, CompareReply>} */
export class ComparePlayer extends Client {
  // The first reply fills these two, before any panel is made.
  scene = /** @type {CompareScene} */ ({});
  frame = /** @type {CompareFrame} */ ({});
  /** @type {number[][]} */
  curves = [];
  /** For each lane, the furthest step that was shown. @type {number[]} */
  furthest = [];
  /** @type {SeedResults | null} */
  seeds = null;
  isRepeating = false;

  /** @param {URL} appRoot */
  constructor(appRoot) {
    super(appRoot, "compare", "compare");
    this.frameQueue.keepsSpeed = true;
  }

  /** @param {(options: CompareOptions) => Partial<CompareOptions>} patch
   * @param {number} [thenAt] The place to show, if the timeline gets another unit. */
  change(patch, thenAt) {
    return this.send(() => ({
      kind: "options",
      patch: patch(this.scene.options),
      then_at: thenAt,
    }));
  }

  /** Trains to the end, then asks after the repeats until they are done or stopped. */
  async repeat() {
    this.#setRepeating(true);
    await this.seek(FINISH);
    while (this.isRepeating) {
      const { seeds, error } = await this.send({ kind: "seeds" }, { isAside: true });
      if (error || seeds?.verdict) this.#setRepeating(false);
      else await sleep(POLL_MS);
    }
  }

  stopRepeating() {
    if (!this.isRepeating) return;
    this.#setRepeating(false);
    this.send({ kind: "seeds", stop: true }, { isAside: true });
  }

  /** @param {CompareFrame} frame */
  placeOf(frame) {
    return frame.at;
  }

  /** @param {CompareReply} reply @param {string} kind */
  accept({ scene, still, curves, seeds, error }, kind) {
    if (still && curves) {
      this.scene = scene ?? this.scene;
      this.curves = curves.map((rows) => [...rows]);
      if (scene && (kind !== "options" || !still.at)) this.furthest = [];
      this.frame = still;
      if (scene && !seeds && kind !== "restore") this.stopRepeating();
    }
    if (seeds !== undefined) this.seeds = seeds;
    if (scene || (still && error)) this.emit("scene"); // after a refusal, controls go back
    if (still) this.showFrame(still);
    if (seeds !== undefined) this.emit("seeds");
  }

  /** @param {CompareReply} reply */
  acceptFrames({ curves = [] }) {
    for (const [lane, rows] of curves.entries()) this.curves[lane].push(...rows);
  }

  /** @param {CompareFrame} frame */
  showFrame(frame) {
    this.frame = frame;
    this.furthest = frame.lanes.map(({ step }, lane) => Math.max(step, this.furthest[lane] ?? 0));
    this.emit("frame");
  }

  /** @param {boolean} isRepeating */
  #setRepeating(isRepeating) {
    this.isRepeating = isRepeating;
    this.emit("seeds");
  }
}
