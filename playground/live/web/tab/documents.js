// The documents that are saved in the browser under one id, as they change.

import { Announcer } from "../client/announcer.js";
import { Database } from "./database.js";

const RETRY_MS = 3000;
const NOT_SAVED =
  "Your work is not being saved: this browser's storage is full or switched off. Export it before you close or reload this tab.";

/** Its `notice` says when saving fails. @extends {Announcer<"change">} */
export class Documents extends Announcer {
  /** As the pages last gave them. @type {Map<string, PageDocument>} */
  pages = new Map();
  /** @type {Database | undefined} */
  database;
  /** For each page that is saved as it is in `pages`: its parts. @type {Map<string, Set<string>>} */
  #stored = new Map();
  #retry = 0;

  /** @param {string} databaseName @param {string} id */
  constructor(databaseName, id) {
    super();
    this.databaseName = databaseName;
    this.id = id;
    this.ready = this.#connect().catch(() => this.fail());
  }

  /** @param {string} page @returns {Promise<PageDocument | null>} */
  async load(page) {
    await this.ready;
    const known = this.pages.get(page);
    if (known || !this.database) return known ?? null;
    const saved = await this.database.read(this.id, page).catch(() => {
      this.startAfresh(page); // what could not be read must not be written over
      return null;
    });
    if (saved) this.#stored.set(page, new Set(saved.parts.keys()));
    return saved;
  }

  /** Resolves when it is saved, or has failed.
   * @param {string} page @param {Omit<PageRecord, "savedAt">} record
   * @param {PageDocument["parts"]} parts */
  async save(page, record, parts = new Map()) {
    this.pages.set(page, { record: { ...record, savedAt: Date.now() }, parts });
    if (!this.#retry) await this.#write(page);
  }

  /** What was saved of this page cannot be used. @param {string} page */
  startAfresh(page) {
    this.pages.delete(page);
  }

  async saveAll() {
    this.#stored.clear();
    const results = await Promise.all([...this.pages.keys()].map((page) => this.#write(page)));
    if (results.every(Boolean) && !this.#retry) this.say("");
  }

  async delete() {
    this.pages.clear();
    this.#stored.clear();
    await this.database?.deleteTab(this.id);
  }

  /** Safari drops the connection of a tab that sleeps, so each new try opens another. */
  fail() {
    this.say(NOT_SAVED);
    this.#retry ||= setTimeout(() => {
      this.#retry = 0;
      this.database?.connection.close();
      this.database = undefined;
      this.#connect().then(
        () => this.saveAll(),
        () => this.fail(),
      );
    }, RETRY_MS);
  }

  async #connect() {
    this.database = await Database.open(this.databaseName);
  }

  /** @param {string} page */
  async #write(page) {
    const [saved, stored] = [this.pages.get(page), this.#stored.get(page)];
    if (!saved || !this.database) return false;
    this.#stored.set(page, new Set(saved.parts.keys()));
    try {
      await this.database.write(this.id, page, saved, stored);
      return true;
    } catch {
      this.fail();
      return false;
    }
  }
}
