// Dragging layers in, along and out. Pointer events make mouse, pen and touch the same thing.

import { el } from "../dom.js";

export const SLACK = 5; // pixels that a click may wander before it is a drag

/**
 * @typedef {object} Drag
 * @property {() => (Node | string)[]} ghost
 * @property {(slot: number | null) => void} drop The gap between layers, or null for outside.
 * @property {boolean} [removes] Whether a drop outside removes what is dragged.
 */

/** @param {HTMLElement} root @param {HTMLElement} area Holds the `.column` elements. */
export function dragging(root, area) {
  const marker = el("div", { class: "slot", hidden: true });
  const ghost = el("div", { class: "ghost", hidden: true });
  root.append(marker, ghost);

  /** @param {PointerEvent} event */
  function slotAt({ clientX: x, clientY: y }) {
    const { left, right, top, bottom, height } = area.getBoundingClientRect();
    marker.hidden = x < left || x > right || y < top || y > bottom;
    if (marker.hidden) return null;
    const columns = [...area.querySelectorAll(".column")].map((c) => c.getBoundingClientRect());
    const slot = columns.slice(1, -1).filter((box) => box.left + box.width / 2 < x).length;
    marker.style.cssText = `left:${columns[slot].right - 2}px;top:${top}px;height:${height}px`;
    return slot;
  }

  /** @param {HTMLElement} handle @param {Drag} drag */
  return function makeDraggable(handle, drag) {
    handle.addEventListener("pointerdown", (down) => {
      if (down.button !== 0 || !down.isPrimary || handle.matches(":disabled")) return;
      const listening = new AbortController();
      const { signal } = listening;
      let isDragging = false;
      const finish = () => {
        listening.abort();
        marker.hidden = ghost.hidden = true;
        handle.classList.remove("lifted");
      };

      /** @param {PointerEvent} event */
      const follow = (event) => {
        const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
        if (!isDragging && distance < SLACK) return;
        if (!isDragging) ghost.replaceChildren(...drag.ghost());
        isDragging = true;
        handle.dataset.dragged = "yes";
        handle.classList.add("lifted");
        ghost.hidden = false;
        ghost.style.cssText = `left:${event.clientX}px;top:${event.clientY}px`;
        ghost.classList.toggle("removing", slotAt(event) === null && Boolean(drag.removes));
      };
      /** @param {PointerEvent} event */
      const release = (event) => {
        if (isDragging) drag.drop(slotAt(event));
        finish();
      };

      delete handle.dataset.dragged;
      handle.setPointerCapture(down.pointerId);
      addEventListener("pointermove", follow, { signal });
      addEventListener("pointerup", release, { signal });
      addEventListener("pointercancel", finish, { signal });
      addEventListener("keydown", ({ key }) => key === "Escape" && finish(), { signal });
    });
  };
}

/** A drag ends in a click on its handle, which is not a press of it. @param {MouseEvent} click */
export const endsADrag = (click) =>
  click.detail > 0 && Boolean(/** @type {HTMLElement} */ (click.currentTarget).dataset.dragged);
