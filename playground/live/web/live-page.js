// The life of a live page: made once, and kept while the student visits other pages.

import { el } from "./dom.js";
import { Colors } from "./paint/colors.js";
import { loading } from "./panels/status.js";
import { LIVE_SHEETS, loadStyles } from "./styles.js";
import { offerClosedWork, savingNotices } from "./tab/notices.js";

/**
 * @template {AnyClient} P
 * @typedef {object} Page
 * @property {string} className
 * @property {string[]} sheets Its own style sheets.
 * @property {(appRoot: URL) => P} player
 * @property {(stage: Stage<P>) => void} build Fills the root with panels.
 * @property {(player: P) => void} toggle What Space does.
 * @property {(stage: Stage<P>) => void} [onReturn]
 */

/** Returns what a component's module must export. @template {AnyClient} P @param {Page<P>} page */
export function livePage(page) {
  const { style, styled } = loadStyles(...LIVE_SHEETS, ...page.sheets);
  const root = el("div", { class: page.className });
  const themed = (/** @type {Catalog} */ catalog) => new Colors(catalog.colors, root).applyTo(root);
  /** @type {P | undefined} */
  let player;
  /** @type {Stage<P> | undefined} */
  let stage;

  /** @param {P} player @param {URL} appRoot */
  async function start(player, appRoot) {
    root.append(loading(player));
    const [hasOwnWork] = await Promise.all([player.start(), styled, document.fonts.ready]);
    stage = { root, appRoot, player, catalog: player.catalog, colors: themed(player.catalog) };
    root.replaceChildren();
    page.build(stage);
    const notices = root.appendChild(savingNotices(player.tab));
    if (!hasOwnWork) offerClosedWork(player.tab, player.page, player.address, notices);
    Object.assign(root.dataset, { testid: player.page, transport: player.transport.kind });
    player.on(["work"], () => {
      root.setAttribute("aria-busy", String(player.isWaiting));
      root.inert = player.isMoving;
      root.classList.toggle("in-worksheet", Boolean(player.part));
    });
    addEventListener("popstate", () => root.isConnected && player.followAddress());
    addEventListener("keydown", (event) => root.isConnected && shortcut(player, event));
  }

  /** @param {P} player @param {KeyboardEvent} event */
  function shortcut(player, event) {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (target.closest("dialog")) return;
    if (event.key === " " && !target.closest("a, button, input, select, summary, textarea")) {
      page.toggle(player);
    } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) {
      if (target.matches("[data-typing], input:not([type], .number)")) return;
      player.pauseAndSend({ kind: event.shiftKey ? "redo" : "undo" });
    } else {
      return;
    }
    event.preventDefault();
  }

  return {
    /** Streamlit calls this on every update: a first visit, a return, a new theme or a reply.
     * @param {Component} component @param {URL} appRoot */
    update(component, appRoot) {
      const { parentElement } = component;
      const hasArrived = root.parentNode !== parentElement;
      if (hasArrived) {
        parentElement.adoptedStyleSheets = [style];
        parentElement.append(root);
      }
      if (!player) {
        player = page.player(appRoot);
        start(player, appRoot);
      } else if (hasArrived) {
        if (stage) page.onReturn?.(stage);
        player.followAddress();
      }
      player.transport.receive(component);
      if (stage && getComputedStyle(root).color !== stage.colors.computedInk) {
        stage.colors = themed(stage.catalog);
        player.emit("theme");
      }
    },

    /** @param {Component} component */
    unmount(component) {
      if (root.parentNode !== component.parentElement) return;
      player?.transport.unmount();
      player?.pause();
      for (const sheet of root.querySelectorAll("dialog")) sheet.close();
      root.remove();
    },
  };
}
