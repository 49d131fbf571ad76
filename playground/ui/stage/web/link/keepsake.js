// What this tab keeps, so that neither a reload nor a restarted server loses the run.

import { base64 } from "./wire.js";

/** Asked for when a page starts: this module may have been loaded by the other one.
 * @param {string} what */
export const keepsakeName = (what) => `neural-playground:${what}:${location.pathname}`;

/** Storage may be full or forbidden; the run then survives all but a reload.
 * @template T @param {(storage: Storage) => T} use */
export function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** What the page left here when it was last unloaded. It is stored only while the page is away, so
 * a duplicated tab gets a seat of its own.
 * @template Seat @param {() => Seat} current @returns {Seat | null} */
export function keptSeat(current) {
  const name = keepsakeName("seat");
  const kept = withStorage((storage) => JSON.parse(storage.getItem(name) ?? "null"));
  const take = () => withStorage((storage) => storage.removeItem(name));
  take();
  addEventListener("pageshow", take);
  addEventListener("pagehide", () =>
    withStorage((storage) => storage.setItem(name, JSON.stringify(current()))),
  );
  return kept;
}

export class Keepsake {
  #name = keepsakeName("copy");
  /** A model file, in base64. */
  copy = withStorage((storage) => storage.getItem(this.#name));

  /** @param {Uint8Array<ArrayBuffer>} file */
  async keep(file) {
    const copy = await base64(new Blob([file]));
    this.copy = copy;
    withStorage((storage) => {
      storage.removeItem(this.#name);
      storage.setItem(this.#name, copy);
    });
  }

  /** Milliseconds between copies: a large network is copied less often. @param {boolean} running */
  interval(running) {
    return Math.max(running ? 10_000 : 700, (this.copy?.length ?? 0) / (running ? 50 : 1000));
  }
}
