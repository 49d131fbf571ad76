// The Compare page: made once, and kept while the student visits other pages.

import { el } from "../dom.js";
import { Transport } from "../link/transport.js";
import { Colors } from "../paint/colors.js";
import { loading, notice } from "../panels/status.js";
import { loadStyles } from "../styles.js";
import { curvesPanel } from "./curves.js";
import { asStage, HUES } from "./looks.js";
import { ComparePlayer } from "./player.js";
import { resultsPanel } from "./results.js";
import { seedsPanel } from "./seeds.js";
import { statusLine } from "./status.js";
import { toggle, toolbar } from "./toolbar.js";
import { variantsPanel } from "./variants.js";

const { style, styled } = loadStyles("compare/compare");
const root = el("div", { class: "stage board" });
/** @type {ComparePlayer | undefined} */
let player;
/** @type {Board | undefined} */
let board;

/** Streamlit calls this on every update: a first visit, a return, a new theme or a reply.
 * @param {Component} component @param {URL} appRoot */
export function update(component, appRoot) {
  const { parentElement } = component;
  const [hasArrived, address] = [root.parentNode !== parentElement, location.search.slice(1)];
  if (hasArrived) {
    parentElement.adoptedStyleSheets = [style];
    parentElement.append(root);
  }
  if (!player) {
    player = new ComparePlayer(new Transport(appRoot, "compare"));
    start(player, appRoot, address);
  }
  player.line.transport.receive(component);
  if (!board) return;
  if (hasArrived && address && address !== player.scene.address) player.load("link", address);
  else writeAddress(player);
  followTheme();
}

/** @param {Component} component */
export function unmount(component) {
  if (root.parentNode !== component.parentElement) return;
  player?.line.transport.unmount();
  player?.pause();
  root.remove();
}

/** @param {ComparePlayer} player */
function writeAddress({ scene }) {
  const search = `?${scene.address}`;
  if (root.isConnected && location.search !== search) {
    history.replaceState(history.state, "", location.pathname + search);
  }
}

/** @param {Catalog} catalog */
function themed(catalog) {
  const colors = new Colors(catalog.colors, root).applyTo(root);
  for (const [lane, hue] of HUES.entries()) {
    root.style.setProperty(`--lane-${lane}`, colors.classes[hue]);
  }
  return colors;
}

function followTheme() {
  if (!board || !root.isConnected) return;
  if (getComputedStyle(root).color === board.colors.computedInk) return;
  board.colors = themed(board.catalog);
  board.player.emit("theme");
}

/** @param {ComparePlayer} player @param {URL} appRoot @param {string} address */
async function start(player, appRoot, address) {
  root.append(loading(player));
  await Promise.all([player.connect(address), styled, document.fonts.ready]);
  const ready = { player, appRoot, catalog: player.catalog, colors: themed(player.catalog) };
  board = ready;
  root.replaceChildren(
    toolbar(ready),
    variantsPanel(ready),
    curvesPanel(ready),
    resultsPanel(ready),
    seedsPanel(ready),
    statusLine(ready),
    notice(asStage(ready)),
  );
  root.dataset.testid = "compare";
  root.dataset.transport = player.line.transport.kind ?? "";
  player.on(["scene"], () => writeAddress(player));
  player.on(["frame"], () => {
    root.dataset.steps = player.frame.lanes.map(({ step }) => step).join();
  });
  player.on(["work"], () => root.setAttribute("aria-busy", String(player.isWaiting)));
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (!root.isConnected || event.key !== " " || target.closest("a, button, input, select"))
      return;
    event.preventDefault();
    toggle(player);
  });
}
