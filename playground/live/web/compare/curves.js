// The variants' curves, overlaid, by step or by compute time.

import { menu } from "../controls.js";
import { clamp, el } from "../dom.js";
import { number } from "../format.js";
import { paintAxes, stepMarks } from "../paint/curve.js";
import { Surface, ticks, write } from "../paint/surface.js";
import { FINISH } from "./player.js";
import { duration, HUES, isLoss, LETTERS, MEASURES } from "./presentation.js";
import { measureScale } from "./scales.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 20, 6, 31];
const ROW = 2 + MEASURES.length;
const LABEL_HEIGHT = 12;

/** @param {Board} board */
export function curvesPanel(board) {
  const { player } = board;
  const surface = new Surface();
  const box = el("div", { class: "curve", role: "img", "aria-label": "Curves" }, surface.canvas);
  const measure = menu("Measure", {}, (measure) => player.change(() => ({ measure })));
  const axes = /** @type {const} */ ([
    ["step", "by step"],
    ["time", "by compute time"],
  ]).map(([axis, label]) =>
    el("button", { value: axis, onclick: () => changeAxis(player, axis) }, label),
  );
  axes[1].title = "The CPU time of the training steps alone, as measured on this server";

  let isLog = false;
  const paint = () => {
    isLog = costRatio(player.frame) > (isLog ? 3 : 6); // two thresholds, so that it cannot flicker
    paintCurves(surface, board, isLog ? logTimeScale : timeScale);
  };
  player.on(["scene"], () => {
    const { options, measures } = player.scene;
    const choices = Object.entries(measures);
    measure.replaceChildren(...choices.map(([value, label]) => el("option", { value }, label)));
    measure.value = options.measure;
    for (const button of axes) button.ariaPressed = String(button.value === options.axis);
  });
  player.on(["frame", "theme"], paint);
  new ResizeObserver(() => {
    surface.resize(box.clientWidth, box.clientHeight);
    paint();
  }).observe(box);

  return el(
    "section",
    { class: "panel curves", "aria-label": "Curves" },
    el("header", {}, el("h2", {}, "Curves"), measure, el("div", { class: "features" }, ...axes)),
    box,
  );
}

/** Stays at the end, or else goes to the last moment that all the variants have passed.
 * @param {Board["player"]} player @param {CompareOptions["axis"]} axis */
function changeAxis(player, axis) {
  if (axis === player.scene.options.axis || player.isWaiting) return;
  const { lanes, is_last } = player.frame;
  const alive = lanes.filter((lane) => !lane.diverged);
  const places = alive.map((lane) => (axis === "time" ? lane.seconds : lane.step));
  player.change(() => ({ axis }), is_last ? FINISH : Math.min(...places, FINISH));
}

/** A lane's points up to the moment shown, and those after it, as place and value.
 * @param {Board["player"]} player @param {number} lane */
function series({ scene, frame, curves, furthest }, lane) {
  const { axis, measure, steps } = scene.options;
  const [rows, now, column] = [curves[lane], frame.lanes[lane], MEASURES.indexOf(measure)];
  /** @type {Pair} */
  const head = [axis === "time" ? now.seconds : now.step, now.scores[column] ?? 0];
  /** @type {Pair[][]} */
  const [past, later] = [[], [head]];
  const last = Math.min(furthest[lane] ?? 0, steps);
  for (let i = 0; i < rows.length && rows[i] <= last; i += ROW) {
    /** @type {Pair} */
    const point = [rows[i + (axis === "time" ? 1 : 0)], rows[i + 2 + column]];
    if (rows[i] !== now.step) (rows[i] < now.step ? past : later).push(point);
  }
  return { past: [...past, head], later, head };
}

/** Logarithmic, with step 0 on the left edge. @param {number[]} times @param {number} from @param {number} to */
function logTimeScale(times, from, to) {
  const levels = times.filter(Boolean).map(Math.log10);
  const low = Math.min(...levels) - 0.2;
  const high = Math.max(...levels, low + 2);
  /** @param {number} seconds */
  const place = (seconds) =>
    from + ((to - from) * Math.max(Math.log10(seconds) - low, 0)) / (high - low);
  const length = Math.floor(high) - Math.ceil(low) + 1;
  const decades = Array.from({ length }, (_, i) => 10 ** (Math.ceil(low) + i));
  return { title: "compute time (log)", marks: timeMarks(decades, place), place };
}

