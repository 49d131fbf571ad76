// The page's side of a run: sends commands in order, plays frames, and tells the panels.

import { Address } from "./address.js";
import { Announcer } from "./announcer.js";
import { Keepsake, keptSeat } from "./keepsake.js";
import { persist, Refusal, sleep } from "./patience.js";
import { Reel } from "./reel.js";
import { base64 } from "./wire.js";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
// Commands that a server may have obeyed already, though its reply was lost.
const NOT_TWICE = ["step", "undo", "redo", "new-weights", "configure", "draw"];
const UNANSWERED = "The connection broke, so your last action may not have been carried out.";

/** @typedef {"scene" | "points" | "tool" | "state" | "frame" | "mode" | "theme" | "work"} Topic */
/**
 * @typedef {object} Job
 * @property {() => Command} command Built when its turn comes, from the scene as it is then.
 * @property {(reply: Reply) => void} done
 * @property {string} [key] A later job with the same key replaces one that is still waiting.
 * @property {number} [step]
 * @property {boolean} [sharp] Ask for a sharp picture even while training.
 * @property {boolean} [isCarriedOver] From before the connection was mended.
 */

/** @extends {Announcer<Topic>} */
export class Player extends Announcer {
  // The first reply fills these four, before any panel is made.
  catalog = /** @type {Catalog} */ ({});
  scene = /** @type {Scene} */ ({});
  state = /** @type {RunState} */ ({});
  frame = /** @type {Frame} */ ({});
  /** @type {Remarks} */
  remarks = { converged: null, failing: null, diverged: false };
  /** @type {number[]} */
  curve = [];
  /** @type {{ unit: Pair | null, probe: Pair | null }} */
  view = { unit: null, probe: null };
  /** For the answer to a command. */
  isWaiting = false;
  running = false;
  speed = 60;
  stopWhenConverged = true;
  /** The step that training is hurrying to, for a link or after a lost run; else 0. */
  replayingTo = 0;
  address = new Address();

  #reel = new Reel();
  #keepsake = new Keepsake();
  /** @type {{ session?: string, cut: boolean, step: number } | null} */
  #kept = keptSeat(() => ({ session: this.#session, cut: this.#ahead, step: this.frame.step }));
  /** @type {Job[]} */
  #jobs = [];
  #session = this.#kept?.session;
  /** The server may hold steps that were never shown. */
  #ahead = this.#kept?.cut ?? false;
  /** Counts interruptions, so that frames ordered before one are known to be stale. */
  #take = 0;
  #busy = false;
  #copy = { timer: 0, due: false, hasEveryChange: false };
  #animation = 0;

  /** @param {import("./transport.js").Transport} transport */
  constructor(transport) {
    super();
    this.transport = transport;
  }

  /** Controls must not be set from a reply while a newer value is still on its way. */
  get isSettled() {
    return this.#jobs.length === 0;
  }

  play() {
    if (this.running || this.remarks.diverged) return;
    this.running = true;
    this.#reel.start();
    this.remarks = { ...this.remarks, converged: null };
    this.emit("mode");
    this.#animation = requestAnimationFrame(this.#tick);
    this.#work();
  }

