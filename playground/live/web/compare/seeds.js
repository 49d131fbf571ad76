// Repeats over seeds: a dot for each run, and a line through the runs that share a seed.

import { numberBox } from "../controls.js";
import { clamp, el, setText } from "../dom.js";
import { count } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { paintAxes } from "../paint/curve.js";
import { Surface, write } from "../paint/surface.js";
import { HUES, isLoss, LETTERS } from "./presentation.js";
import { measureScale } from "./scales.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 4, 16, 31];

/** @param {Board} board */
export function seedsPanel(board) {
  const { player } = board;
  const [surface, hint] = [new Surface(), el("p")];
  const box = el("div", { class: "curve" }, surface.canvas, hint);
  const label = "Each variant's result from each seed";
  Object.assign(surface.canvas, { role: "img", ariaLabel: label });
  const toggle = () => {
    if (button.ariaDisabled === "true") return;
    if (player.isRepeating) player.stopRepeating();
    else player.repeat();
  };
  const [button, caption] = [el("button", { onclick: toggle }), el("span")];
  button.append(icon(ICONS.dice), caption);
  const seeds = numberBox(board, "Seeds", (seeds) => player.change(() => ({ seeds })), {
    isWhole: true,
  });

  const show = () => {
    const { options } = player.scene;
    const [values, isBySeed] = [player.seeds?.values ?? [], options.vary === "seed"];
    seeds.show(options.seeds);
    setText(caption, player.isRepeating ? "Stop" : "Repeat");
    // `disabled` would lose the keyboard's focus.
    button.ariaDisabled = String(isBySeed || Boolean(player.seeds?.verdict));
    seeds.element.disabled = isBySeed;
    const offer = `One run can be lucky. Repeat trains every variant again from ${options.seeds} new seeds, on the same data, and counts who wins each.`;
    const already = "These variants differ by their seed alone, so every difference is luck.";
    setText(hint, isBySeed ? already : player.isRepeating ? "Training…" : offer);
    hint.hidden = values.length > 0;
    surface.resize(box.clientWidth, box.clientHeight).canvas.hidden = !values.length;
    if (values.length) paintSeeds(surface, board, values);
  };
  player.on(["scene", "seeds", "theme"], show);
  new ResizeObserver(show).observe(box);

  return el(
    "section",
    { class: "panel seeds", "aria-label": "Repeats" },
    el("header", {}, el("h2", {}, "Is it luck?"), el("label", {}, seeds.element, "seeds"), button),
    box,
  );
}

/** @param {Surface} surface @param {Board} board @param {SeedResults["values"]} values */
function paintSeeds(surface, { player: { scene }, colors }, values) {
  const { context, width, height } = surface;
  const box = { x: LEFT, y: TOP, width: width - LEFT - RIGHT, height: height - TOP - BOTTOM };
  const foot = TOP + box.height;
  const known = values.flat().filter((value) => value !== null);
  const worst = isLoss(scene.options.measure) ? Math.max(10, 1e3 * Math.min(...known)) : -0.25;
  const y = measureScale(scene, known.length ? known : [1], worst, foot, TOP);
  const gap = box.width / scene.variants.length;
  /** Each seed keeps its own place in every column, so that equal results stay apart.
   * @param {number} lane */
  const x = (lane, seed = (values.length - 1) / 2) =>
    LEFT + gap * (lane + 0.5 + 0.4 * ((seed + 0.5) / values.length - 0.5));
  /** @type {[number, string][]} */
  const marks = scene.variants.map((_, lane) => [x(lane), LETTERS[lane]]);
  const title = `at step ${count(scene.options.steps)}; a line joins one seed's runs`;
  paintAxes(context, colors, box, { title, marks }, y);

  const rows = values.map((row, seed) =>
    row.map((value, lane) => {
      const place = value === null ? Number.NaN : y.place(value);
      return {
        x: x(lane, seed),
        y: clamp(place, TOP, foot),
        isBeyond: place < TOP || place > foot,
      };
    }),
  );
  Object.assign(context, { strokeStyle: colors.muted, globalAlpha: 0.25 });
  for (const row of rows) {
    context.beginPath();
    for (const dot of row) context.lineTo(dot.x, dot.y);
    context.stroke();
  }
  context.globalAlpha = 1;
  scene.variants.forEach((_, lane) => {
    context.fillStyle = context.strokeStyle = colors.classes[HUES[lane]];
    for (const dot of rows.map((row) => row[lane])) {
      context.beginPath();
      context.arc(dot.x, dot.y, 3, 0, 2 * Math.PI);
      if (dot.isBeyond) context.stroke();
      else context.fill();
    }
    const diverged = values.filter((row) => row[lane] === null).length;
    context.fillStyle = colors.ink;
    context.font = `${gap < 60 ? 9 : 11}px ${colors.font}`;
    if (diverged) write(context, `${diverged} diverged`, x(lane), 6);
  });
}
