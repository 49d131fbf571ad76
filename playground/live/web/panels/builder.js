// The exercise builder. The stage beside it is the preview: it shows what students will see.

import { menu, numberBox } from "../controls.js";
import { el, setText } from "../dom.js";
import { randomId } from "../tab/session-storage.js";
import { dialog, labelled } from "./dialog.js";

const STATES = {
  free: { label: "free" },
  locked: { label: "locked" },
  hidden: { label: "hidden" },
};
const FIRST = {
  title: "",
  task: "",
  locked: ["data", "drawing", "holdout"],
  hidden: [],
  goal: null,
};
const LIMITS = /** @type {const} */ (["units", "features", "steps"]);
const NO_LIMIT = Number.POSITIVE_INFINITY;

/** @param {Stage} stage @param {() => void} share */
export function exerciseBuilder(stage, share) {
  const { player, catalog, root } = stage;
  /** The form as the builder opened it, in JSON. Closed like that, the opening is taken back. */
  let untouched = "";
  let gesture = "";
  const goal = { percent: 95, units: NO_LIMIT, features: NO_LIMIT, steps: NO_LIMIT };
  /** @param {string} state */
  const named = (state) => menus.filter((one) => one.value === state).map(({ name }) => name);
  const limits = () =>
    Object.fromEntries(LIMITS.map((name) => [name, goal[name] === NO_LIMIT ? null : goal[name]]));
  const exercise = () => ({
    title: title.value,
    task: task.value,
    locked: named("locked"),
    hidden: named("hidden"),
    goal: measure.value ? { percent: goal.percent, on: measure.value, ...limits() } : null,
  });
  /** The settings on the stage become the exercise's start, unless it keeps the one that it has. */
  const apply = (keepsStart = false) => {
    conditions.hidden = !measure.value;
    for (const { field, box } of boxes) box.show(goal[field]);
    const command = { kind: "exercise", exercise: exercise(), keeps_start: keepsStart };
    return player.send(command, { key: keepsStart ? undefined : gesture, gesture });
  };
  const preview = () => apply();

  const title = el("input", { maxlength: catalog.limits.title, oninput: preview });
  const task = el("textarea", { maxlength: catalog.limits.task, rows: 3, oninput: preview });
  const measures = {
    "": { label: "none" },
    "held-out": { label: "on the held-out points" },
    training: { label: "on the training points" },
  };
  const measure = menu("Goal", measures, preview);
  /** @param {keyof typeof goal} field @param {string} label @param {object} options */
  const condition = (field, label, options) => {
    /** @param {number} value */
    const enter = (value) => {
      goal[field] = value;
      preview();
    };
    const [box, caption] = [numberBox(stage, label, enter, options), el("span", {}, label)];
    return { field, box, caption, element: el("div", { class: "pair" }, caption, box.element) };
  };
  const boxes = [
    condition("percent", "Least fit", { unit: "%" }),
    condition("units", "Most hidden units", { isWhole: true, infinity: "any" }),
    condition("features", "Most features", { isWhole: true, infinity: "any" }),
    condition("steps", "Most steps", { isWhole: true, infinity: "any" }),
  ];
  const conditions = el("div", {}, ...boxes.map(({ element }) => element));
  const menus = Object.entries(catalog.controls).map(([name, { label }]) =>
    Object.assign(menu(`Control: ${label}`, STATES, preview), { name }),
  );
  const done = el("button", { class: "primary" }, "Get the link");
  done.onclick = async () => {
    if ((await preview()).error) return;
    untouched = "";
    sheet.close();
    share();
  };

  const sheet = dialog(
    "Exercise",
    "builder",
    el(
      "div",
      { class: "scrolling" },
      labelled("Title", title),
      labelled("Task", task),
      labelled("Goal", measure),
      conditions,
      el("p", { class: "remark" }, "Locks are a teaching aid, not security: a link can be edited."),
      ...menus.map((one) => el("div", { class: "pair" }, catalog.controls[one.name].label, one)),
    ),
    done,
  );
  // Only modal dialogs close on Escape by themselves. In a number box, it takes back the typing.
  sheet.onkeydown = ({ key, target }) => {
    if (key === "Escape" && !conditions.contains(/** @type {Node} */ (target))) sheet.close();
  };
  sheet.onclose = () => {
    root.classList.remove("building");
    if (JSON.stringify(exercise()) !== untouched) return;
    player.send(() => ({ kind: player.undoOffers.gesture === gesture ? "undo" : "show" }));
  };

  function open() {
    player.pause();
    const given = player.state.exercise ?? FIRST;
    [title.value, task.value, measure.value] = [given.title, given.task, given.goal?.on ?? ""];
    for (const one of menus) {
      const isIn = (/** @type {string[]} */ names) => names.includes(one.name);
      one.value = isIn(given.hidden) ? "hidden" : isIn(given.locked) ? "locked" : "free";
    }
    goal.percent = given.goal?.percent ?? 95;
    const most = /** @type {Record<string, unknown>} */ (given.goal ?? {});
    for (const name of LIMITS) goal[name] = Number(most[name] ?? NO_LIMIT);
    [untouched, gesture] = [JSON.stringify(exercise()), randomId()];
    root.classList.add("building");
    sheet.show();
    title.focus();
    apply(true); // a trial of the exercise is not its start
  }
  player.on(["scene"], () =>
    setText(boxes[0].caption, player.scene.classes.length ? "Least accuracy" : "Least R², in %"),
  );
  return { element: sheet, open };
}
