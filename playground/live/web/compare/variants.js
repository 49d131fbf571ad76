// The setting that varies, and a card for each variant: its value, its boundary and a link to it.

import { explainer, iconButton, menu } from "../controls.js";
import { download, el, setText } from "../dom.js";
import { count } from "../format.js";
import { addSettingTerms, defined } from "../glossary.js";
import { ICONS, icon } from "../icons.js";
import { editor } from "./editors.js";
import { legend } from "./legend.js";
import { badge, LETTERS } from "./presentation.js";
import { Tile } from "./tile.js";

/** @param {Board} board */
export function variantsPanel(board) {
  const { player, catalog } = board;
  addSettingTerms(catalog);
  const vary = menu("Vary", player.scene.variations, (vary) => player.change(() => ({ vary })));
  const addOne = () =>
    player.scene.spare &&
    player.change(({ values }) => ({ values: [...values, player.scene.spare ?? values[0]] }));
  const add = el("button", { onclick: addOne }, icon(ICONS.plus), "Add a variant");
  const [base, row, key] = [
    el("span"),
    el("div", { class: "cards" }),
    el("div", { class: "legend" }),
  ];
  const fairness = el("span", { class: "fairness" });

  /** @type {ReturnType<typeof card>[]} */
  let cards = [];
  let madeFor = "";
  const paint = () => {
    for (const each of cards) each.paint();
  };
  const layOut = () => {
    for (const each of cards) each.layOut();
    paint();
  };
  player.on(["scene", "theme"], () => {
    const { scene } = player;
    vary.value = scene.options.vary;
    add.ariaDisabled = String(!scene.spare); // `disabled` would lose the keyboard's focus
    add.title = scene.spare ? "" : "Six is the most";
    setText(base, scene.base);
    base.title = scene.base;
    setText(fairness, scene.fairness);
    key.replaceChildren(...legend(board), fairness);
    row.classList.toggle("matrices", scene.image_side > 0 && scene.classes.length > 0);
    // Cards stay where they can, so that the keyboard's focus does.
    const kind = `${scene.options.vary} ${scene.variants.length}`;
    if (kind !== madeFor) {
      if (row.matches(":focus-within")) add.focus();
      cards = scene.variants.map((_, lane) => card(board, lane));
      row.replaceChildren(...cards.map((each) => each.element));
      madeFor = kind;
    }
    for (const each of cards) each.show();
    layOut();
  });
  player.on(["frame"], paint);
  new ResizeObserver(layOut).observe(row);

  const varied = () => catalog.settings.filter(({ link }) => link === vary.value);
  const about = explainer("the comparison", () =>
    defined(
      ...new Set([
        "Variant",
        ...varied().map(({ label }) => label),
        ...(player.scene.input_names.length === 2 ? ["Markers", "Background"] : []),
        ...["Loss", player.scene.classes.length ? "Accuracy" : "R²", "Held out"],
        ...["Gradient", "Optimizer", "Rate", "Batch", "Step", "Compute time", "Seed"],
      ]),
    ),
  );

  return el(
    "section",
    { class: "panel variants", "aria-label": "Variants" },
    el("header", {}, el("h2", {}, "Vary the"), vary, base, add, ...about),
    row,
    key,
  );
}

/** @param {Board} board @param {number} lane */
function card(board, lane) {
  const { player, appRoot } = board;
  const letter = LETTERS[lane];
  const value = editor(board, lane);
  const remove = iconButton(`Remove ${letter}`, ICONS.close, () =>
    player.change(({ values }) => ({ values: values.toSpliced(lane, 1) })),
  );
  const [tile, chip, size] = [new Tile(), el("span", { class: "tag" }), el("span")];
  const picture = el("div", { class: "tile", role: "img" }, tile.surface.canvas, chip);
  const open = el(
    "a",
    { target: "_blank", "aria-label": `Open ${letter} in the playground` },
    "playground",
    icon(ICONS.right),
  );
  const save = async () => {
    const { file } = await player.send({ kind: "export", variant: lane });
    if (!file) return;
    download(new Blob([file], { type: "application/json" }), `variant-${letter}.json`);
    player.say(
      "This variant is too large for a link. Open the downloaded model in the playground.",
    );
  };
  const asFile = el(
    "button",
    { onclick: save, "aria-label": `Download ${letter}` },
    "model",
    icon(ICONS.download),
  );

  return {
    element: el(
      "div",
      { class: "variant", role: "group", "aria-label": `Variant ${letter}` },
      el("div", {}, badge(lane), ...value.above),
      remove,
      picture,
      el("div", {}, value.below ?? size, open, asFile),
    ),
    show() {
      const { variants } = player.scene;
      const { name, link, parameters } = variants[lane];
      value.show();
      setText(size, `${count(parameters)} parameters`);
      picture.setAttribute("aria-label", `The prediction of ${letter}, ${name}`);
      [remove.disabled, open.hidden, asFile.hidden] = [variants.length < 2, !link, Boolean(link)];
    },
    layOut: () => tile.layOut(picture.clientWidth, player.scene, lane, board.colors),
    paint() {
      const { scene, frame } = player;
      const { step, diverged, plane } = frame.lanes[lane];
      tile.paint(plane);
      const own = scene.options.axis === "time" ? `step ${count(step)}` : "";
      setText(chip, diverged ? `diverged after step ${count(step)}` : own);
      const link = scene.variants[lane].link?.replace(/end=1$/, step ? `step=${step}&$&` : "$&");
      open.href = `${appRoot}?${link}`;
    },
  };
}
