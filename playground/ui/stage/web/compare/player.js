// The page's side of a comparison: sends commands in order, plays frames, and tells the panels.

import { Announcer } from "../link/announcer.js";
import { persist, Refusal, sleep } from "../link/patience.js";
import { Reel } from "../link/reel.js";
import { Line, loading } from "./line.js";

export const FINISH = 1e9; // past the end of any timeline
const POLL = 300;

/** @typedef {"scene" | "frame" | "mode" | "seeds" | "theme" | "work"} Topic */
/** @typedef {{ command: () => Command, at?: number, done: (reply: CompareReply) => void }} Job */

/** @extends {Announcer<Topic>} */
export class ComparePlayer extends Announcer {
  // The first reply fills these three, before any panel is made.
  catalog = /** @type {Catalog} */ ({});
  scene = /** @type {CompareScene} */ ({});
  frame = /** @type {CompareFrame} */ ({});
  /** @type {number[][]} */
  curves = [];
  /** For each lane, the furthest step that was shown. @type {number[]} */
  furthest = [];
  /** @type {SeedResults | null} */
  seeds = null;
  running = false;
  isRepeating = false;
  isWaiting = false;

  /** @type {Reel<CompareFrame>} */
  reel = new Reel();
  /** @type {Job[]} */
  #jobs = [];
  /** The last file that was opened, whose table may be too large for the address.
   * @type {Command | undefined} */
  #file;
  #busy = false;
  #animation = 0;

  /** @param {import("../link/transport.js").Transport} transport */
  constructor(transport) {
    super();
    this.reel.keepsSpeed = true;
    this.line = new Line(transport, () => ({ at: this.frame.at, address: this.scene.address }));
  }

  play() {
    if (this.running) return;
    this.running = true;
    this.reel.start();
    this.emit("mode");
    this.#animation = requestAnimationFrame(this.#tick);
    this.#work();
  }

  pause() {
    if (!this.running) return;
    this.running = false;
    cancelAnimationFrame(this.#animation);
    this.emit("mode");
    this.send({ kind: "show" });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.reel.speed = speed;
    if (this.running) this.send({ kind: "show" }); // drops the frames at the old speed
  }

  /** @param {number} at */
  seek(at) {
    this.pause();
    return this.send({ kind: "show" }, at);
  }

  /** @param {(options: CompareOptions) => Partial<CompareOptions>} patch @param {number} [at] */
  change(patch, at) {
    return this.send(() => ({ kind: "change", patch: patch(this.scene.options) }), at);
  }

  /** @param {"link" | "model"} what @param {BlobPart} content */
  async load(what, content) {
    this.pause();
    const command = await loading(what, content);
    const { error } = await this.send(command);
    if (what === "model" && !error) this.#file = command;
  }

  /** Acts on the moment that is shown, unless another is given.
   * @param {Command | (() => Command)} command @param {number} [at]
   * @returns {Promise<CompareReply>} */
  send(command, at) {
    const build = typeof command === "function" ? command : () => command;
    if (build().kind !== "seeds") {
      this.reel.clear();
      this.#setWaiting(true);
    }
    return new Promise((done) => {
      this.#jobs.push({ command: build, at, done });
      this.#work();
    });
  }

  /** Trains to the end, then asks after the repeats until they are done or stopped. */
  async repeat() {
    this.#setRepeating(true);
    await this.seek(FINISH);
    while (this.isRepeating) {
      const { seeds, error } = await this.send({ kind: "seeds" });
      if (error || seeds?.verdict) this.#setRepeating(false);
      else await sleep(POLL);
    }
  }

  stopRepeating() {
    if (!this.isRepeating) return;
    this.#setRepeating(false);
    this.send({ kind: "seeds", stop: true });
  }

  /** A comparison follows from its address, so a server that has lost it can make it again.
   * @param {string} address */
  connect(address) {
    return persist(this, async () => {
      let reply = await this.line.ask({ kind: "hello" }, 0);
      if (!reply.catalog) throw new Refusal(reply.error);
      this.catalog = reply.catalog;
      if (this.#file && !address.startsWith("v=")) {
        await this.line.ask(this.#file, 0);
        await this.line.ask({ kind: "change", patch: this.scene.options }, 0);
        reply = await this.line.ask({ kind: "hello" }, 0);
      } else if (address && address !== reply.scene?.address) {
        reply = { ...reply, ...(await this.line.ask(await loading("link", address), 0)) };
      }
      const { kept } = this.line;
      const isReload = !reply.is_new && kept?.address === reply.scene?.address;
      const at = this.frame.at ?? (isReload ? kept?.at : 0);
      if (at) reply = { ...reply, ...(await this.line.ask({ kind: "show" }, at)) };
      this.say("");
      this.#accept(reply);
    });
  }

  /** @param {number} now */
  #tick = (now) => {
    this.#animation = requestAnimationFrame(this.#tick);
    const frame = this.reel.take(now);
    if (!frame) return;
    this.#show(frame);
    if (frame.is_last) this.pause();
    else this.#work();
  };

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (;;) {
      const job = this.#jobs.shift();
      const order =
        this.running && this.reel.order(this.catalog.limits.frames, this.line.transport);
      try {
        if (job) await this.#do(job);
        else if (order) await this.#fetchFrames(order);
        else break;
      } catch {
        this.reel.clear();
        await this.connect(this.scene.address);
        if (job) this.#jobs.unshift(job);
      }
    }
    this.#busy = false;
  }

