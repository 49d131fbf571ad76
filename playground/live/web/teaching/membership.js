// A student's place in a class: reports for the board, and the hand-in.

import { sleep } from "../client/transport.js";
import { ask, encoded } from "./line.js";

const REPORT_EVERY_MS = 2000; // with the board's own half second, nothing on it is 3 s old
const KEPT = "Your work is kept in this browser";
const MISSING = `The server has lost this class. It comes back when your teacher opens its board. ${KEPT}.`;

export class Membership {
  /** Why the teacher does not see this student just now. */
  problem = "";
  /** The class is deleted, or the student removed. */
  hasEnded = false;
  /** Milliseconds spent at each part, since the page was loaded. @type {Map<number | null, number>} */
  #spent = new Map();

  /** @param {import("./attempt.js").Attempt} attempt */
  constructor(attempt) {
    this.attempt = attempt;
    this.student = { class_id: attempt.progress.source, token: attempt.progress.token };
    this.#keepReporting();
  }

  /** Returns the reason, unless the server has stored it. @param {string} file */
  async handIn(file) {
    const { handed_at, error } = await this.#ask("hand-in", { content: await encoded(file) });
    if (!handed_at) return error;
    await this.attempt.save("hand-in", { work: null, data: file });
    await this.attempt.note({ handedAt: handed_at });
    return undefined;
  }

  async #keepReporting() {
    while (!this.hasEnded && !this.attempt.isElsewhere) {
      await Promise.all([this.#report(), sleep(REPORT_EVERY_MS)]);
    }
  }

  async #report() {
    const { attempt } = this;
    const { player, progress } = attempt;
    const part = progress.current;
    const spent = (this.#spent.get(part) ?? 0) + (document.hidden ? 0 : REPORT_EVERY_MS);
    this.#spent.set(part, spent);
    const isShown =
      part !== null && player?.part?.page === attempt.pageOf(part) && !player.isMoving;
    const done = attempt.parts.map((_, index) => attempt.isDone(index));
    const { handed_at, error, gone, lacks_seat } = await this.#ask(
      "report",
      { part, done, minutes: Math.floor(spent / 60_000) },
      { session: isShown ? player.session : null },
    );
    // After a restart, a page that stands still would not bring its run back by itself.
    if (lacks_seat && player?.address.isOpen) player.send({ kind: "show" }, { isAside: true });
    this.hasEnded = gone === "deleted" || gone === "removed";
    const problem = gone === "missing" ? MISSING : error ? `${error} ${KEPT}.` : "";
    if (problem !== this.problem) {
      this.problem = problem;
      attempt.emit("change");
    }
    // The server has lost a hand-in that it had confirmed.
    if (!error && (handed_at ?? 0) < (progress.handedAt ?? 0)) {
      await this.handIn((await attempt.load("hand-in"))?.record.data);
    }
  }

  /** Joins again if the class was restored without this student.
   * @param {string} kind @param {object} details @returns {Promise<Answer<any>>} */
  async #ask(kind, details, fields = {}) {
    const command = { kind, ...this.student, ...details };
    const reply = await ask(command, fields);
    if (reply.gone !== "unknown") return reply;
    const joined = await ask({ kind: "join", ...this.student, name: this.attempt.progress.name });
    return joined.error ? joined : ask(command, fields);
  }
}
