// Hand in: the model, in a file that the teacher can tell from the rest of the class's.

import { el, setText } from "../dom.js";
import { dialog, labelled } from "./dialog.js";
import { exportModel } from "./files.js";

/** @param {Stage} stage */
export function handInDialog({ player }) {
  const name = el("input", { required: true, pattern: ".*\\S.*", maxlength: 60, autofocus: true });
  const form = el(
    "form",
    { class: "line", method: "dialog" },
    labelled("Your name or student number", name),
    el("button", { class: "primary" }, "Download"),
  );
  form.onsubmit = async () => {
    const fileName = `${name.value.trim()} - ${player.state.exercise?.title || "exercise"}`;
    if (await exportModel(player, "model", fileName)) {
      player.say("Your model is in your downloads. Send that file to your teacher.");
    }
  };
  const remark = el("p", { class: "remark" }, "It goes into the file's name, and nowhere else.");
  const warning = el("p", { class: "refused" });
  const sheet = dialog("Hand in", "hand-in", warning, form, remark);

  function open() {
    player.pause();
    const { shortfall } = player.frame;
    warning.hidden = !shortfall;
    setText(warning, `The goal is not met: ${shortfall}. You can hand in all the same.`);
    sheet.showModal();
  }
  return { element: sheet, open };
}
