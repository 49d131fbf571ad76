// The playground page.

import { Player } from "./client/player.js";
import { el } from "./dom.js";
import { livePage } from "./live-page.js";
import { watchBuilder } from "./panels/authorship.js";
import { exerciseBuilder } from "./panels/builder.js";
import { dataPanel } from "./panels/data.js";
import { showChosenPanels } from "./panels/embedding.js";
import { exerciseBanner, locks } from "./panels/exercise.js";
import { handInDialog } from "./panels/hand-in.js";
import { Inspector } from "./panels/inspector.js";
import { networkPanel } from "./panels/network.js";
import { resultPanel } from "./panels/result.js";
import { shareDialog } from "./panels/share.js";
import { notice, statusLine } from "./panels/status.js";
import { tableDialog } from "./panels/table.js";
import { toolbar } from "./panels/toolbar.js";
import { trainingPanel } from "./panels/training.js";
import { spaceTrainsAfterClick } from "./space-key.js";

let buildExercise = () => {};
let cameForBuilder = false;

export const { update, unmount } = livePage({
  className: "stage",
  sheets: [
    "styles/dialogs",
    "styles/exercise",
    "styles/views",
    "styles/inspector",
    "styles/stacked",
    "styles/fit",
    "styles/embedded",
  ],
  player(appRoot) {
    const player = new Player(appRoot);
    cameForBuilder = player.wantsBuilder;
    return player;
  },
  build,
  toggle: (player) => player.toggle(),
  async onReturn({ player }) {
    if (!player.wantsBuilder) return;
    await Promise.resolve(); // so that the link in the address is opened first
    await player.look({});
    buildExercise();
  },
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
  watchBuilder(stage, builder.element);
  const inspector = new Inspector(stage);
  root.prepend(
    exerciseBanner(stage, handIn.open),
    toolbar(stage, share.open, table.open),
    el("div", { class: "settings" }, dataPanel(stage, table.open), trainingPanel(stage)),
    networkPanel(stage, inspector),
    inspector.element,
    resultPanel(stage),
    statusLine(stage),
    notice(stage),
    ...[table, handIn, share, builder].map(({ element }) => element),
  );
  applyLocks();
  showChosenPanels(stage);
  spaceTrainsAfterClick(stage);
  if (cameForBuilder) buildExercise();
  player.on(["frame"], () => {
    root.dataset.step = String(player.frame.step);
    root.dataset.trainAccuracy = player.scene.classes.length ? String(player.frame.fits[0]) : "";
  });
}
