// The playground page.

import { Player } from "./client/player.js";
import { el } from "./dom.js";
import { livePage } from "./live-page.js";
import { exerciseBuilder } from "./panels/builder.js";
import { dataPanel } from "./panels/data.js";
import { exerciseBanner, locks } from "./panels/exercise.js";
import { handInDialog } from "./panels/hand-in.js";
import { networkPanel } from "./panels/network.js";
import { resultPanel } from "./panels/result.js";
import { shareDialog } from "./panels/share.js";
import { notice, statusLine } from "./panels/status.js";
import { tableDialog } from "./panels/table.js";
import { toolbar } from "./panels/toolbar.js";
import { trainingPanel } from "./panels/training.js";

let buildExercise = () => {};
let cameForBuilder = false;

export const { update, unmount } = livePage({
  className: "stage",
  sheets: ["styles/dialogs", "styles/exercise"],
  player(appRoot) {
    const player = new Player(appRoot);
    cameForBuilder = player.wantsBuilder;
    return player;
  },
  build,
  toggle: (player) => player.toggle(),
  onReturn: ({ player }) => player.wantsBuilder && buildExercise(),
});

/** @param {Stage} stage */
function build(stage) {
  const { root, player } = stage;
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
  if (cameForBuilder) buildExercise();
  player.on(["frame"], () => {
    root.dataset.step = String(player.frame.step);
    root.dataset.trainAccuracy = player.scene.classes.length ? String(player.frame.fits[0]) : "";
  });
}