  pause() {
    if (!this.running) return;
    [this.running, this.replayingTo, this.#reel.speed] = [false, 0, this.speed];
    cancelAnimationFrame(this.#animation);
    this.emit("mode");
    this.send({ kind: "show" });
  }

  toggle() {
    if (this.running) this.pause();
    else this.play();
  }

  /** @param {number} speed @param {boolean} stopWhenConverged */
  setPace(speed, stopWhenConverged = this.stopWhenConverged) {
    this.speed = this.#reel.speed = speed;
    this.stopWhenConverged = stopWhenConverged;
    if (this.running) this.send({ kind: "show" }, { key: "show" });
  }

  /** @param {Partial<Player["view"]>} view */
  look(view) {
    Object.assign(this.view, view);
    return this.send({ kind: "show" }, { key: "show" });
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.send({ kind: "show" }, { key: "seek", step });
  }

  /** Acts on the step that is shown, and goes on training after if it was.
   * @param {Command | (() => Command)} command @param {Omit<Job, "command" | "done">} options
   * @returns {Promise<Reply>} */
  send(command, options = {}) {
    this.#reel.clear();
    this.#take += 1;
    if (options.key && this.#jobs.at(-1)?.key === options.key) this.#jobs.pop()?.done({});
    return new Promise((done) => {
      const build = typeof command === "function" ? command : () => command;
      this.#jobs.push({ command: build, done, ...options });
      this.#setWaiting(true);
      this.#work();
    });
  }

  /** Opens the link that the address now holds, if it is a new one. */
  async followAddress() {
    const opening = await this.#opening();
    if (!opening) return this.address.write(this.state.address);
    this.pause();
    this.send(opening);
  }

  async #opening() {
    const query = this.address.unread;
    if (!query) return null;
    this.address.write(query);
    return { kind: "open", what: "link", content: await base64(new Blob([query])) };
  }

  /** Finds this tab's run on the server, or else brings it back from the tab's own records. */
  connect() {
    return persist(this, async () => {
      const step = this.frame.step ?? this.#kept?.step;
      let reply = await this.#ask({ kind: "hello" }, { step });
      if (!reply.catalog) throw new Refusal(reply.error);
      this.catalog = reply.catalog;
      if (reply.is_new) reply = (await this.#recover(step)) ?? reply;
      const opening = await this.#opening();
      this.#accept(opening ? await this.#ask(opening, { scene: null }) : reply);
    });
  }

  /** The copy holds exact weights but may be some seconds old; the address knows what came after.
   * @param {number | undefined} shown */
  async #recover(shown) {
    const { written } = this.address;
    const step = shown ?? Number(new URLSearchParams(written ?? "").get("step"));
    const options = { kind: "open", lost_at: step };
    const content = this.#keepsake.copy;
    const copied = content ? await this.#ask({ ...options, content }, { scene: null }) : null;
    if (written === null) return copied;
    const link = { ...options, what: "link", content: await base64(new Blob([written])) };
    const caughtUp = await this.#ask(link, { scene: null });
    const isPastIt = (caughtUp.still?.step ?? 0) > step;
    if (!copied || !(caughtUp.error || isPastIt)) return caughtUp;
    const rewound = await this.#ask({ kind: "show" }, { step, scene: null });
    const at = rewound.still?.step ?? 0;
    if (!copied.error && this.#copy.hasEveryChange) return { ...rewound, replay_to: step };
    const where = `The server lost this run; it is back as it stood at step ${at}.`;
    return { ...rewound, error: copied.error ?? (at < step ? where : "") };
  }

  /** A hidden tab gets no animation frames, so it stops taking frames and ordering more.
   * @param {number} now */
  #tick = (now) => {
    this.#animation = requestAnimationFrame(this.#tick);
    const frame = this.#reel.take(now);
    if (!frame) return;
    this.state.end = frame.step;
    // Nobody asked to see a link's run race by.
    this.#showFrame(frame, !(this.replayingTo && REDUCED_MOTION.matches));
    if (frame.is_last) this.pause();
    else if (frame.is_changed) this.send({ kind: "show" });
    else this.#work();
  };

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (let task = this.#nextTask(); task; task = this.#nextTask()) {
      try {
        await task();
      } catch {
        await this.#reconnect();
      }
    }
    this.#busy = false;
  }

  async #reconnect() {
    this.#reel.clear();
    await this.connect();
    for (const job of this.#jobs) job.isCarriedOver = true;
  }

  #nextTask() {
    // Such a job was meant for the step that a lost run is now being brought back to.
    const mustWait = this.#jobs[0]?.isCarriedOver && this.running && this.replayingTo;
    const job = mustWait ? null : this.#jobs.shift();
    if (job) return () => this.#do(job);
    const order = this.running && this.#reel.order(this.catalog.limits.frames, this.transport);
    // While the reel is full, or if it never is because the server is slow.
    if (this.#copy.due && !(order && this.#reel.frames.length > 0)) return () => this.#keepCopy();
    return order ? () => this.#fetchFrames(order) : null;
  }

  /** @param {Job} job */
  async #do(job) {
    const [command, session] = [job.command(), this.#session];
    /** @type {Reply} */
    let reply;
    try {
      reply = await this.#ask(command, { step: job.step ?? this.frame.step, sharp: job.sharp });
      if (!["show", "export", "share"].includes(command.kind)) this.#copyLater(true);
      this.#accept(reply);
    } catch {
      await this.#reconnect();
      const isSafe = this.#session !== session || !NOT_TWICE.includes(command.kind);
      if (isSafe && !job.isCarriedOver && !this.notice) {
        this.#jobs.unshift({ ...job, isCarriedOver: true });
        return;
      }
      reply = { error: this.notice || UNANSWERED };
      this.say(reply.error ?? "");
    }
    this.#setWaiting(!this.isSettled);
    job.done(reply);
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    this.isWaiting = isWaiting;
    this.emit("work");
  }

  /** The step at which the server stands if it has not been interrupted. */
  get #head() {
    return (this.#reel.frames.at(-1) ?? this.frame).step;
  }

  /** @param {import("./reel.js").Order} order */
  async #fetchFrames(order) {
    const [take, started, from] = [this.#take, performance.now(), this.#head];
    const end = this.replayingTo
      ? { until: this.replayingTo, stop_when_converged: false }
      : { stop_when_converged: this.stopWhenConverged };
    const command = { kind: "play", ...order, ...end };
    this.#ahead = true;
    const reply = await this.#ask(command, { step: from, cut: false });
    if (take !== this.#take) return;
    if (!reply.frames) {
      this.pause();
      this.send({ kind: "show" }).then(() => this.say(reply.error ?? ""));
      return;
    }
    // Training on from a rewound step replaces what came after it.
    while ((this.curve.at(-3) ?? 0) > from) this.curve.length -= 3;
    this.state.marks = this.state.marks.filter(([step]) => step <= from);
    this.curve.push(...(reply.more_curve ?? []));
    this.#reel.add(reply.frames, order, performance.now() - started);
    this.#copyLater();
  }

  /** Steps can be trained again, but a change that no address holds would be lost. */
  #copyLater(isChanged = false) {
    this.#copy.hasEveryChange &&= !isChanged;
    if (this.#copy.timer && this.running && !isChanged) return;
    clearTimeout(this.#copy.timer);
    this.#copy.timer = setTimeout(
      () => {
        Object.assign(this.#copy, { timer: 0, due: true });
        this.#work();
      },
      this.#keepsake.interval(this.running && !isChanged),
    );
  }

  async #keepCopy() {
    this.#copy.due = false;
    const command = { kind: "export", what: "model" };
    const { file } = await this.#ask(command, { step: this.#head, cut: false });
    if (!file) return;
    await this.#keepsake.keep(file);
    this.#copy.hasEveryChange = true;
  }

  /** @param {Command} command
   * @param {{ step?: number, cut?: boolean, sharp?: boolean, scene?: number | null }} options */
  async #ask(command, options = {}) {
    const { step, cut = this.#ahead, sharp = !this.running, scene = this.scene.number } = options;
    const view = { ...this.view, sharp };
    for (;;) {
      const session = this.#session;
      const reply = await this.transport.ask({ session, scene, step, cut, view, command });
      if (reply.lost) throw new Error("The server no longer has this session.");
      this.#session = reply.session ?? session;
      if (reply.again === undefined) {
        if (cut) this.#ahead = false;
        return reply;
      }
      // The server is replaying a long run; a newer seek makes the rest of that pointless.
      if (!cut && command.kind === "show" && this.#jobs[0]?.key === "seek") return {};
      const isStale = this.#jobs.some((job) => !job.isCarriedOver);
      if (command.kind === "play" && isStale) return {};
      await sleep(1000 * reply.again);
    }
  }

  /** @param {Reply} reply */
  #accept({ scene, points, state, still, error, replay_to = 0 }) {
    if (state && still) {
      if (state.end !== this.state.end || this.#copy.timer) this.#copyLater();
      [this.scene, this.state, this.frame] = [scene ?? this.scene, state, still];
      this.curve = [...state.curve];
      this.scene.points = points ?? this.scene.points;
      if (scene || points) this.emit(scene ? "scene" : "points");
      if (!this.address.unread) this.address.write(state.address);
      this.#showFrame(still);
      this.emit("state");
    }
    this.say(error ?? "");
    if (replay_to > this.frame.step) {
      [this.replayingTo, this.#reel.speed] = [replay_to, Number.POSITIVE_INFINITY];
      this.play();
    }
  }

  /** @param {Frame} frame */
  #showFrame(frame, isPainted = true) {
    frame.maps ??= this.frame.maps;
    this.frame = frame;
    this.remarks = frame.remarks ?? this.remarks;
    if (isPainted) this.emit("frame");
  }
}
