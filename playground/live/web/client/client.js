// What the playground and Compare share: the queue of commands, the frames, and the saved work.
//
// A command stays in the queue until its reply has changed the document. After a broken connection
// the server is put back to the document, so a command can always be sent again.

import { Address } from "../tab/address.js";
import { thisTab } from "../tab/tab.js";
import { Announcer } from "./announcer.js";
import { LiveDocument } from "./document.js";
import { FrameQueue } from "./frame-queue.js";
import { ConnectionError, sleep, Transport } from "./transport.js";

const LOST = "The connection to the server is lost. Trying again…";
const NOT_DONE = "That broke the connection to the server three times, so it was left out.";
const UNREADABLE =
  "This tab's saved work cannot be opened here. It stays in the browser, as a closed tab's work.";
const NO_SUCH_PART =
  "That address leads to work on a worksheet in another browser. Open your teacher's link instead.";
const PART = /^work=[\w-]+&part=\d+$/;
const MOST_TRIES = 3;
const PLACE_SAVED_EVERY_MS = 250;
// Commands that change no work, so that a reload need not repeat them.
const NOT_KEPT = ["show", "export", "share", "seeds", "save", "table", "columns", "forget-table"];

/**
 * @typedef {object} JobOptions
 * @property {string} [key] A later job with the same key replaces one that is still waiting.
 * @property {string} [gesture] One Undo takes back all the commands of a gesture.
 * @property {number} [at] The place on the timeline to act at, if not the one that is shown.
 * @property {boolean} [sharp] Ask for a sharp picture even while training.
 * @property {boolean} [keepsNotice] Its success does not clear the notice.
 * @property {boolean} [isAside] It does not interrupt training, and nobody waits for it.
 */
/** @typedef {JobOptions & { command(): Command, done(reply: any): void, tries: number }} Job */

/** @template {string} Topic @template {{ is_last?: boolean, span?: number }} F
 * @template {CommonReply<F>} R @extends {Announcer<Topic | "mode" | "work">} */
export class Client extends Announcer {
  catalog = /** @type {Catalog} */ ({});
  running = false;
  /** In steps a second. */
  speed = 60;
  /** The step that training is hurrying to, for a link; else 0. */
  replayingTo = 0;
  /** @type {FrameQueue<F>} */
  frameQueue = new FrameQueue();
  /** @type {UndoOffers} */
  undoOffers = { undo: null, redo: null, restores_run: false };
  /** The place that is shown, and the furthest that has been. */
  place = { at: 0, end: 0 };
  /** The worksheet's exercise that is shown, in place of the tab's own work.
   * @type {OpenPart | null} */
  part = null;
  /** From one part to another. */
  isMoving = true;

  #document = new LiveDocument();
  /** @type {Job[]} */
  #jobs = [];
  /** @type {Job | null} */
  #sent = null;
  /** @type {string | undefined} */
  #session;
  /** @type {number | undefined} */
  #scene;
  /** The query that sums up the work. */
  #query = "";
  /** Frames that were ordered before an interruption are stale. */
  #interruptions = 0;
  #busy = true;
  #animation = 0;
  #savedAt = 0;
  #weightsTimer = 0;

  /** @param {URL} appRoot @param {string} page @param {string} path */
  constructor(appRoot, page, path) {
    super();
    this.appRoot = appRoot;
    this.page = page;
    this.transport = new Transport(appRoot, page);
    this.address = new Address(appRoot, path);
    this.tab = thisTab(appRoot);
  }

  /** Controls must not be set from a reply while a newer value is still on its way. */
  get isSettled() {
    return this.#jobs.every((job) => job.isAside);
  }

  get isWaiting() {
    return !this.isSettled || this.isMoving;
  }

  get session() {
    return this.#session;
  }

