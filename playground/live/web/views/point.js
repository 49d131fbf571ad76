// One point: the buttons that send its values forward and its error back, and the chain rule.

import { el, setText } from "../dom.js";
import { className, number } from "../format.js";
import { tabs } from "./chooser.js";
import { Motion } from "./picture.js";

const DIGITS = 4;

export class PointFlow {
  /** @type {"forward" | "back"} */
  direction = "forward";

  /** @param {Stage} stage @param {() => void} paint */
  constructor({ player }, paint) {
    this.sweep = new Motion(1400, paint);
    const caption = el("p", { class: "caption" });
    /** @param {PointFlow["direction"]} direction */
    const send = (direction) => {
      this.direction = direction;
      this.sweep.start();
      write();
    };
    const directions = tabs(
      "Direction",
      /** @type {[PointFlow["direction"], string][]} */ ([
        ["forward", "Values forward"],
        ["back", "Error back"],
      ]),
      (direction) => {
        send(direction);
        paint();
      },
    );
    const write = () => {
      const { point } = player.frame;
      directions.show(this.direction);
      if (point) setText(caption, describe(point, this.direction, player.scene));
    };
    /** @type {number | undefined} */
    let index;
    player.on(["frame"], () => {
      const { point } = player.frame;
      if (point && point.index !== index) send("forward");
      else write();
      index = point?.index;
    });
    this.element = el("div", { class: "flow", "data-views": "point" }, directions.element, caption);
  }
}

/** @param {OnePoint} point @param {string} direction @param {Scene} scene */
function describe({ targets, outputs, loss }, direction, { classes, target_center, target_scale }) {
  if (direction === "back") {
    return "Each unit shows its error δ = ∂loss/∂z, and each edge δ times its weight. Click an edge for its chain rule.";
  }
  const unit = targets.length > 1 ? targets.indexOf(1) : 0;
  const isScaled = target_center !== 0 || target_scale !== 1;
  const alone = isScaled ? "In standardised units, the" : "The";
  const whose = targets.length > 1 ? `For ${className(classes[unit])}, the` : alone;
  return `${whose} output is y = ${number(outputs[unit])} and the target t = ${number(targets[unit])}; the loss is ${number(loss)}. An edge shows input times weight.`;
}

/** The factors of one parameter's gradient, with their numbers.
 * @param {Chain} chain @param {number} row @param {string} symbol Of the parameter. */
export function chainRule(chain, row, symbol) {
  const { dloss_dv, dv_dz } = chain;
  if (chain.places) {
    const sum = number(chain.dloss_dw[row], DIGITS);
    return [`∂loss/∂${symbol} = Σ δ × input = ${sum}, over the filter's ${chain.places} places`];
  }
  /** @type {[string, number][]} */
  const factors =
    dloss_dv === undefined || dv_dz === undefined
      ? [["∂loss/∂z", chain.dloss_dz]]
      : [
          ["∂loss/∂v", dloss_dv],
          ["∂v/∂z", dv_dz],
        ];
  factors.push([`∂z/∂${symbol}`, chain.dz_dw[row]]);
  /** @type {Record<string, string>} */
  const meanings = {
    "∂loss/∂z": "the output's error",
    "∂loss/∂v": "sent back to it",
    "∂v/∂z": "its slope",
    "∂z/∂w": "the input",
  };
  /** @param {string} sign @param {string} name @param {number} value */
  const line = (sign, name, value) =>
    el(
      "div",
      {},
      el("span", {}, sign),
      el("span", {}, name),
      el("b", {}, number(value, DIGITS)),
      el("span", {}, meanings[name] ?? ""),
    );
  return [
    ...factors.map(([name, value], i) => line(i ? "×" : "", name, value)),
    line("=", `∂loss/∂${symbol}`, chain.dloss_dw[row]),
  ];
}
