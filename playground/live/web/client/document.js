// A live page's share of the tab's document. The server makes its parts, and only it reads them.

import { base64 } from "./wire.js";

export class LiveDocument {
  /** @type {PageDocument["parts"]} */
  parts = new Map();
  /** @type {DocumentSummary | null} */
  summary = null;
  /** The bytes of weights that the last `save` command brought. */
  lastAdded = 0;

  /** @param {DocumentUpdate} update */
  apply({ added, removed, ...summary }) {
    this.summary = summary;
    this.parts = new Map(this.parts);
    for (const digest of removed) this.parts.delete(digest);
    // A copy, because a view would keep and store the whole reply.
    for (const [digest, part] of Object.entries(added)) this.parts.set(digest, part.slice());
    this.lastAdded = Object.values(added).reduce((sum, part) => sum + part.length, 0);
  }

  get restoreCommand() {
    return { kind: "restore", root: this.summary?.root, stored: [...this.parts.keys()] };
  }

  /** For a request. @param {string[]} digests */
  async encoded(digests) {
    const texts = digests.map((digest) => base64(new Blob([this.parts.get(digest) ?? ""])));
    return Object.fromEntries((await Promise.all(texts)).map((text, i) => [digests[i], text]));
  }
}
