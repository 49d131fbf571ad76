// The page's seat on the server, and the taking of another when that one is lost.

import { keptSeat } from "../link/keepsake.js";
import { sleep } from "../link/patience.js";
import { base64 } from "../link/wire.js";

/** @typedef {{ session?: string, at: number, address: string }} Seat */

/** @param {"link" | "model"} what @param {BlobPart} content */
export const loading = async (what, content) => ({
  kind: "load",
  what,
  content: await base64(new Blob([content])),
});

export class Line {
  /** @type {string | undefined} */
  #session;
  /** The number of the scene that the page has. @type {number | undefined} */
  #scene;

  /** @param {import("../link/transport.js").Transport} transport
   * @param {() => Seat} shown */
  constructor(transport, shown) {
    this.transport = transport;
    /** What this tab showed before a reload. */
    this.kept = keptSeat(() => ({ ...shown(), session: this.#session }));
    this.#session = this.kept?.session;
  }

  /** The server works in short turns, so a long request is repeated until it is done or unwanted.
   * @param {Command} command @param {number} at @returns {Promise<CompareReply>} */
  async ask(command, at, isWanted = () => true) {
    if (command.kind === "hello") this.#scene = undefined;
    do {
      const request = { session: this.#session, scene: this.#scene, at, command };
      const reply = /** @type {CompareReply} */ (
        /** @type {unknown} */ (await this.transport.ask(request))
      );
      if (reply.lost) throw new Error("The server no longer has this session.");
      this.#session = reply.session ?? this.#session;
      this.#scene = reply.scene?.number ?? this.#scene;
      if (reply.again === undefined) return reply;
      await sleep(1000 * reply.again);
    } while (isWanted());
    return {};
  }
}
