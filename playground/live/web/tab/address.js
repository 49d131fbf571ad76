// The one writer of the address, for all pages. The address only sums up the tab's document.

import { recall, remember } from "./session-storage.js";

const INTERVAL_MS = 500; // WebKit throws after 100 changes in 10 s, and Chromium drops them
const FOR_STREAMLIT = /^embed(_options)?=/;
const IS_EMBEDDED = parent !== window;
const [ARRIVAL] = performance.getEntriesByType("navigation");
const IS_RELOADED = ARRIVAL instanceof PerformanceNavigationTiming && ARRIVAL.type === "reload";
const RECENT = 20; // addresses that are remembered

/** @type {(() => void) | null} */
let pending = null;
let [timer, writtenAt, isFirstRead] = [0, Number.NEGATIVE_INFINITY, true];

function flush() {
  clearTimeout(timer);
  const write = pending;
  [pending, timer] = [null, 0];
  write?.();
}

// The entry that is being left must be up to date for Back, and no other entry may get its text.
addEventListener(
  "click",
  (click) => click.composedPath().some((part) => part instanceof HTMLAnchorElement) && flush(),
  { capture: true },
);
addEventListener("popstate", () => {
  pending = null;
});

const fields = () => location.search.slice(1).split("&").filter(Boolean);
const trimmed = (/** @type {string} */ path) => path.replace(/\/$/, "");

export class Address {
  /** @param {URL} appRoot @param {string} page Its name in the address: empty for the first page. */
  constructor(appRoot, page) {
    this.path = trimmed(appRoot.pathname + page);
  }

  /** Streamlit changes the address some time before it takes the old page down. */
  get isOpen() {
    return trimmed(location.pathname) === this.path;
  }

  get query() {
    return fields()
      .filter((field) => !FOR_STREAMLIT.test(field))
      .join("&");
  }

  /** Without an origin, the tab did not write this address, so it is a link to open.
   * @returns {{ query: string, origin: string | null }} */
  read() {
    const [{ query }, wasFirstRead] = [this, isFirstRead];
    isFirstRead = false;
    if (history.state?.origin) return { query, origin: history.state.origin };
    // When Back overtakes a reply, Streamlit writes our last address again, without its state.
    const before = recall(this.path);
    if (query && query === before?.query) return { query, origin: before.origin };
    // On a slow line, the address may have been written again while the reload was under way.
    if (wasFirstRead && IS_RELOADED && before?.recent?.includes(query)) {
      return { query, origin: before.origin };
    }
    if (!IS_EMBEDDED || !wasFirstRead) return { query, origin: null };
    // A reload of the outer page gives its first link again, or the last that it was told of.
    if ([before?.link, before?.query].includes(query)) return { query, origin: before.origin };
    remember(this.path, { link: query, origin: null });
    return { query, origin: null };
  }

  /** @param {string} query @param {string} origin Names the work that the query sums up. */
  write(query, origin) {
    if (!this.isOpen) return;
    pending = () => this.#replace(query, origin);
    const wait = writtenAt + INTERVAL_MS - performance.now();
    // With the wrong origin, a reload would go back to other work.
    if (wait <= 0 || origin !== history.state?.origin) flush();
    else timer ||= setTimeout(flush, wait);
  }

  /** So that a reload shows the tab's document, whatever the address said. */
  clear() {
    this.#replace("", null);
  }

  /** @param {string} query @param {string | null} origin */
  #replace(query, origin) {
    if (!this.isOpen || (query === this.query && origin === history.state?.origin)) return;
    const all = [query, ...fields().filter((field) => FOR_STREAMLIT.test(field))].filter(Boolean);
    writtenAt = performance.now();
    try {
      history.replaceState({ origin }, "", location.pathname + (all[0] ? `?${all.join("&")}` : ""));
    } catch {
      return; // the document has the work, and the next change writes the address again
    }
    const before = recall(this.path);
    const earlier = before?.origin === origin ? (before.recent ?? []) : [];
    remember(this.path, { ...before, query, origin, recent: [...earlier, query].slice(-RECENT) });
    if (!IS_EMBEDDED) return;
    const queryParams = query && `?${query}`;
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*");
  }
}
