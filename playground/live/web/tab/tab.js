// This tab's document: the work on each of its pages, saved in the browser as it changes.

import { Announcer } from "../client/announcer.js";
import { sleep } from "../client/transport.js";
import { Database } from "./database.js";
import { randomId, recall, remember } from "./session-storage.js";

const RETRY_MS = 3000;
const ROLL_CALL_MS = 400;
const KEPT_WITHOUT_WORK_MS = 7 * 24 * 3600 * 1000;
const NOT_SAVED =
  "Your work is not being saved: this browser's storage is full or switched off. Export it before you close or reload this tab.";

/** @type {Tab | undefined} */
let theTab;

/** @param {URL} appRoot */
export function thisTab(appRoot) {
  theTab ??= new Tab(appRoot.pathname);
  return theTab;
}

/** Its `notice` says when saving fails. @extends {Announcer<never>} */
export class Tab extends Announcer {
  /** As the pages last gave them. @type {Map<string, PageDocument>} */
  #pages = new Map();
  /** For each page that is saved as it is in `#pages`: its parts. @type {Map<string, Set<string>>} */
  #stored = new Map();
  /** @type {Database | undefined} */
  #database;
  #retry = 0;

  /** @param {string} app */
  constructor(app) {
    super();
    this.app = app;
    // Only a tab that was unloaded goes on under its id. A duplicate of an open one takes a copy.
    const before = recall(`tab:${app}`);
    this.id = before?.wasUnloaded ? String(before.id) : randomId();
    this.#rememberId(false);
    addEventListener("pagehide", () => this.#rememberId(true));
    addEventListener("pageshow", () => this.#rememberId(false));
    // While this tab slept, another may have taken it for closed, and moved or deleted its work.
    addEventListener("visibilitychange", () => document.hidden || this.#saveAll());
    this.ready = this.#open(before?.id).catch(() => this.#fail());
    this.channel = new BroadcastChannel(`neural-playground:${app}`);
    this.channel.addEventListener("message", ({ data }) => {
      if (data === "who is open?") this.channel.postMessage(this.id);
    });
  }

  /** @param {string} page @returns {Promise<PageDocument | null>} */
  async load(page) {
    await this.ready;
    const known = this.#pages.get(page);
    if (known || !this.#database) return known ?? null;
    const saved = await this.#database.read(this.id, page).catch(() => {
      this.startAfresh(page); // what could not be read must not be written over
      return null;
    });
    if (saved) this.#stored.set(page, new Set(saved.parts.keys()));
    return saved;
  }

  /** @param {string} page @param {Omit<PageRecord, "savedAt">} record
   * @param {PageDocument["parts"]} parts */
  save(page, record, parts = new Map()) {
    this.#pages.set(page, { record: { ...record, savedAt: Date.now() }, parts });
    if (!this.#retry) this.#write(page);
  }

  /** Leaves what was saved of a page behind, as a closed tab's work. @param {string} page */
  startAfresh(page) {
    this.#pages.delete(page);
    this.id = randomId();
    this.#rememberId(false);
    this.#saveAll();
  }

  /** The closed tabs that hold work on this page, the latest first. @param {string} page */
  async closedWith(page) {
    await this.ready;
    const others = (await this.#database?.records())?.filter(({ tab }) => tab !== this.id) ?? [];
    if (!others.length) return [];
    const open = await this.#openTabs();
    const closed = others.filter(({ tab }) => !open.has(tab));
    const isKept = (/** @type {PageRecord} */ record) =>
      record.work || Date.now() < record.savedAt + KEPT_WITHOUT_WORK_MS;
    const kept = new Set(closed.filter(({ record }) => isKept(record)).map(({ tab }) => tab));
    for (const { tab } of closed) if (!kept.has(tab)) await this.#database?.deleteTab(tab);
    return closed
      .filter((one) => one.page === page && one.record.work)
      .sort((a, b) => b.record.savedAt - a.record.savedAt);
  }

  /** Goes on as that tab. This one's own work is then a closed tab's. @param {string} closed */
  async takeOver(closed) {
    const id = randomId();
    await this.#database?.writeTab(id, await this.#database.readTab(closed));
    await this.#database?.deleteTab(closed);
    addEventListener("pagehide", () => remember(`tab:${this.app}`, { id, wasUnloaded: true }));
  }

  /** Returns a function that takes the deletion back. @param {string} closed */
  async discard(closed) {
    const pages = (await this.#database?.readTab(closed)) ?? new Map();
    await this.#database?.deleteTab(closed);
    return () => this.#database?.writeTab(closed, pages);
  }

  /** @param {boolean} wasUnloaded */
  #rememberId(wasUnloaded) {
    remember(`tab:${this.app}`, { id: this.id, wasUnloaded });
  }

  /** @param {string} [original] */
  async #open(original) {
    const database = await Database.open(`neural-playground:${this.app}`);
    this.#database = database;
    if (!original || original === this.id) return;
    this.#pages = await database.readTab(original);
    await database.writeTab(this.id, this.#pages);
  }

  async #openTabs() {
    const ids = new Set();
    const note = (/** @type {MessageEvent} */ { data }) => ids.add(data);
    this.channel.addEventListener("message", note);
    this.channel.postMessage("who is open?");
    await sleep(ROLL_CALL_MS);
    this.channel.removeEventListener("message", note);
    return ids;
  }

  /** @param {string} page */
  async #write(page) {
    const [saved, stored] = [this.#pages.get(page), this.#stored.get(page)];
    if (!saved || !this.#database) return false;
    this.#stored.set(page, new Set(saved.parts.keys()));
    try {
      await this.#database.write(this.id, page, saved, stored);
      return true;
    } catch {
      this.#fail();
      return false;
    }
  }

  async #saveAll() {
    this.#stored.clear();
    const results = await Promise.all([...this.#pages.keys()].map((page) => this.#write(page)));
    if (results.every(Boolean) && !this.#retry) this.say("");
  }

  /** Safari drops the connection of a tab that sleeps, so each new try opens another. */
  #fail() {
    this.say(NOT_SAVED);
    this.#retry ||= setTimeout(() => {
      this.#retry = 0;
      this.#database?.connection.close();
      this.#database = undefined;
      this.#open().then(
        () => this.#saveAll(),
        () => this.#fail(),
      );
    }, RETRY_MS);
  }
}
