// Export and Open.

import { base64 } from "../client/wire.js";
import { withPicker, withPopover } from "../controls.js";
import { download, el } from "../dom.js";
import { count, tooLarge } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { paintLabelledConfusion } from "../paint/confusion.js";
import { paintCurve } from "../paint/curve.js";
import { PlanePainter } from "../paint/plane.js";
import { Surface, write } from "../paint/surface.js";
import { showsPlane } from "../views/fit.js";
import { paintFit } from "../views/predicted.js";
import { heldAt } from "../views/slice.js";
import { scoreTexts } from "./scores.js";

/** @param {Stage["player"]} player @param {string} what @param {string} name @param {string} type */
async function exportFile(player, what, name, type) {
  const { file } = await player.send({ kind: "export", what });
  if (file) download(new Blob([file], { type }), name);
  return Boolean(file);
}

/** @param {Stage["player"]} player @param {"model" | "exercise"} what */
export const exportModel = (player, what = "model", name = String(what)) =>
  exportFile(player, what, `${name}.json`, "application/json");

/** @param {AnyClient} player @param {File} file */
export async function openModel(player, file) {
  const limit = player.catalog.limits.file_bytes;
  if (file.size > limit) player.say(tooLarge(limit));
  else await player.pauseAndSend({ kind: "model", content: await base64(file) });
}

/** @param {Stage} stage @param {(file: Blob) => void} openTable */
export function fileButtons(stage, openTable) {
  const { player } = stage;

  const exportPicture = async () => {
    const { still } = await player.send({ kind: "show" }, { sharp: true });
    if (still) picture(stage, still).toBlob((blob) => blob && download(blob, "playground.png"));
  };
  const opener = el("button", {}, icon(ICONS.download), "Export");
  const choices = el("div", { class: "choices" });
  choices.onclick = () => {
    choices.hidePopover();
    opener.focus();
  };
  /** @param {string} label @param {string} detail @param {() => void} onclick */
  const offer = (label, detail, onclick) =>
    choices.append(el("button", { onclick }, label, el("small", {}, detail)));
  offer("Model (JSON)", "Predicts outside the app, and reopens here", () => exportModel(player));
  offer("Picture (PNG)", "The result and the loss curve", exportPicture);
  offer("Curves (CSV)", "Loss and accuracy against the step", () =>
    exportFile(player, "curves", "curves.csv", "text/csv"),
  );
  offer("numpy script", "The weights, and a predict function to read", () =>
    exportFile(player, "numpy", "model_numpy.py", "text/x-python"),
  );
  offer("PyTorch script", "The network, its data, and a loop that trains on", () =>
    exportFile(player, "torch", "model_torch.py", "text/x-python"),
  );
  offer("Replay (HTML)", "Plays this run offline, on a slide or a course page", () =>
    exportFile(player, "html", "replay.html", "text/html"),
  );

  /** @param {File} file */
  const open = (file) =>
    /\.(csv|tsv|xlsx?|ods)$/i.test(file.name) ? openTable(file) : openModel(player, file);

  return [
    ...withPopover(opener, choices),
    ...withPicker(el("button", {}, icon(ICONS.upload), "Open"), open),
  ];
}

/** @param {Stage} stage @param {Frame} frame */
function picture(stage, frame) {
  const { player, colors } = stage;
  const { scene } = player;
  const [width, margin, density] = [520, 16, 3];
  const plane = new Surface().resize(width, 550, density);
  if (showsPlane(stage)) new PlanePainter(plane, scene, colors).paint(frame);
  else if (frame.fit?.confusion) paintLabelledConfusion(plane, colors, scene, frame.fit.confusion);
  else paintFit(plane, colors, { scene, frame });
  const curve = new Surface().resize(width, 180, density);
  paintCurve(curve, colors, { curve: player.curve, state: player.state, frame });

  const sheet = new Surface().resize(width + 2 * margin, 820, density);
  const { context } = sheet;
  context.fillStyle = colors.paper;
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.drawImage(plane.canvas, margin, margin, width, plane.height);
  context.drawImage(curve.canvas, margin, 630, width, curve.height);
  if (scene.slice && showsPlane(stage)) {
    Object.assign(context, { font: `12px ${colors.font}`, fillStyle: colors.muted });
    const others = `A slice: each other input is held at its ${heldAt(scene)}.`;
    write(context, others, margin + 6, 573, "left");
  }
  context.font = `13px ${colors.font}`;
  const { fitName, rows } = scoreTexts(scene, frame);
  rows.forEach((row, index) => {
    context.fillStyle = index ? colors.heldOut : colors.ink;
    const name = index ? "Held out (dashed)" : `Training, step ${count(frame.step)} (solid)`;
    const text = row && `${name}: loss ${row.loss}, ${fitName} ${row.fit}`;
    write(context, text ?? "", margin + 44, 596 + 18 * index, "left");
  });
  return sheet.canvas;
}
