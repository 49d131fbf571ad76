// This tab's document: the work on each of its pages, saved in the browser as it changes.

import { sleep } from "../client/transport.js";
import { Documents } from "./documents.js";
import { randomId, recall, remember } from "./session-storage.js";

const ROLL_CALL_MS = 400;
const KEPT_WITHOUT_WORK_MS = 7 * 24 * 3600 * 1000;

/** @type {Tab | undefined} */
let theTab;

/** @param {URL} appRoot */
export function thisTab(appRoot) {
  theTab ??= new Tab(appRoot.pathname);
  return theTab;
}

export class Tab extends Documents {
  /** @param {string} app */
  constructor(app) {
    // Only a tab that was unloaded goes on under its id. A duplicate of an open one takes a copy.
    const before = recall(`tab:${app}`);
    super(`neural-playground:${app}`, before?.wasUnloaded ? String(before.id) : randomId());
    this.app = app;
    this.#rememberId(false);
    addEventListener("pagehide", () => this.#rememberId(true));
    addEventListener("pageshow", () => this.#rememberId(false));
    // While this tab slept, another may have taken it for closed, and moved or deleted its work.
    addEventListener("visibilitychange", () => document.hidden || this.saveAll());
    this.ready = this.ready.then(() => this.#copy(before?.id)).catch(() => this.fail());
    this.channel = new BroadcastChannel(`neural-playground:${app}`);
    this.channel.addEventListener("message", ({ data }) => {
      if (data === "who is open?") this.channel.postMessage(this.id);
    });
  }

  /** Leaves what was saved of a page behind, as a closed tab's work. @param {string} page */
  startAfresh(page) {
    super.startAfresh(page);
    this.id = randomId();
    this.#rememberId(false);
    this.saveAll();
  }

  /** The closed tabs that hold work on this page, the latest first. @param {string} page */
  async closedWith(page) {
    await this.ready;
    const others = (await this.database?.records())?.filter(({ tab }) => tab !== this.id) ?? [];
    if (!others.length) return [];
    const open = await this.#openTabs();
    const closed = others.filter(({ tab }) => !open.has(tab));
    const isKept = (/** @type {PageRecord} */ record) =>
      record.work || Date.now() < record.savedAt + KEPT_WITHOUT_WORK_MS;
    const kept = new Set(closed.filter(({ record }) => isKept(record)).map(({ tab }) => tab));
    for (const { tab } of closed) if (!kept.has(tab)) await this.database?.deleteTab(tab);
    return closed
      .filter((one) => one.page === page && one.record.work)
      .sort((a, b) => b.record.savedAt - a.record.savedAt);
  }

  /** Goes on as that tab. This one's own work is then a closed tab's. @param {string} closed */
  async takeOver(closed) {
    const id = randomId();
    await this.database?.writeTab(id, await this.database.readTab(closed));
    await this.database?.deleteTab(closed);
    addEventListener("pagehide", () => remember(`tab:${this.app}`, { id, wasUnloaded: true }));
  }

  /** Returns a function that takes the deletion back. @param {string} closed */
  async discard(closed) {
    const pages = (await this.database?.readTab(closed)) ?? new Map();
    await this.database?.deleteTab(closed);
    return () => this.database?.writeTab(closed, pages);
  }

  /** @param {boolean} wasUnloaded */
  #rememberId(wasUnloaded) {
    remember(`tab:${this.app}`, { id: this.id, wasUnloaded });
  }

  /** @param {string} [original] */
  async #copy(original) {
    if (!this.database || !original || original === this.id) return;
    this.pages = await this.database.readTab(original);
    await this.database.writeTab(this.id, this.pages);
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
}
