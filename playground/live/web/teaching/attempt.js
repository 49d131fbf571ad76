// One student's work on one worksheet. It is kept in the browser, and outlasts the tab.

import { Documents } from "../tab/documents.js";
import { randomId, remember } from "../tab/session-storage.js";
import { thisTab } from "../tab/tab.js";
import { encoded } from "./line.js";
import { keptIn, kindOf } from "./page.js";

/** @type {Map<string, Promise<Attempt | null>>} */
const opened = new Map();

/** @typedef {import("../client/client.js").Client<any, any, any>} Client */

/** @param {URL} appRoot */
const databaseName = (appRoot) => `neural-playground:${appRoot.pathname}:worksheets`;

export class Attempt extends Documents {
  given = /** @type {GivenWorksheet} */ ({});
  progress = /** @type {Progress} */ ({});
  /** Only one tab at a time may save it: the last to open it. */
  isElsewhere = false;
  /** @type {Client | undefined} */
  player;

  /** @param {URL} appRoot @param {string} id */
  constructor(appRoot, id) {
    super(databaseName(appRoot), id);
    this.appRoot = appRoot;
    this.channel = new BroadcastChannel(`${this.databaseName}:${id}`);
    this.channel.postMessage("opened here");
    this.channel.onmessage = () => {
      this.isElsewhere = true;
      this.emit("change");
    };
  }

  /** Those in this browser, the latest first. @param {URL} appRoot */
  static all(appRoot) {
    return keptIn(databaseName(appRoot), "progress");
  }

  /** @param {URL} appRoot @param {string} id */
  static open(appRoot, id) {
    if (!opened.has(id)) opened.set(id, new Attempt(appRoot, id).#read());
    return /** @type {Promise<Attempt | null>} */ (opened.get(id));
  }

  /** @param {URL} appRoot @param {GivenWorksheet} given @param {Partial<Progress>} about */
  static async begin(appRoot, given, about = {}) {
    const attempt = new Attempt(appRoot, randomId());
    const parts = given.worksheet.parts.map((_, index) => ({
      answer: given.work?.[index].answer ?? "",
      isMet: false,
    }));
    const source = given.class_id ?? given.digest;
    attempt.given = given;
    attempt.progress = { source, name: given.name ?? "", parts, current: null, ...about };
    opened.set(attempt.id, Promise.resolve(attempt));
    await attempt.ready;
    await attempt.save("given", { work: null, data: given });
    await attempt.note({});
    return attempt;
  }

  get title() {
    return this.given.worksheet.title || "Worksheet";
  }

  get parts() {
    return this.given.worksheet.parts;
  }

  /** @param {number} index */
  lacksAnswer(index) {
    return Boolean(this.parts[index].question) && !this.progress.parts[index].answer.trim();
  }

  /** @param {number} index */
  isDone(index) {
    const isMet = this.progress.parts[index].isMet || kindOf(this.parts[index]) === "question";
    return isMet && !this.lacksAnswer(index);
  }

  /** @param {number} index */
  addressOf(index) {
    const part = this.parts[index];
    const own = `${kindOf(part) === "exercise" ? "" : "join"}?work=${this.id}&part=${index + 1}`;
    return new URL(this.progress.parts[index].address ?? part.lesson ?? own, this.appRoot).href;
  }

  /** The name of an exercise's document. @param {number} index */
  pageOf(index) {
    return `part-${index + 1}`;
  }

  /** @param {Partial<Progress>} change */
  note(change) {
    Object.assign(this.progress, change);
    this.emit("change");
    return this.save("progress", { work: this.title, data: this.progress });
  }

  /** @param {number} index @param {Partial<PartProgress>} change */
  notePart(index, change) {
    const part = this.progress.parts[index];
    const before = JSON.stringify(part);
    if (JSON.stringify(Object.assign(part, change)) === before) return;
    this.note("address" in change ? {} : { hasChanged: true });
  }

  /** @type {Documents["save"]} */
  async save(page, record, parts) {
    if (!this.isElsewhere) await super.save(page, record, parts);
  }

  /** The playground offers what could not be used as a closed tab's work. @param {string} page */
  startAfresh(page) {
    super.startAfresh(page);
    this.database
      ?.read(this.id, page)
      .then((saved) => saved && thisTab(this.appRoot).database?.write(randomId(), "stage", saved))
      .catch(() => this.fail());
  }

  /** @param {boolean} deletesWork */
  async leave(deletesWork) {
    remember("worksheet", null);
    this.isElsewhere = true;
    if (deletesWork) await this.delete();
    location.assign(new URL("join", this.appRoot));
  }

  /** Keeps note of whether the exercise on the screen is met. @param {Client} player */
  watch(player) {
    if (this.player) return;
    this.player = player;
    const playground = /** @type {Stage["player"]} */ (player);
    playground.on(["frame", "work"], () => {
      const { part, isMoving, frame, undoOffers } = playground;
      if (part?.documents !== this || isMoving) return;
      const isTried = Boolean(frame.step || undoOffers.undo);
      const isMet = frame.shortfall === undefined ? isTried : frame.shortfall === null;
      this.notePart(indexIn(part.query), { isMet });
    });
  }

  async #read() {
    const [given, progress] = await Promise.all([this.load("given"), this.load("progress")]);
    if (!given || !progress) return null;
    [this.given, this.progress] = [given.record.data, progress.record.data];
    return this;
  }
}

/** Of the part that a query names. @param {string} query */
export const indexIn = (query) => Number(new URLSearchParams(query).get("part")) - 1;

/** Null: this browser has no such exercise.
 * @param {Client} player @param {string} query @returns {Promise<OpenPart | null>} */
export async function openPart(player, query) {
  const attempt = await Attempt.open(player.appRoot, new URLSearchParams(query).get("work") ?? "");
  const [index, part] = [indexIn(query), attempt?.parts[indexIn(query)]];
  if (!attempt || !part || kindOf(part) !== "exercise") return null;
  attempt.watch(player);
  const model = attempt.given.work?.[index].model ?? part.exercise_file;
  const opening = {
    kind: model ? "model" : "link",
    content: await encoded(model ?? part.exercise),
  };
  return { query, documents: attempt, page: attempt.pageOf(index), opening };
}
