// Setting a weight by dragging its edge, and a bias by dragging its unit.

import { el, setText } from "../dom.js";
import { number } from "../format.js";
import { randomId } from "../tab/session-storage.js";
import { SLACK } from "./dragging.js";

const PER_PIXEL = 0.02;

/** Training stops, or it would pull the weight from under the hand.
 * @param {Stage} stage @param {Parameter} parameter @param {number} value @param {string} gesture */
export function setByHand({ player }, { layer, row, unit }, value, gesture) {
  player.pause();
  return player.send({ kind: "edit", layer, row, unit, value }, { key: gesture, gesture });
}

/** A finger scrolls here, and has the inspector's sliders instead.
 * @param {Stage} stage @param {HTMLElement} diagram
 * @param {(event: PointerEvent) => (Parameter & { value: number, name: string }) | undefined} under
 * @param {(parameter: Parameter | null) => void} highlight */
export function dragByHand(stage, diagram, under, highlight) {
  const { player, root } = stage;
  const tip = root.appendChild(el("div", { class: "tip", hidden: true }));
  let isHeld = false;
  /** @param {PointerEvent} event @param {string} text */
  const say = ({ clientX, clientY }, text) => {
    setText(tip, text);
    tip.hidden = !text;
    tip.style.cssText = `left:${clientX + 14}px;top:${clientY + 16}px`;
  };

  diagram.onpointermove = diagram.onpointerleave = (event) => {
    if (isHeld || event.pointerType === "touch") return;
    const found = event.type === "pointermove" && !event.buttons ? under(event) : undefined;
    const isFree = !player.isFixed("editing");
    diagram.classList.toggle("over-edge", found?.name === "weight" && isFree);
    highlight(found ?? null);
    say(event, found ? `${found.name} ${number(found.value)}${isFree ? " · drag ↕" : ""}` : "");
  };

  diagram.onpointerdown = (down) => {
    delete diagram.dataset.dragged;
    const found = !down.button && down.pointerType !== "touch" && under(down);
    if (!found || player.isFixed("editing")) return;
    const [listening, gesture] = [new AbortController(), randomId()];
    const { signal } = listening;
    isHeld = true;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const rise = down.clientY - event.clientY;
      if (!diagram.dataset.dragged && Math.abs(rise) < SLACK) return;
      diagram.dataset.dragged = "yes";
      diagram.setPointerCapture(down.pointerId); // the plane goes back to the boundary
      const value = Number((found.value + rise * PER_PIXEL).toFixed(2));
      say(event, `${found.name} ${number(value)}`);
      setByHand(stage, found, value, gesture);
    };
    const release = () => {
      listening.abort();
      [isHeld, tip.hidden] = [false, true];
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  };
}