  /** @param {Job} job */
  async #do(job) {
    const command = job.command();
    // A later job makes the rest of a long seek pointless.
    const isWanted = () => command.kind !== "show" || !this.#jobs.length;
    const isOvertaken = !isWanted() && this.#jobs.at(-1)?.at !== undefined;
    const reply = isOvertaken
      ? {}
      : await this.line.ask(command, job.at ?? this.frame.at, isWanted);
    this.#accept(reply, command.kind);
    this.#setWaiting(this.#jobs.length > 0);
    job.done(reply);
  }

  /** @param {import("../link/reel.js").Order} order */
  async #fetchFrames(order) {
    const [started, { at }] = [performance.now(), this.reel.frames.at(-1) ?? this.frame];
    const reply = await this.line.ask({ kind: "play", ...order }, at, () => !this.isWaiting);
    if (this.isWaiting) return; // interrupted, so these frames are stale
    if (!reply.frames) {
      this.pause();
      this.say(reply.error ?? "");
      return;
    }
    for (const [lane, rows] of reply.curves?.entries() ?? []) this.curves[lane].push(...rows);
    this.reel.add(reply.frames, order, performance.now() - started);
  }

  /** @param {CompareReply} reply */
  #accept({ scene, still, curves, seeds, error }, kind = "") {
    if (still && curves) {
      this.scene = scene ?? this.scene;
      this.curves = curves.map((rows) => [...rows]);
      if (scene && (kind !== "change" || !still.at)) this.furthest = [];
      this.frame = still;
      if (scene && !seeds && kind) this.stopRepeating();
    }
    if (seeds !== undefined) this.seeds = seeds;
    if (scene || (still && error)) this.emit("scene"); // after a refusal, controls go back
    if (still) this.#show(still);
    if (seeds !== undefined) this.emit("seeds");
    if (error || (still && kind !== "show")) this.say(error ?? "");
  }

  /** @param {CompareFrame} frame */
  #show(frame) {
    this.frame = frame;
    this.furthest = frame.lanes.map(({ step }, lane) => Math.max(step, this.furthest[lane] ?? 0));
    this.emit("frame");
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    this.emit("work");
  }

  /** @param {boolean} isRepeating */
  #setRepeating(isRepeating) {
    this.isRepeating = isRepeating;
    this.emit("seeds");
  }
}
