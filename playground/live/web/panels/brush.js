// Drawing and erasing points on the plane.

import { el } from "../dom.js";
import { className } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { marker } from "../paint/markers.js";
import { Surface } from "../paint/surface.js";
import { randomId } from "../tab/session-storage.js";

const ERASER = -1;
const [SPACING, ERASER_REACH] = [14, 14]; // pixels
const GATHERING = 80; // milliseconds for which a stroke's points wait, to travel together
const MOST_AT_ONCE = 400;

export class Brush {
  /** A class, the eraser, or null to click for a prediction. @type {number | null} */
  tool = null;
  element = el("div", { class: "brush", "data-control": "drawing" });
  /** @type {{ added: number[][], erased: Set<number> }} */
  #waiting = { added: [], erased: new Set() };
  #gesture = "";
  #timer = 0;

  /** @param {Stage} stage @param {HTMLElement} plane
   * @param {() => import("../paint/plane.js").PlanePainter} painter */
  constructor(stage, plane, painter) {
    this.stage = stage;
    this.plane = plane;
    this.painter = painter;
    let [outline, dataName] = ["", stage.player.scene.experiment.data.name];
    stage.player.on(["state", "theme"], () => {
      const { scene } = stage.player;
      const { name } = scene.experiment.data;
      const isFixed = stage.player.isFixed("drawing");
      const next = JSON.stringify([scene.classes, !scene.fit, stage.colors.ink, isFixed, name]);
      if (next === outline) return;
      const isGone =
        isFixed ||
        Boolean(scene.fit) ||
        name !== dataName ||
        (this.tool ?? 0) >= scene.classes.length;
      const tool = name === "canvas" && !isFixed ? 0 : null;
      // A point of the earlier data means nothing in this one.
      if (name !== dataName && stage.player.view.probe) stage.player.look({ probe: null });
      [outline, dataName] = [next, name];
      this.#build();
      this.#choose(isGone || this.tool === null ? tool : this.tool);
    });
    plane.onpointerdown = (down) => {
      if (this.tool === null || down.button) return;
      plane.setPointerCapture(down.pointerId);
      this.#send();
      this.#gesture = randomId();
      let last = [Number.NaN, Number.NaN];
      /** @param {PointerEvent} event */
      const follow = ({ offsetX: x, offsetY: y }) => {
        if (this.tool !== ERASER && Math.hypot(x - last[0], y - last[1]) < SPACING) return;
        last = [x, y];
        this.#touch(x, y);
      };
      plane.onpointermove = follow;
      plane.onpointerup = plane.onpointercancel = () => {
        plane.onpointermove = null;
        this.#send();
      };
      follow(down);
    };
  }

  /** For the keyboard. @param {number} x @param {number} y */
  dab(x, y) {
    if (this.tool === null) return;
    this.#gesture = randomId();
    this.#touch(x, y);
    this.#send();
  }

  #build() {
    const { player, colors } = this.stage;
    /** @param {string} label @param {number} tool @param {Node} picture */
    const button = (label, tool, picture) => {
      const onclick = () => this.#choose(this.tool === tool ? null : tool);
      return el("button", { "aria-label": label, title: label, value: tool, onclick }, picture);
    };
    const pens = player.scene.classes.map((label, shape) => {
      const { canvas, context } = new Surface().resize(16, 16);
      marker(context, colors, { x: 8, y: 8, radius: 5, shape, fill: colors.classes[shape] });
      return button(`Draw ${className(label)}`, shape, canvas);
    });
    this.element.hidden = !pens.length || Boolean(player.scene.fit);
    const eraser = button("Erase points", ERASER, icon(ICONS.eraser));
    this.element.replaceChildren(el("span", {}, "Draw"), ...pens, eraser);
  }

  /** @param {number | null} tool */
  #choose(tool) {
    this.tool = tool;
    this.plane.classList.toggle("drawing", tool !== null);
    for (const button of this.element.querySelectorAll("button")) {
      button.ariaPressed = String(Number(button.value) === tool);
    }
    this.stage.player.emit("tool");
  }

  /** @param {number} x @param {number} y */
  #touch(x, y) {
    const painter = this.painter();
    const { box, to } = painter;
    if (x < box.x || x > box.x + box.width || y < box.y || y > box.y + box.height) return;
    const { added, erased } = this.#waiting;
    if (this.tool === ERASER) {
      const { inputs, numbers } = this.stage.player.scene.points;
      numbers.forEach((number, i) => {
        const distance = Math.hypot(to.x(inputs[2 * i]) - x, to.y(inputs[2 * i + 1]) - y);
        if (distance < ERASER_REACH && erased.size < MOST_AT_ONCE) erased.add(number);
      });
    } else {
      added.push([...painter.pointAt(x, y), Number(this.tool)]);
    }
    this.#timer ||= setTimeout(() => this.#send(), GATHERING);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { added, erased } = this.#waiting;
    if (!added.length && !erased.size) return;
    this.#waiting = { added: [], erased: new Set() };
    this.stage.player.send(
      { kind: "draw", drawing: { added, erased: [...erased] } },
      { gesture: this.#gesture },
    );
  }
}
