// For data of many inputs: which two the plane shows, and where it holds the others.

import { menu } from "../controls.js";
import { el, setText } from "../dom.js";
import { count, number } from "../format.js";

/** @param {Scene} scene */
export const heldAt = ({ experiment }) =>
  experiment.data.categories ? "median or commonest value" : "median";

/** @param {Scene} scene */
export function sliceSentence(scene) {
  const { slice, input_names, experiment } = scene;
  if (!slice) return "";
  const others = input_names.flatMap((name, i) => {
    const value = experiment.data.categories?.[i][slice.held[i]] ?? number(slice.held[i], 4);
    return slice.pair.includes(i) ? [] : [`${name}\u00a0=\u00a0${value}`];
  });
  return `A slice. Held at the ${heldAt(scene)}: ${others.join(", ")}.`;
}

/** @param {Stage} stage */
export function sliceChooser({ player }) {
  const menus = el("div", { class: "axes" });
  const remark = el("p", { class: "remark" });
  const element = el("div", { class: "slice" }, menus, remark);
  let names = String(player.scene.input_names);
  player.on(["scene"], () => {
    const { slice, input_names, fit, points } = player.scene;
    // Inputs and images that were chosen in the earlier data mean nothing in this one.
    if (names !== String(input_names)) {
      const { across, strokes, probe } = player.view;
      if (across || strokes.length || probe) {
        player.look({ across: null, up: null, strokes: [], probe: null });
      }
      names = String(input_names);
      menus.replaceChildren();
    }
    if (!slice || !fit) return;
    const choices = new Map(input_names.map((label, i) => [String(i), { label }]));
    if (!menus.hasChildNodes()) {
      menus.append(
        ...["across", "up"].map((axis, at) => {
          const select = menu(`Input ${axis}`, choices, (i) => choose(at, Number(i)));
          return el("label", {}, axis, select);
        }),
      );
    }
    menus.querySelectorAll("select").forEach((select, at) => {
      select.value = String(slice.pair[at]);
    });
    const some = fit.shown.length < points.marks.length;
    const drawn = some ? `${count(fit.shown.length)} points are drawn. ` : "";
    setText(remark, drawn + sliceSentence(player.scene));
    remark.title = remark.textContent;
  });

  /** Choosing the other axis's input swaps the two. @param {number} at @param {number} input */
  function choose(at, input) {
    const pair = [...(player.scene.slice?.pair ?? [])];
    if (pair[1 - at] === input) pair[1 - at] = pair[at];
    pair[at] = input;
    player.look({ across: pair[0] + 1, up: pair[1] + 1, probe: null });
  }
  return element;
}
