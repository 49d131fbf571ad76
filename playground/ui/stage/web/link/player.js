// The page's side of a run: sends commands in order, plays frames, and tells the panels.

import { Keepsake } from "./keepsake.js";
import { Reel } from "./reel.js";

/** @typedef {"scene" | "state" | "frame" | "mode" | "notice" | "theme" | "work"} Topic */
/**
 * @typedef {object} Job
 * @property {() => Command} command Built when its turn comes, from the scene as it is then.
 * @property {(reply: Reply) => void} done
 * @property {string} [key] A later job with the same key replaces one that is still waiting.
 * @property {number} [step]
 * @property {boolean} [sharp] Ask for a sharp picture even while training.
 */

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Player {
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
  /** A refusal or a warning, until the next command succeeds. */
  notice = "";
  /** For the answer to a command. */
  isWaiting = false;
  running = false;
  stopWhenConverged = true;

  #reel = new Reel();
  #keepsake = new Keepsake(() => ({ ...this.#seat(), step: this.frame.step }));
  #events = new EventTarget();
  /** @type {Job[]} */
  #jobs = [];
  #session = this.#keepsake.seat?.session;
  /** The server may hold steps that were never shown. */
  #ahead = this.#keepsake.seat?.cut ?? false;
  /** Counts interruptions, so that frames ordered before one are known to be stale. */
  #take = 0;
  #busy = false;
  #copy = { timer: 0, due: false };
  #animation = 0;

  /** @param {import("./transport.js").Transport} transport */
  constructor(transport) {
    this.transport = transport;
  }

  /** Calls the listener now, and after each change. @param {Topic[]} topics @param {() => void} listener */
  on(topics, listener) {
    for (const topic of topics) this.#events.addEventListener(topic, listener);
    listener();
  }

  /** @param {Topic} topic */
  emit(topic) {
    this.#events.dispatchEvent(new Event(topic));
  }

  /** @param {string} notice */
  say(notice) {
    this.notice = notice;
    this.emit("notice");
  }

  /** Controls must not be set from a reply while a newer value is still on its way. */
  get isSettled() {
    return this.#jobs.length === 0;
  }

  get speed() {
    return this.#reel.speed;
  }

  play() {
    if (this.running || this.remarks.diverged) return;
    this.running = true;
    this.remarks = { ...this.remarks, converged: null };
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

  toggle() {
    if (this.running) this.pause();
    else this.play();
  }

  /** @param {number} speed @param {boolean} stopWhenConverged */
  setPace(speed, stopWhenConverged = this.stopWhenConverged) {
    this.#reel.speed = speed;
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

  /** Finds this tab's run on the server, or else brings it back from the tab's own copy. */
  async connect() {
    for (;;) {
      try {
        const step = this.frame.step ?? this.#keepsake.seat?.step;
        let reply = await this.#ask({ kind: "hello" }, { step });
        if (!reply.catalog) throw new Error(reply.error);
        this.catalog = reply.catalog;
        const content = this.#keepsake.copy;
        if (reply.is_new && content) {
          const opened = await this.#ask({ kind: "open", content, recovering: true });
          const rewound = await this.#ask({ kind: "show" }, { step, scene: null });
          reply = { ...rewound, error: opened.error };
        }
        const wentBack = step > (reply.still?.step ?? 0);
        const where = `The server lost this run; it is back as it stood at step ${reply.still?.step}.`;
        this.#accept({ ...reply, error: reply.error ?? (wentBack ? where : "") });
        return;
      } catch {
        this.say("The connection to the server is lost. Trying again…");
        await sleep(1000);
      }
    }
  }

  #seat() {
    return { session: this.#session, cut: this.#ahead };
  }

  /** A hidden tab gets no animation frames, so it stops taking frames and ordering more.
   * @param {number} now */
  #tick = (now) => {
    this.#animation = requestAnimationFrame(this.#tick);
    const frame = this.#reel.take(now);
    if (!frame) return;
    this.state.end = frame.step;
    this.#showFrame(frame);
    if (frame.is_last) this.pause();
    else this.#work();
  };

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (let task = this.#nextTask(); task; task = this.#nextTask()) {
      try {
        await task();
      } catch {
        this.#reel.clear();
        await this.connect();
      }
    }
    this.#busy = false;
  }

  #nextTask() {
    const job = this.#jobs.shift();
    if (job) return () => this.#do(job);
    const order = this.running && this.#reel.order(this.catalog.limits.frames);
    // While the reel is full, or if it never is because the server is slow.
    if (this.#copy.due && !(order && this.#reel.frames.length > 0)) return () => this.#keepCopy();
    return order ? () => this.#fetchFrames(order) : null;
  }

  /** @param {Job} job */
  async #do(job) {
    /** @type {Reply} */
    let reply = {};
    try {
      const command = job.command();
      reply = await this.#ask(command, { step: job.step ?? this.frame.step, sharp: job.sharp });
      if (command.kind !== "show") this.#copyLater();
      this.#accept(reply);
    } finally {
      this.#setWaiting(!this.isSettled);
      job.done(reply);
    }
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

  /** @param {{ frames: number, steps_per_frame: number | null }} order */
  async #fetchFrames(order) {
    const [take, started, from] = [this.#take, performance.now(), this.#head];
    const command = { kind: "play", ...order, stop_when_converged: this.stopWhenConverged };
    this.#ahead = true;
    const reply = await this.#ask(command, { step: from, cut: false });
    if (take !== this.#take) return;
    if (!reply.frames) {
      this.pause();
      this.say(reply.error ?? "");
      return;
    }
    // Training on from a rewound step replaces what came after it.
    while ((this.curve.at(-3) ?? 0) > from) this.curve.length -= 3;
    this.state.marks = this.state.marks.filter(([step]) => step <= from);
    this.curve.push(...(reply.more_curve ?? []));
    this.#reel.add(reply.frames, order.frames, performance.now() - started);
    this.#copyLater();
  }

  #copyLater() {
    if (this.#copy.timer && this.running) return;
    clearTimeout(this.#copy.timer);
    this.#copy.timer = setTimeout(() => {
      this.#copy = { timer: 0, due: true };
      this.#work();
    }, this.#keepsake.interval(this.running));
  }

  async #keepCopy() {
    this.#copy.due = false;
    const command = { kind: "export", what: "model" };
    const { file } = await this.#ask(command, { step: this.#head, cut: false });
    if (file) this.#keepsake.keep(file);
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
      await sleep(1000 * reply.again);
    }
  }

  /** @param {Reply} reply */
  #accept({ scene, state, still, error }) {
    if (state && still) {
      if (state.end !== this.state.end || this.#copy.timer) this.#copyLater();
      [this.scene, this.state, this.frame] = [scene ?? this.scene, state, still];
      this.curve = [...state.curve];
      if (scene) this.emit("scene");
      this.#showFrame(still);
      this.emit("state");
    }
    this.say(error ?? "");
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    this.frame = frame;
    this.remarks = frame.remarks ?? this.remarks;
    this.emit("frame");
  }
}