/** @param {number[]} times @param {number} from @param {number} to */
function timeScale(times, from, to) {
  const last = Math.max(...times, 0.002);
  /** @param {number} seconds */
  const place = (seconds) => from + ((to - from) * seconds) / last;
  return { title: "compute time", marks: timeMarks(ticks(0, last, 5), place), place };
}

/** @param {number[]} times @param {(seconds: number) => number} place @returns {[number, string][]} */
const timeMarks = (times, place) => times.map((time) => [place(time), duration(time, number)]);

/** How many times dearer a step of the slowest variant is than one of the quickest.
 * @param {CompareFrame} frame */
function costRatio({ lanes }) {
  const costs = lanes.filter(({ step }) => step).map(({ step, seconds }) => seconds / step);
  return costs.length ? Math.max(...costs) / Math.min(...costs) : 1;
}

/** @param {number} steps @param {number} from @param {number} to */
function stepScale(steps, from, to) {
  /** @param {number} step */
  const place = (step) => from + ((to - from) * step) / steps;
  return { title: "step", marks: stepMarks(steps, place), place };
}

/** @param {Surface} surface @param {Board} board @param {typeof timeScale} byTime */
function paintCurves(surface, { player, colors }, byTime) {
  const { scene } = player;
  const context = surface.wiped();
  const [right, foot] = [surface.width - RIGHT, surface.height - BOTTOM];
  const box = { x: LEFT, y: TOP, width: right - LEFT, height: foot - TOP };
  const lanes = player.frame.lanes.map((_, lane) => series(player, lane));
  const points = lanes.flatMap(({ past, later }) => [...past, ...later]);
  const starts = lanes.map(({ past }) => past[0][1]);
  const worst = isLoss(scene.options.measure) ? 20 * Math.max(...starts) : -0.25;
  const y = measureScale(
    scene,
    points.map(([, value]) => value),
    worst,
    foot,
    TOP,
  );
  const x =
    scene.options.axis === "time"
      ? byTime(
          points.map(([seconds]) => seconds),
          LEFT,
          right,
        )
      : stepScale(scene.options.steps, LEFT, right);
  paintAxes(context, colors, box, x, y);

  context.save();
  context.beginPath();
  context.rect(LEFT - 4, TOP - 4, box.width + 8, box.height + 4);
  context.clip();
  Object.assign(context, { lineWidth: 1.8, lineJoin: "round" });
  lanes.forEach(({ past, later, head }, lane) => {
    context.strokeStyle = context.fillStyle = colors.classes[HUES[lane]];
    // Steps after the one shown are faded: the timeline was rewound.
    for (const part of [later, past]) {
      context.globalAlpha = part === later ? 0.22 : 1;
      context.beginPath();
      for (const [place, value] of part) context.lineTo(x.place(place), y.place(value));
      context.stroke();
    }
    context.beginPath();
    context.arc(x.place(head[0]), y.place(head[1]), 2.8, 0, 2 * Math.PI);
    context.fill();
  });
  context.restore();
  const heads = lanes.map(({ head }, lane) => ({ lane, x: x.place(head[0]), y: y.place(head[1]) }));
  paintLetters(context, colors, heads, foot);
}

/** Each curve's letter at its head, moved apart where heads are close.
 * @param {CanvasRenderingContext2D} context @param {Board["colors"]} colors
 * @param {{ lane: number, x: number, y: number }[]} heads @param {number} foot */
function paintLetters(context, colors, heads, foot) {
  heads.sort((a, b) => a.y - b.y);
  for (const head of heads) head.y = clamp(head.y, TOP + 2, foot - 7);
  for (const [order, sign] of /** @type {const} */ ([
    [heads, 1],
    [heads.toReversed(), -1],
  ])) {
    order.forEach((head, i) => {
      for (const other of order.slice(0, i).filter(({ x }) => Math.abs(x - head.x) < 12)) {
        head.y = sign * Math.max(sign * head.y, sign * other.y + LABEL_HEIGHT);
      }
      head.y = Math.min(head.y, foot - 7);
    });
  }
  Object.assign(context, {
    font: `700 13px ${colors.font}`,
    strokeStyle: colors.paper,
    lineWidth: 3,
  });
  for (const { lane, x, y } of heads) {
    context.fillStyle = colors.classes[HUES[lane]];
    context.strokeText(LETTERS[lane], x + 11, y);
    write(context, LETTERS[lane], x + 11, y);
  }
}
