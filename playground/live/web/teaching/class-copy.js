// The teacher's own copy of a class, with its key. It restores the class on a host that has lost it.

import { Documents } from "../tab/documents.js";
import { ask, encoded } from "./line.js";
import { keptIn } from "./page.js";

const COPYING_MS = 400; // at a time, so that a rush of hand-ins does not hold up the board

/** By class, for a browser that stores nothing. @type {Map<string, string>} */
const keys = new Map();

/** @param {URL} appRoot */
const databaseName = (appRoot) => `neural-playground:${appRoot.pathname}:classes`;

export class ClassCopy extends Documents {
  kept = /** @type {KeptClass} */ ({});
  /** Each is named by its student and its time. @type {PageDocument["parts"]} */
  #handIns = new Map();
  #isDeleted = false;

  /** The classes in this browser. Those that have expired are deleted. @param {URL} appRoot */
  static async all(appRoot) {
    const current = [];
    for (const each of await keptIn(databaseName(appRoot), "class")) {
      if (1000 * each.data.roster?.expires_at < Date.now()) {
        await (await ClassCopy.open(appRoot, each.id))?.delete();
      } else current.push(each);
    }
    return current;
  }

  /** Null: this browser does not have its key.
   * @param {URL} appRoot @param {string} id @param {string} [key] */
  static async open(appRoot, id, key) {
    const copy = new ClassCopy(databaseName(appRoot), id);
    const saved = await copy.load("class");
    if (key) keys.set(id, key);
    if (!saved && !keys.has(id)) return null;
    copy.kept = saved?.record.data ?? { key: keys.get(id) };
    copy.#handIns = saved?.parts ?? new Map();
    if (!saved) await copy.note({});
    return copy;
  }

  /** @param {Partial<KeptClass>} change */
  async note(change) {
    Object.assign(this.kept, change);
    if (this.#isDeleted) return;
    await this.save("class", { work: null, data: this.kept }, new Map(this.#handIns));
  }

  async delete() {
    this.#isDeleted = true;
    keys.delete(this.id);
    await super.delete();
  }

  /** Asks as the class's teacher, and restores the class first if it is missing.
   * @param {string} kind @returns {Promise<Answer<any>>} */
  async ask(kind, details = {}) {
    const { key, worksheet, roster } = this.kept;
    const reply = await ask({ kind, key, ...details });
    if (reply.gone === "deleted") await this.delete();
    if (reply.gone !== "missing" || !worksheet || !roster) return reply;
    const copy = { content: await encoded(worksheet), roster: await encoded(roster) };
    const restored = await ask({ kind: "restore", key, ...copy });
    return restored.error ? restored : ask({ kind, key, ...details });
  }

  /** Brings the copy up to date, and gives back the hand-ins that the server lacks.
   * @param {ClassBoard} board */
  async follow({ code, is_open, expires_at, cards, removed }) {
    const students = [...cards, ...removed]
      .map(({ id, name, joined_at }) => ({ id, name, joined_at }))
      .sort((a, b) => a.joined_at - b.joined_at);
    const roster = { code, is_open, expires_at, students };
    const summary = () => JSON.stringify([this.kept.roster, ...this.#handIns.keys()]);
    const [before, deadline] = [summary(), performance.now() + COPYING_MS];
    this.kept.roster = roster;
    for (const { id } of removed) this.#handIns.delete(this.#nameOf(id) ?? "");
    for (const card of cards) if (performance.now() < deadline) await this.#exchange(card);
    if (summary() !== before) await this.note({});
  }

  /** The newer of the two hand-ins goes to the other side. @param {Card} card */
  async #exchange({ id: student, handed_at }) {
    const name = this.#nameOf(student) ?? "";
    const [ours, theirs] = [Number(name.split(" ")[1] ?? 0), handed_at ?? 0];
    if (ours && !theirs) {
      const content = await encoded(this.#handIns.get(name));
      await this.ask("restore-hand-in", { student, handed_at: ours, content });
    } else if (ours < theirs) {
      const { content } = await this.ask("fetch", { student });
      if (!content?.length) return;
      this.#handIns.delete(name);
      this.#handIns.set(`${student} ${theirs}`, content.slice());
    }
  }

  /** @param {string} student */
  #nameOf(student) {
    return [...this.#handIns.keys()].find((name) => name.startsWith(student));
  }
}
