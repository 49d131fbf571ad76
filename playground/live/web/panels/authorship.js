// Which exercises were made or edited in this tab. Only those are offered for editing.

import { recall, remember } from "../tab/session-storage.js";

const KEPT = 20;

/** @param {Exercise} exercise */
const signature = ({ title, task, locked, hidden, goal }) =>
  JSON.stringify([title, task, locked.toSorted(), hidden.toSorted(), goal]);

/** @type {string[]} */
let authored = recall("authored") ?? [];

/** @param {Exercise} exercise */
export const isAuthorOf = (exercise) => authored.includes(signature(exercise));

/** Notes each exercise as the builder leaves it. @param {Stage} stage @param {HTMLDialogElement} builder */
export function watchBuilder({ player }, builder) {
  /** @type {string[]} */
  let earlier = authored;
  player.on(["state"], () => {
    const { exercise } = player.state;
    if (!builder.open) earlier = authored;
    if (!builder.open || !exercise) return;
    authored = [...new Set([...earlier, signature(exercise)])].slice(-KEPT);
    remember("authored", authored);
  });
}
