// The board's cards, one for each student. They change in place, so that nothing blinks.

import { iconButton } from "../controls.js";
import { el, setText } from "../dom.js";
import { count } from "../format.js";
import { ICONS } from "../icons.js";
import { labelOf } from "./page.js";

export class Cards {
  element = el("ul", { class: "cards", "aria-label": "Students" });
  /** @type {Map<string, ReturnType<typeof studentCard>>} */
  #byStudent = new Map();

  /** @param {URL} appRoot @param {(id: string, name: string) => void} remove */
  constructor(appRoot, remove) {
    this.appRoot = appRoot;
    this.remove = remove;
  }

  /** @param {Card[]} cards @param {KeptClass} kept */
  show(cards, kept) {
    const focused = /** @type {HTMLElement | null} */ (this.element.querySelector(":focus"));
    const before = this.#byStudent;
    this.#byStudent = new Map();
    cards.forEach((card, index) => {
      const view = before.get(card.id) ?? studentCard(this.appRoot, this.remove);
      this.#byStudent.set(card.id, view);
      view.show(card, kept);
      const there = this.element.children[index] ?? null;
      if (there !== view.element) this.element.insertBefore(view.element, there);
    });
    while (this.element.children.length > cards.length) this.element.lastChild?.remove();
    focused?.focus({ preventScroll: true }); // moving a card loses it
  }
}

/** @param {URL} appRoot @param {(id: string, name: string) => void} remove */
function studentCard(appRoot, remove) {
  const [name, status, place, score, remark] = [el("b"), el("mark"), el("p"), el("p"), el("p")];
  const picture = el("img", { alt: "What the network predicts", hidden: true });
  const run = el("a", { target: "_blank", hidden: true }, "Open a copy");
  const done = el("span", { class: "progress", role: "img" });
  const remover = iconButton("Remove", ICONS.close, () => {});
  /** @type {Card["link"]} */
  let link;
  remark.className = "diagnosis";
  const element = el(
    "li",
    {},
    el("div", { class: "picture" }, picture),
    el("header", {}, name, remover),
    el("div", {}, place, score, el("p", {}, status, run)),
    done,
    remark,
  );

  /** @param {Card} card @param {KeptClass} kept */
  function show(card, { worksheet, hidesNames }) {
    const shownName = hidesNames ? `Student ${card.number}` : (card.name ?? "");
    const part = card.part === null ? undefined : worksheet?.parts[card.part];
    element.dataset.status = card.status;
    setText(name, shownName);
    name.title = shownName;
    remover.ariaLabel = remover.title = `Remove ${shownName}`;
    remover.onclick = () => remove(card.id, shownName);
    setText(status, card.status);
    setText(place, part ? `${(card.part ?? 0) + 1}. ${labelOf(part)}` : "At no part");
    setText(score, card.score ? `${card.score}, step ${count(card.step ?? 0)}` : "");
    setText(remark, card.remark);
    const flags = card.done ?? [];
    if (done.dataset.flags !== String(flags)) {
      done.dataset.flags = String(flags);
      done.ariaLabel = done.title = `${flags.filter(Boolean).length} of ${flags.length} parts done`;
      done.replaceChildren(...flags.map((isDone) => el("i", { class: isDone && "done" })));
    }
    if (card.picture !== undefined) [picture.hidden, link] = [!card.picture, card.link];
    if (card.picture) picture.src = `data:image/png;base64,${card.picture}`;
    run.hidden = !link;
    run.href = new URL(`?${link}&step=${card.step}`, appRoot).href;
  }
  return { element, show };
}
