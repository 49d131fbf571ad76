// A recorded run, in the playground's own panels.

import { unpack } from "../client/wire.js";
import { el } from "../dom.js";
import { Colors } from "../paint/colors.js";
import { networkPanel } from "../panels/network.js";
import { trainButton } from "../panels/playback.js";
import { resultPanel } from "../panels/result.js";
import { timeline } from "../panels/timeline.js";
import { ReplayPlayer } from "./player.js";

const NO_INSPECTOR = /** @type {any} */ ({ chosen: null, parameter: null, open() {}, close() {} });

/** @param {HTMLElement} root @param {string} packed In base64. */
export async function showReplay(root, packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const recording = /** @type {import("./player.js").Recording} */ (await unpack(bytes.buffer));
  const [{ catalog }, player] = [recording, new ReplayPlayer(recording)];
  const themed = () => new Colors(catalog.colors, root).applyTo(root);
  const stage = /** @type {any} */ ({ root, player, catalog, colors: themed() });
  const play = trainButton(stage.player, () => player.toggle(), "Play");
  root.append(
    el("div", { class: "toolbar" }, play, timeline(stage)),
    networkPanel(stage, NO_INSPECTOR),
    resultPanel(stage),
  );
  for (const card of root.querySelectorAll(".card")) card.toggleAttribute("inert");
  root.querySelector(".plane")?.setAttribute("aria-label", "The network's prediction");
  player.on(["frame"], () => {
    root.dataset.step = String(player.frame.step);
  });
  matchMedia("(prefers-color-scheme: dark)").onchange = () => {
    stage.colors = themed();
    player.emit("theme");
  };
}
