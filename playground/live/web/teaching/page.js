// What the teaching pages share: their frame, moving between pages, and a few small controls.

import { el, setText } from "../dom.js";
import { dialog } from "../panels/dialog.js";
import { loadStyles } from "../styles.js";
import { Database } from "../tab/database.js";
import { theTransport } from "./line.js";

const SHARED = ["frame", "controls", "dialogs", "saving"].map((name) => `styles/${name}`);
const { style, styled } = loadStyles(...SHARED, "teaching/tables", "teaching/teaching");

export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
export const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
export const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

/** @param {WorksheetPart} part */
export function kindOf(part) {
  if (part.exercise || part.exercise_file) return "exercise";
  return part.lesson ? "lesson" : "question";
}

/** @param {WorksheetPart} part */
export const labelOf = (part) => part.title || kindOf(part).replace(/^./, (c) => c.toUpperCase());

/** @param {string} name */
export const newRoot = (name) =>
  el("div", { class: `stage teaching ${name}`, "data-testid": name });

/** @param {ShadowRoot} parent @param {HTMLElement} root */
export async function attach(parent, root) {
  await styled;
  parent.adoptedStyleSheets = [style];
  if (root.parentNode !== parent) parent.replaceChildren(root);
}

/** Returns what a component's module must export. The page is drawn anew for each address.
 * @param {string} name @param {(root: HTMLElement, appRoot: URL) => unknown} draw */
export function teachingPage(name, draw) {
  /** @type {{ parent: ShadowRoot, appRoot: URL } | null} */
  let mounted = null;

  async function redraw() {
    if (!mounted || !location.pathname.replace(/\/$/, "").endsWith(`/${name}`)) return;
    const [{ parent, appRoot }, root] = [mounted, newRoot(name)];
    theTransport(appRoot);
    await attach(parent, root);
    draw(root, appRoot);
  }
  addEventListener("popstate", redraw);

  return {
    /** @param {Component} component @param {URL} appRoot */
    update({ parentElement }, appRoot) {
      if (mounted?.parent === parentElement) return;
      mounted = { parent: parentElement, appRoot };
      redraw();
    },
    /** @param {Component} component */
    unmount({ parentElement }) {
      if (mounted?.parent === parentElement) mounted = null;
    },
  };
}

/** Without loading the app again: Streamlit follows the address as it does after Back.
 * @param {string | URL} address */
export function goTo(address, replaces = false) {
  history[replaces || String(address) === location.href ? "replaceState" : "pushState"](
    {},
    "",
    address,
  );
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string | URL} href @param {Record<string, unknown>} attributes
 * @param {import("../dom.js").Child[]} children */
export function pageLink(href, attributes, ...children) {
  const link = el("a", { href, ...attributes }, ...children);
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    goTo(link.href);
  };
  return link;
}

/** One page's record under each id in a database, the latest first.
 * @param {string} databaseName @param {string} page */
export async function keptIn(databaseName, page) {
  const database = await Database.open(databaseName).catch(() => null);
  const all = (await database?.records()) ?? [];
  database?.connection.close();
  return all
    .filter((each) => each.page === page)
    .map(({ tab, record }) => ({ id: tab, ...record }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** It takes no room while it is empty. */
export const problemLine = () => el("p", { class: "refused", role: "alert" });

/** A second press does nothing until the first is done. Disabling the button would lose the focus.
 * @param {string} label @param {() => unknown} act */
export function actionButton(label, act, attributes = {}) {
  const button = el("button", attributes, label);
  button.onclick = async (click) => {
    if (button.form && !button.form.reportValidity()) return;
    click.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await Promise.resolve(act()).finally(() => button.removeAttribute("aria-disabled"));
  };
  return button;
}

/** The text is never on the screen. The Clipboard API is refused on a classroom's plain http.
 * @param {string} label @param {() => string} text */
export function copyButton(label, text, attributes = {}) {
  const button = el("button", { type: "button", ...attributes }, label);
  button.onclick = () => {
    const field = el("textarea", { class: "unseen", readonly: true }, text());
    button.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    setText(button, isCopied ? "Copied" : "The browser refused to copy");
  };
  button.onblur = () => setText(button, label);
  return button;
}

/** A dialog that is gone once it is closed.
 * @param {HTMLElement} root @param {string} title @param {string} kind
 * @param {import("../dom.js").Child[]} content */
export function showDialog(root, title, kind, ...content) {
  const sheet = root.appendChild(dialog(title, kind, ...content));
  sheet.onclose = () => sheet.remove();
  sheet.showModal();
  return sheet;
}

/** @param {HTMLElement} root @param {string} title @param {string} text
 * @param {Record<string, () => unknown>} choices By their labels. */
export function offerChoices(root, title, text, choices) {
  const buttons = Object.entries({ ...choices, Cancel() {} }).map(([label, act]) =>
    actionButton(label, () => {
      sheet.close();
      return act();
    }),
  );
  const row = el("div", { class: "line" }, ...buttons);
  const sheet = showDialog(root, title, "narrow", el("p", {}, text), row);
}

/** @param {Invitation} invitation */
export function qrCode({ qr, is_local }) {
  if (qr) return el("img", { class: "qr-code", src: qr, alt: "QR code of the students' link" });
  const why = is_local
    ? "Only this computer can reach this address, so it has no QR code. For a class, start the app without --server.address, on the class's network."
    : "This link is too long for a QR code. A class has a short one.";
  return el("p", { class: "remark" }, why);
}
