// Share: a link to copy, and a QR code for the projector.

import { checkRow } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { Raster } from "../paint/surface.js";
import { isAuthorOf } from "./authorship.js";
import { dialog } from "./dialog.js";
import { iframeCode, panelChoice } from "./embedding.js";
import { exportModel } from "./files.js";

const WHITE_AND_BLACK = Uint32Array.of(0xffffffff, 0xff000000);
const ONLY_HERE =
  "This link works on this computer only, so it has no QR code. For a class, join the class's network, start the app without --server.address, and open it at this computer's address on that network.";

/** @param {Stage} stage @param {() => void} buildExercise */
export function shareDialog(stage, buildExercise) {
  const { player } = stage;
  const choices = el("div", { class: "segments", role: "group", "aria-label": "What to share" });
  const link = el("input", { readonly: true, "aria-label": "Link", onfocus: () => link.select() });
  const copy = el("button", { class: "primary" }, "Copy");
  copy.onclick = () => {
    link.select();
    // The Clipboard API is refused on a classroom's plain http.
    setText(copy, document.execCommand("copy") ? "Copied" : "Press Ctrl+C");
  };
  const linkRow = el("div", { class: "line" }, link, copy);
  const raster = new Raster();
  const code = el("div", { class: "qr", role: "img", "aria-label": "QR code of the link" });
  const remark = el("p", { class: "remark", role: "status" });
  const file = el("button", { class: "primary" }, "Download the model file");
  const build = el("button");
  build.onclick = () => {
    sheet.close();
    buildExercise();
  };
  const check = el("a", { target: "_blank" }, "Check hand-ins for this exercise");
  let shared = "start";
  const panels = panelChoice(() => show(shared));
  const embed = checkRow("Embed in a page", () => show(shared));
  const footer = el("div", { class: "line apart" }, choices, embed.element, build);
  const sheet = dialog(
    "Share",
    "share",
    footer,
    panels.element,
    code,
    linkRow,
    remark,
    check,
    file,
  );

  /** @param {string} what */
  async function show(what) {
    const page = location.origin + location.pathname;
    const { view, layer, point } = player.view;
    const isEmbedded = embed.box.checked;
    const shown = { view, layer, point, panels: isEmbedded ? panels.chosen() : [] };
    shared = what;
    const { share } = await player.send({ kind: "share", page, what, shown });
    if (!share) return;
    const { url, squares, too_large, is_local } = share;
    panels.element.hidden = !isEmbedded;
    link.ariaLabel = isEmbedded ? "Embed code" : "Link";
    for (const choice of choices.querySelectorAll("button")) {
      choice.ariaPressed = String(choice.value === what);
    }
    link.value = (url && isEmbedded ? iframeCode(url) : url) ?? "";
    setText(copy, "Copy");
    file.onclick = () => exportModel(player, what === "exercise" ? what : "model");
    check.hidden = !url || isEmbedded || what !== "exercise";
    check.href = `${page.replace(/\/?$/, "/")}hand-ins?${link.value.split("?")[1] ?? ""}`;
    [linkRow.hidden, file.hidden, code.hidden] = [!url, Boolean(url), !squares || isEmbedded];
    if (squares) {
      const side = Math.sqrt(squares.length);
      code.replaceChildren(raster.paint(new Int8Array(squares), side, WHITE_AND_BLACK));
      code.style.setProperty("--squares", String(side + 8));
    }
    const remarks = [
      too_large && `${too_large} Hand out the model file instead: Open brings it back.`,
      url && !squares && !is_local && !isEmbedded && "This link is too long for a QR code.",
      url?.includes("table=") && "The link holds the rows of your table.",
      is_local && ONLY_HERE,
    ];
    setText(remark, remarks.filter(Boolean).join(" "));
    if (!sheet.open && sheet.isConnected) sheet.showModal();
  }

  /** @param {string} [what] */
  function open(what) {
    player.pause();
    const { frame, state } = player;
    const offered = [
      ...(state.exercise ? [["exercise", "The exercise"]] : []),
      ["start", state.exercise ? "My run" : "From the start"],
      ...(frame.step ? [["step", `At step ${count(frame.step)}`]] : []),
    ];
    choices.replaceChildren(
      ...offered.map(([value, label]) =>
        el("button", { value, onclick: () => show(value) }, label),
      ),
    );
    setText(build, state.exercise ? "Edit the exercise…" : "Make an exercise…");
    build.hidden = Boolean(state.exercise && !isAuthorOf(state.exercise));
    embed.box.checked = false;
    show(what ?? offered[0][0]);
  }
  return { element: sheet, open };
}
