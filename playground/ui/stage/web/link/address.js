// The page's address describes the run, and a new address opens its run.

import { keepsakeName, withStorage } from "./keepsake.js";

const WRITTEN = keepsakeName("address");
const HOME = location.pathname;
const BUILDER = "build=exercise";

export class Address {
  /** As this tab last wrote it. @type {string | null} */
  written = withStorage((storage) => storage.getItem(WRITTEN));

  /** Does the address ask for the exercise builder, and not for a run? */
  get wantsBuilder() {
    return this.#query === BUILDER;
  }

  /** A link that has been followed to here, unless it is this tab's own address. */
  get unread() {
    const query = this.#query;
    return location.pathname === HOME && query !== this.written && query !== BUILDER ? query : "";
  }

  /** @param {string} query */
  write(query) {
    this.written = query;
    withStorage((storage) => storage.setItem(WRITTEN, query));
    if (location.pathname !== HOME || query === this.#query) return;
    history.replaceState(history.state, "", HOME + (query && `?${query}`));
  }

  get #query() {
    return location.search.slice(1);
  }
}
