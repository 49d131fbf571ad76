// The plane, the prediction at a chosen point, the scores and the loss curve.

import { explainer, iconButton } from "../controls.js";
import { ARROWS, clamp, el, setText } from "../dom.js";
import { className, number, steady } from "../format.js";
import { defined } from "../glossary.js";
import { ICONS } from "../icons.js";
import { paintCurve } from "../paint/curve.js";
import { PlanePainter } from "../paint/plane.js";
import { Surface } from "../paint/surface.js";
import { fitViews } from "../views/fit.js";
import { sliceSentence } from "../views/slice.js";
import { Brush } from "./brush.js";
import { scores } from "./scores.js";
import { unitMap } from "./units.js";

/** @param {Stage} stage */
export function resultPanel(stage) {
  const { player } = stage;
  const [plane, curve] = [new Surface(), new Surface()];
  const planeBox = el(
    "div",
    {
      class: "plane",
      tabindex: 0,
      role: "application",
      "aria-label":
        "Decision boundary. Click, or use the arrow keys, to see a prediction. With a pen chosen, Enter draws.",
    },
    plane.canvas,
  );
  const curveBox = el(
    "div",
    { class: "curve", role: "img", "aria-label": "Loss curve" },
    curve.canvas,
  );
  const readout = el("output", { class: "probe", "aria-live": "off" });
  const clear = iconButton("Clear the point", ICONS.close, () => {
    planeBox.focus();
    player.look({ probe: null });
  });
  const pill = el("div", { class: "pill" }, readout, clear);
  const hintText = el("span", { class: "hint" });
  const followsPoint = () => player.view.view === "point";

  /** @type {PlanePainter} */
  let painter;
  const brush = new Brush(stage, planeBox, () => painter);
  const fit = fitViews(stage, [planeBox, pill]);
  const hint = () => {
    if (player.scene.fit) return "";
    if (followsPoint() && brush.tool === null) return "click a point";
    if (brush.element.matches("[hidden], .withheld")) return "click to predict";
    if (player.scene.classes.length > 2) return ""; // the pens need the room
    if (brush.element.matches(".locked")) return "click to predict";
    return brush.tool === null ? "or click to predict" : "drag on the plane";
  };
  const paint = () => {
    const { frame, overData } = player;
    painter.paint(frame, overData ? unitMap(stage, overData) : undefined);
    paintCurve(curve, stage.colors, player);
    setText(hintText, hint());
    setText(readout, prediction(player.scene, frame) ?? "");
    pill.hidden = !frame.probe;
    // It stays clear of the point that it speaks of.
    const isHigh = frame.probe && painter.to.y(frame.probe.at[1]) < painter.box.height / 4;
    pill.style.top = `${isHigh ? painter.box.height - 30 : 10}px`;
  };
  const layOut = () => {
    plane.resize(planeBox.clientWidth, planeBox.clientHeight);
    curve.resize(curveBox.clientWidth, curveBox.clientHeight);
    painter = new PlanePainter(plane, player.scene, stage.colors);
    paint();
  };
  player.on(["scene", "points", "theme"], layOut);
  player.on(["frame", "tool"], paint);
  new ResizeObserver(layOut).observe(planeBox);
  new ResizeObserver(layOut).observe(curveBox);

  planeBox.onclick = ({ offsetX, offsetY }) => {
    const isOnLegend = offsetY > painter.box.y + painter.box.height;
    if (isOnLegend || brush.tool !== null) return;
    if (followsPoint()) player.look({ point: painter.nearest(offsetX, offsetY), probe: null });
    else player.look({ probe: painter.pointAt(offsetX, offsetY) });
  };
  planeBox.onkeydown = (event) => {
    if (event.key === "Escape") player.look({ probe: null });
    const { box, to } = painter;
    const { probe } = player.view;
    if (event.key === "Enter" && probe) brush.dab(to.x(probe[0]), to.y(probe[1]));
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    if (followsPoint() && brush.tool === null) {
      const { length } = player.scene.points.marks;
      const [across, down] = ARROWS[event.key];
      player.look({ point: (player.view.point + across + down + length) % length });
      return;
    }
    const [dx, dy] = ARROWS[event.key].map((sign) => (probe ? (sign * box.width) / 40 : 0));
    const x = probe ? to.x(probe[0]) : box.x + box.width / 2;
    const y = probe ? to.y(probe[1]) : box.y + box.height / 2;
    player.look({ probe: painter.pointAt(x + dx, y + dy) });
  };

  const about = explainer("the result", () => {
    const { classes, input_names, slice, baselines } = player.scene;
    const terms = defined(
      ...(input_names.length === 2 ? ["Markers", "Background"] : []),
      ...(slice ? ["Markers", "Slice"] : []),
      ...(classes.length && !player.scene.image_side ? ["Boundary"] : []),
      ...(player.scene.fit ? [classes.length ? "Confusion matrix" : "Predicted against true"] : []),
      classes.length ? "Accuracy" : "R²",
      ...(baselines[0] === null ? [] : ["Baseline"]),
      ...["Loss", "Held out", "Step", "Epoch"],
    );
    return slice ? [...terms, el("p", {}, sliceSentence(player.scene))] : terms;
  });

  return el(
    "section",
    { class: "panel result", "aria-label": "Result", "data-panel": "result" },
    el(
      "div",
      { class: "in-sight" },
      el("header", {}, el("h2", {}, "Result"), brush.element, fit.chooser, hintText, ...about),
      fit.element,
      scores(stage),
    ),
    fit.below,
    curveBox,
  );
}

/** @param {Scene} scene @param {Frame} frame */
function prediction({ classes, axes, input_names }, { probe }) {
  if (!probe) return null;
  const values = probe.at.slice(0, input_names.length).map((value, axis) => {
    const { categories } = axes[axis];
    return categories[clamp(Math.round(value), 0, categories.length - 1)] ?? number(value, 10);
  });
  const point = `(${values.join(", ")})`;
  if (typeof probe.prediction === "number") return `${point} → ${steady(probe.prediction, 4)}`;
  const y = probe.outputs[probe.outputs.length > 1 ? classes.indexOf(probe.prediction) : 0];
  return `${point} → ${className(probe.prediction)}, y = ${steady(y, 4)}`;
}