  /** Brings back the tab's work, then opens the link in the address. Resolves with whether the tab
   * had work of its own. */
  async start() {
    const hasOwnWork = await this.#open();
    addEventListener("pagehide", () => this.#save());
    if (this.#isOtherPartWanted) this.followAddress();
    return hasOwnWork;
  }

  /** After a return to the page. */
  followAddress() {
    if (this.isMoving) return;
    if (this.#isOtherPartWanted) return void this.#move();
    const link = !this.part && this.linkInAddress();
    if (!link) return this.#writeAddress();
    this.pause();
    this.send(link);
  }

  /** @returns {Command | null} */
  linkInAddress() {
    if (!this.address.isOpen) return null;
    const { query, origin } = this.address.read();
    return query || origin ? { kind: "link", content: btoa(query), origin } : null;
  }

  play() {
    if (this.running) return;
    this.running = true;
    this.frameQueue.start();
    this.frameQueue.speed = this.replayingTo ? Number.POSITIVE_INFINITY : this.speed;
    this.emit("mode");
    this.#animation = requestAnimationFrame(this.#tick);
    this.#work();
  }

  pause() {
    if (!this.running) return;
    [this.running, this.replayingTo] = [false, 0];
    cancelAnimationFrame(this.#animation);
    this.emit("mode");
    this.send({ kind: "show" });
  }

  /** Trains up to this step as fast as the server can. @param {number} step */
  replayTo(step) {
    if (step <= this.place.at) return;
    this.replayingTo = step;
    this.#save();
    this.play();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = this.frameQueue.speed = speed;
    if (this.running) this.send({ kind: "show" }, { key: "show" }); // drops the frames in stock
  }

  /** @param {number} at */
  seek(at) {
    this.pause();
    return this.send({ kind: "show" }, { key: "seek", at });
  }

  /** @param {Command} command */
  pauseAndSend(command) {
    this.pause();
    return this.send(command);
  }

  /** Acts on the place that is shown, and goes on training after if it was. A function is called
   * when its turn comes, so that it sees what the commands before it did.
   * @param {Command | (() => Command)} command @param {JobOptions} options @returns {Promise<R>} */
  send(command, options = {}) {
    if (!options.isAside) {
      this.frameQueue.clear();
      this.#interruptions += 1;
    }
    const last = this.#jobs.at(-1);
    if (options.key && last?.key === options.key && last !== this.#sent) this.#jobs.pop()?.done({});
    return new Promise((done) => {
      const build = typeof command === "function" ? command : () => command;
      this.#jobs.push({ ...options, command: build, done, tries: 0 });
      if (this.#scene && !NOT_KEPT.includes(build().kind)) this.#save();
      this.emit("work");
      this.#work();
    });
  }

  // What each page fills in.

  /** @param {F} _frame */
  placeOf(_frame) {
    return 0;
  }

  /** More fields for each request. @param {JobOptions} _options */
  requestFields(_options) {
    return {};
  }

  /** More fields for an order of frames. */
  playFields() {
    return {};
  }

  /** @param {R} _reply @param {string} _kind Of the command. */
  accept(_reply, _kind) {}

  /** @param {R} _reply @param {number} _from The place at which its frames begin. */
  acceptFrames(_reply, _from) {}

  /** A frame of training is due. @param {F} _frame */
  showFrame(_frame) {}

  /** The query that names a worksheet's part, if the address has one. */
  get #partInAddress() {
    return this.page === "stage" && PART.test(this.address.query) ? this.address.query : undefined;
  }

  get #isOtherPartWanted() {
    return this.address.isOpen && this.#partInAddress !== this.part?.query;
  }

  /** Where the work is saved, and under which name. */
  get #home() {
    return this.part ?? { documents: this.tab, page: this.page };
  }

  async #open() {
    const query = this.#partInAddress;
    const link = query ? null : this.linkInAddress();
    const part = query
      ? await (await import("../teaching/attempt.js")).openPart(this, query)
      : null;
    const saved = await (part ? part.documents.load(part.page) : this.tab.load(this.page));
    const { summary, place, session, unsent = [], replayingTo = 0 } = saved?.record ?? {};
    [this.part, this.#document, this.#scene] = [part, new LiveDocument(), undefined];
    Object.assign(this.#document, { summary, parts: saved?.parts ?? new Map() });
    [this.place, this.#session] = [place ?? { at: 0, end: 0 }, session];
    if (query && !part) this.address.clear();
    const opening = part && !saved ? part.opening : link;
    const commands = [...unsent, ...(opening ? [{ command: opening }] : [])];
    const replies = commands.map(({ command, ...options }) =>
      this.send(command, { ...options, keepsNotice: true }),
    );
    await this.#connect();
    this.#busy = false;
    this.#work();
    await Promise.all(replies);
    if (query && !part) this.say(NO_SUCH_PART);
    this.isMoving = false;
    this.emit("work");
    if (!unsent.length && this.#document.summary?.origin === summary?.origin) {
      this.replayTo(replayingTo);
    }
    return Boolean(part || saved?.record.work);
  }

  /** Each part has a document of its own, with its own Undo. */
  async #move() {
    this.isMoving = true;
    this.pauseAndSend({ kind: "save" });
    for (; this.#busy; this.pause()) await sleep(10);
    this.#busy = true;
    await this.#open();
    if (this.#isOtherPartWanted) this.followAddress();
  }

  async #connect() {
    for (;;) {
      try {
        const refusal = await this.#takeSeat();
        if (!refusal) return;
        this.say(refusal);
        await sleep(3000);
      } catch {
        this.say(LOST);
        await sleep(1000);
      }
    }
  }

  /** Returns the reason, if the server has no place for this tab yet.
   * @returns {Promise<string | undefined>} */
  async #takeSeat() {
    const { session, catalog, error } = await this.#ask({ kind: "hello" }, {});
    if (!catalog) return error;
    [this.#session, this.#scene, this.catalog] = [session, undefined, catalog];
    const reply = await this.#ask(this.#document.restoreCommand, this.place);
    if (reply.is_temporary) return reply.error;
    if (reply.still) {
      this.say("");
      this.#accept(reply, "restore");
      return undefined;
    }
    [this.#document, this.#session] = [new LiveDocument(), undefined];
    this.place = { at: 0, end: 0 };
    this.#home.documents.startAfresh(this.#home.page);
    if (this.part) this.send(this.part.opening, { keepsNotice: true });
    await this.#connect();
    this.say(UNREADABLE);
    return undefined;
  }

  /** A hidden tab gets no animation frames, so it stops taking frames and ordering more.
   * @param {number} now */
  #tick = (now) => {
    this.#animation = requestAnimationFrame(this.#tick);
    const frame = this.frameQueue.take(now);
    if (!frame) return;
    this.place = { at: this.placeOf(frame), end: this.placeOf(frame) };
    this.showFrame(frame);
    if (now > this.#savedAt + PLACE_SAVED_EVERY_MS) this.#save();
    if (frame.is_last) this.pause();
    else this.#work();
  };

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    for (;;) {
      const job = this.#jobs[0];
      const order =
        this.running && this.frameQueue.nextRequest(this.catalog.limits.frames, this.transport);
      try {
        if (job) await this.#do(job);
        else if (order) await this.#fetchFrames(order);
        else break;
      } catch (error) {
        if (!(error instanceof ConnectionError)) reportError(error);
        this.frameQueue.clear();
        await this.#connect();
        if (job && job === this.#jobs[0] && ++job.tries === MOST_TRIES) {
          this.#finish(job, /** @type {R} */ ({ error: NOT_DONE }));
        }
      }
    }
    this.#busy = false;
  }

  /** Where the server stands, if it has not been interrupted. */
  get #head() {
    const last = this.frameQueue.frames.at(-1);
    return last ? { at: this.placeOf(last), end: this.placeOf(last) } : this.place;
  }

  /** @param {Job} job */
  async #do(job) {
    const command = job.command();
    [job.command, this.#sent] = [() => command, job];
    const place = { ...this.#head, ...(job.at === undefined ? {} : { at: job.at }) };
    // A newer seek makes the rest of a long replay pointless.
    const isWanted = () => command.kind !== "show" || this.#jobs[1]?.key !== "seek";
    const fields = { ...place, gesture: job.gesture, ...this.requestFields(job) };
    this.#finish(job, await this.#ask(command, fields, isWanted));
  }

  /** @param {Job} job @param {R} reply */
  #finish(job, reply) {
    const { kind } = job.command();
    this.#jobs.shift();
    if (reply.error || (reply.still && kind !== "show" && !job.keepsNotice)) {
      this.say(reply.error ?? "");
    }
    this.#accept(reply, kind);
    if (reply.still) this.#saveWeightsSoon();
    job.done(reply);
  }

  /** @param {import("./frame-queue.js").FrameRequest} order */
  async #fetchFrames(order) {
    const [interruptions, started, from] = [this.#interruptions, performance.now(), this.#head];
    const isWanted = () => interruptions === this.#interruptions;
    const command = { kind: "play", ...order, ...this.playFields() };
    const reply = await this.#ask(command, { ...from, ...this.requestFields({}) }, isWanted);
    // Training on from a rewound step has replaced what came after it.
    if (reply.frames) this.place = { ...this.place, end: Math.min(this.place.end, from.at) };
    if (reply.document) this.#accept(reply, "play");
    if (!isWanted()) return;
    if (!reply.frames) {
      this.pause();
      this.say(reply.error ?? "");
      return;
    }
    this.acceptFrames(reply, from.at);
    this.frameQueue.add(reply.frames, order, performance.now() - started);
    if (!this.#weightsTimer) this.#saveWeightsSoon();
  }

  /** The server works in short turns, so a long request is repeated until it is done or unwanted.
   * @param {Command} command @param {object} fields @returns {Promise<R>} */
  async #ask(command, fields, isWanted = () => true) {
    let parts = {};
    do {
      const request = { session: this.#session, scene: this.#scene, ...fields, parts, command };
      const reply = /** @type {R} */ (await this.transport.ask(request));
      if (reply.lost) throw new ConnectionError("The server no longer has this seat.");
      if (reply.need) parts = await this.#document.encoded(reply.need);
      else if (reply.again === undefined) return reply;
      else if (!reply.error) parts = {}; // they have arrived, unless the request was refused
      if (reply.again) await sleep(1000 * reply.again);
    } while (isWanted());
    return /** @type {R} */ ({});
  }

  /** @param {R} reply @param {string} kind */
  #accept(reply, kind) {
    const { document, scene, state, still } = reply;
    if (document) this.#document.apply(document);
    this.undoOffers = reply.undo_offers ?? this.undoOffers;
    if (still) this.place = { at: this.placeOf(still), end: state?.end ?? this.placeOf(still) };
    this.#scene = scene?.number ?? this.#scene;
    this.#query = state?.address ?? this.#query;
    this.#save();
    this.accept(reply, kind);
    this.emit("work");
    if (still) this.#writeAddress();
  }

  #writeAddress() {
    const origin = this.#document.summary?.origin;
    const isLinkWaiting = this.#jobs.some((job) => job.command().kind === "link");
    if (!origin || isLinkWaiting || this.part || this.#partInAddress) return;
    this.address.write(this.#query, origin);
  }

  #save() {
    const { summary, parts } = this.#document;
    if (!summary) return;
    const unsent = this.#jobs
      .map(({ command, gesture }) => ({ command: command(), gesture }))
      .filter(({ command }) => !NOT_KEPT.includes(command.kind));
    const { place, replayingTo } = this;
    const work = summary.is_edited || place.end > 0 ? this.describe(summary.title) : null;
    this.#savedAt = performance.now();
    const record = { summary, place, replayingTo, unsent, work, session: this.#session };
    this.#home.documents.save(this.#home.page, record, parts);
  }

  /** For the offer of a closed tab's work. @param {string} title */
  describe(title) {
    return title;
  }

  /** Weights only spare a replay, so they are fetched at leisure, and large ones less often. */
  #saveWeightsSoon() {
    const bytes = this.#document.lastAdded;
    const wait = this.running ? Math.max(10_000, bytes / 50) : Math.max(700, bytes / 1000);
    clearTimeout(this.#weightsTimer);
    this.#weightsTimer = setTimeout(() => {
      this.#weightsTimer = 0;
      if (this.address.isOpen) this.send({ kind: "save" }, { isAside: true, key: "save" });
    }, wait);
  }
}
