// What this tab keeps, so that neither a reload nor a restarted server loses the run.

import { base64 } from "./wire.js";

/** @param {string} what */
export const keepsakeName = (what) => `neural-playground:${what}:${location.pathname}`;
const [SEAT, COPY] = [keepsakeName("seat"), keepsakeName("copy")];

/** Storage may be full or forbidden; the run then survives all but a reload.
 * @template T @param {(storage: Storage) => T} use */
export function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export class Keepsake {
  /** A model file, in base64. */
  copy = withStorage((storage) => storage.getItem(COPY));
  /** @type {{ session: string, step: number, cut: boolean } | null} */
  seat = withStorage((storage) => JSON.parse(storage.getItem(SEAT) ?? "null"));

  /** @param {() => object} currentSeat */
  constructor(currentSeat) {
    // The seat is stored only while the page is away, so a duplicated tab gets a run of its own.
    const takeSeat = () => withStorage((storage) => storage.removeItem(SEAT));
    takeSeat();
    addEventListener("pageshow", takeSeat);
    addEventListener("pagehide", () =>
      withStorage((storage) => storage.setItem(SEAT, JSON.stringify(currentSeat()))),
    );
  }

  /** @param {Uint8Array<ArrayBuffer>} file */
  async keep(file) {
    const copy = await base64(new Blob([file]));
    this.copy = copy;
    withStorage((storage) => {
      storage.removeItem(COPY);
      storage.setItem(COPY, copy);
    });
  }

  /** Milliseconds between copies: a large network is copied less often. @param {boolean} running */
  interval(running) {
    return Math.max(running ? 10_000 : 700, (this.copy?.length ?? 0) / (running ? 50 : 1000));
  }
}
