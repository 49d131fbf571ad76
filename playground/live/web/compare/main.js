// The Compare page.

import { livePage } from "../live-page.js";
import { notice } from "../panels/status.js";
import { curvesPanel } from "./curves.js";
import { ComparePlayer } from "./player.js";
import { HUES } from "./presentation.js";
import { resultsPanel } from "./results.js";
import { seedsPanel } from "./seeds.js";
import { statusLine } from "./status.js";
import { toggle, toolbar } from "./toolbar.js";
import { variantsPanel } from "./variants.js";

export const { update, unmount } = livePage({
  className: "stage board",
  sheets: ["compare/compare"],
  player: (appRoot) => new ComparePlayer(appRoot),
  build,
  toggle,
});

/** @param {Board} board */
function build(board) {
  const { root, player } = board;
  player.on(["theme"], () => {
    for (const [lane, hue] of HUES.entries()) {
      root.style.setProperty(`--lane-${lane}`, board.colors.classes[hue]);
    }
  });
  root.append(
    toolbar(board),
    variantsPanel(board),
    curvesPanel(board),
    resultsPanel(board),
    seedsPanel(board),
    statusLine(board),
    notice(board),
  );
  player.on(["frame"], () => {
    root.dataset.steps = player.frame.lanes.map(({ step }) => step).join();
  });
}
