// The stage: made once, and kept while the student visits other pages.

import { el } from "./dom.js";
import { Player } from "./link/player.js";
import { Transport } from "./link/transport.js";
import { Colors } from "./paint/colors.js";
import { exerciseBuilder } from "./panels/builder.js";
import { dataPanel } from "./panels/data.js";
import { exerciseBanner, locks } from "./panels/exercise.js";
import { handInDialog } from "./panels/hand-in.js";
import { networkPanel } from "./panels/network.js";
import { resultPanel } from "./panels/result.js";
import { shareDialog } from "./panels/share.js";
import { loading, notice, statusLine } from "./panels/status.js";
import { tableDialog } from "./panels/table.js";
import { toolbar } from "./panels/toolbar.js";
import { trainingPanel } from "./panels/training.js";
import { loadStyles } from "./styles.js";

const { style, styled } = loadStyles("styles/dialogs", "styles/exercise");
const root = el("div", { class: "stage" });
/** @type {Player | undefined} */
let player;
/** @type {Stage | undefined} */
let stage;
let buildExercise = () => {};

/** Streamlit calls this on every update: a first visit, a return, a new theme or a reply.
 * @param {Component} component @param {URL} appRoot */
export function update(component, appRoot) {
  const { parentElement } = component;
  if (root.parentNode !== parentElement) {
    parentElement.adoptedStyleSheets = [style];
    parentElement.append(root);
    if (stage) arrive(stage);
  }
  if (!player) {
    player = new Player(new Transport(appRoot));
    start(player);
  }
  player.transport.receive(component);
  if (stage && getComputedStyle(root).color !== stage.colors.computedInk) {
    stage.colors = applyTheme(stage.catalog);
    player.emit("theme");
  }
}

/** @param {Component} component */
export function unmount(component) {
  if (root.parentNode !== component.parentElement) return;
  player?.transport.unmount();
  player?.pause();
  for (const sheet of root.querySelectorAll("dialog")) sheet.close();
  root.remove();
}

/** @param {Stage} stage */
function arrive({ player }) {
  if (player.address.wantsBuilder) buildExercise();
  player.followAddress();
}

/** @param {Catalog} catalog */
const applyTheme = (catalog) => new Colors(catalog.colors, root).applyTo(root);

/** @param {Player} player */
async function start(player) {
  const { wantsBuilder } = player.address;
  root.append(loading(player));
  await Promise.all([player.connect(), styled, document.fonts.ready]);
  stage = { root, player, catalog: player.catalog, colors: applyTheme(player.catalog) };
  root.replaceChildren();
  const applyLocks = locks(stage);
  const table = tableDialog(stage);
  const handIn = handInDialog(stage);
  const share = shareDialog(stage, () => buildExercise());
  const builder = exerciseBuilder(stage, () => share.open("exercise"));
  buildExercise = builder.open;
  root.prepend(
    exerciseBanner(stage, handIn.open),
    toolbar(stage, share.open, table.open),
    el("div", { class: "settings" }, dataPanel(stage, table.open), trainingPanel(stage)),
    networkPanel(stage),
    resultPanel(stage),
    statusLine(stage),
    notice(stage),
    ...[table, handIn, share, builder].map(({ element }) => element),
  );
  applyLocks();
  if (wantsBuilder) buildExercise();
  addEventListener("popstate", () => root.isConnected && player.followAddress());
  root.dataset.testid = "stage";
  root.dataset.transport = player.transport.kind ?? "";
  player.on(["frame"], () => {
    root.dataset.step = String(player.frame.step);
    root.dataset.trainAccuracy = player.scene.classes.length ? String(player.frame.fits[0]) : "";
  });
  player.on(["work"], () => root.setAttribute("aria-busy", String(player.isWaiting)));
  addEventListener("keydown", (event) => root.isConnected && shortcut(player, event));
}

/** @param {Player} player @param {KeyboardEvent} event */
function shortcut(player, event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (target.closest("dialog")) return;
  if (event.key === " " && !target.closest("a, button, input, select, summary, textarea")) {
    player.toggle();
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey)) {
    if (target.matches("input.number")) return;
    player.pause();
    player.send({ kind: event.shiftKey ? "redo" : "undo" });
  } else {
    return;
  }
  event.preventDefault();
}
