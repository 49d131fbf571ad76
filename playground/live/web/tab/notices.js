// What every page says about saved work: that saving has failed, or that a closed tab left some.

import { el, setText } from "../dom.js";
import { recall, remember } from "./session-storage.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./documents.js").Documents} tab */
export function savingNotices(tab) {
  const failure = el("p", { class: "unsaved", role: "alert" });
  const element = el("div", { class: "saving" });
  tab.on(["notice"], () => {
    setText(failure, tab.notice);
    if (tab.notice) element.append(failure);
    else failure.remove();
  });
  return element;
}

/** @param {import("./tab.js").Tab} tab @param {string} page
 * @param {import("./address.js").Address} address @param {HTMLElement} notices */
export async function offerClosedWork(tab, page, address, notices) {
  const closed = recall("offer-declined") ? [] : await tab.closedWith(page).catch(() => []);
  if (!closed.length) return;
  const decline = () => {
    remember("offer-declined", true);
    offer.remove();
  };
  const rows = closed.map(({ tab: id, record }) => {
    const restore = el("button", { class: "restore" }, "Bring it back");
    restore.onclick = async () => {
      await tab.takeOver(id);
      address.clear();
      location.reload();
    };
    const discard = el("button", {}, "Discard");
    /** @type {(() => unknown) | null} */
    let undo = null;
    discard.onclick = async () => {
      await undo?.();
      undo = undo ? null : await tab.discard(id);
      setText(discard, undo ? "Undo discarding" : "Discard");
      restore.hidden = Boolean(undo);
    };
    const what = el("span", {}, record.work, el("small", {}, WHEN.format(record.savedAt)));
    return el("li", {}, what, restore, discard);
  });
  const offer = el(
    "section",
    { "aria-label": "Work from a closed tab" },
    el(
      "div",
      {},
      el("b", {}, "Work from a closed tab"),
      el("button", { onclick: decline }, "Close"),
    ),
    el("ul", {}, ...rows),
  );
  notices.prepend(offer);
}
