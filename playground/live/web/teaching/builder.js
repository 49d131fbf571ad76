// The teacher's page for putting a worksheet together, and handing it out.

import { iconButton, withPicker } from "../controls.js";
import { download, el, setText } from "../dom.js";
import { tooLarge } from "../format.js";
import { ICONS } from "../icons.js";
import { labelled } from "../panels/dialog.js";
import { Address } from "../tab/address.js";
import { offerClosedWork, savingNotices } from "../tab/notices.js";
import { thisTab } from "../tab/tab.js";
import { ClassCopy } from "./class-copy.js";
import { ask, encoded } from "./line.js";
import * as page from "./page.js";

const PAGE = "worksheets";
const [UP, DOWN] = ["M5.5 12 10 7.5l4.5 4.5", "M5.5 8l4.5 4.5L14.5 8"];

/** @typedef {{ worksheets: Worksheet[], parts: Record<string, WorksheetPart[]>, limits: TextLimits }} Offer */

export const { update, unmount } = page.teachingPage(PAGE, async (root, appRoot) => {
  const tab = thisTab(appRoot);
  const [offer, saved] = await Promise.all([ask({ kind: "catalog" }), tab.load(PAGE)]);
  if (offer.error) return root.append(el("p", { class: "refused", role: "alert" }, offer.error));
  new Builder(root, appRoot, /** @type {Offer} */ (offer), saved?.record.data);
  const notices = root.appendChild(savingNotices(tab));
  if (!saved?.record.work) offerClosedWork(tab, PAGE, new Address(appRoot, PAGE), notices);
});

class Builder {
  problem = page.problemLine();
  list = el("ol", { class: "parts" });
  /** Drafts that a removal or another worksheet has replaced. @type {Worksheet[]} */
  past = [];
  undo = el("button", { hidden: true, onclick: () => this.#undo() }, "Undo");

  /** @param {HTMLElement} root @param {URL} appRoot @param {Offer} offer @param {Worksheet} [draft] */
  constructor(root, appRoot, offer, draft) {
    this.root = root;
    this.appRoot = appRoot;
    this.offer = offer;
    this.draft = draft ?? structuredClone(offer.worksheets[0]);
    this.title = el("input", { maxlength: offer.limits.title });
    this.title.oninput = () => {
      this.draft.title = this.title.value;
      this.#save();
    };
    const actions = [
      page.actionButton("Get the link", () => this.#publish()),
      page.actionButton("Start a class", () => this.#startClass(), { class: "primary" }),
    ];
    root.append(
      el("div", { class: "line apart" }, el("h3", {}, "Worksheets"), this.#starters()),
      el("div", { class: "line fields" }, labelled("Title", this.title), this.undo, ...actions),
      this.problem,
      this.list,
      this.#adders(),
    );
    this.#draw();
  }

  #starters() {
    const empty = { ...this.offer.worksheets[0], title: "", parts: [] };
    const buttons = [...this.offer.worksheets, empty].map((worksheet) =>
      el("button", { onclick: () => this.#replace(worksheet) }, worksheet.title || "Empty"),
    );
    const picker = withPicker(el("button", {}, "Open a file"), (file) => this.#read(file));
    return el("div", { class: "line" }, el("span", {}, "Start from"), ...buttons, ...picker);
  }

  #adders() {
    const all = Object.values(this.offer.parts).flat();
    const groups = Object.entries(this.offer.parts).map(([label, parts]) => {
      const options = parts.map((part) => el("option", { value: all.indexOf(part) }, part.title));
      return el("optgroup", { label }, ...options);
    });
    const menu = el("select", {}, ...groups);
    const link = el("input", { required: true, placeholder: "Paste it here" });
    const addLinked = async () => {
      if (await this.#read(link.value)) link.value = "";
    };
    return el(
      "div",
      { class: "line adders" },
      el(
        "div",
        { class: "line fields" },
        labelled("A ready-made exercise, or a lesson's view", menu),
        el("button", { onclick: () => this.#add(all[Number(menu.value)]) }, "Add"),
      ),
      el(
        "form",
        { class: "line fields" },
        labelled("The link of your own exercise or lesson view", link),
        page.actionButton("Add the link", addLinked),
      ),
      el("button", { onclick: () => this.#add({}) }, "Add a question"),
    );
  }

  /** A worksheet takes the draft's place, and anything else is added to it.
   * @param {string | File} source */
  async #read(source) {
    const { bytes } = this.offer.limits;
    const { part, worksheet, error } =
      source instanceof File && source.size > bytes
        ? /** @type {Answer<any>} */ ({ error: tooLarge(bytes) })
        : await ask({ kind: "part", content: await encoded(source) });
    setText(this.problem, error ?? "");
    if (worksheet) this.#replace(worksheet);
    if (part) this.#add(part);
    return !error;
  }

  /** @param {WorksheetPart} part */
  #add(part) {
    const most = this.offer.limits.parts;
    if (this.draft.parts.length >= most) {
      return setText(this.problem, `A worksheet can have ${most} parts.`);
    }
    this.draft.parts.push({ ...part });
    return this.#changed(this.draft.parts.length - 1, "textarea");
  }

  /** @param {Worksheet} worksheet */
  #replace(worksheet) {
    this.past.push(this.draft);
    this.draft = structuredClone(worksheet);
    this.#changed();
  }

  #undo() {
    this.draft = this.past.pop() ?? this.draft;
    this.#changed();
    if (this.undo.hidden) this.title.focus();
  }

  /** The focus goes to that control of that part. */
  #changed(index = -1, selector = "") {
    setText(this.problem, "");
    this.#save();
    this.#draw();
    /** @type {HTMLElement | null} */ (this.list.children[index]?.querySelector(selector))?.focus();
  }

  #save() {
    const work = `Worksheet: ${this.draft.title || "no title"}`;
    thisTab(this.appRoot).save(PAGE, { work, data: this.draft });
  }

  #draw() {
    this.title.value = this.draft.title ?? "";
    this.undo.hidden = !this.past.length;
    this.list.replaceChildren(...this.draft.parts.map((part, index) => this.#row(part, index)));
  }

  /** @param {WorksheetPart} part @param {number} index */
  #row(part, index) {
    const [{ parts }, name, kind] = [this.draft, `part ${index + 1}`, page.kindOf(part)];
    const question = el(
      "textarea",
      { rows: 2, "aria-label": `Question of ${name}` },
      part.question,
    );
    question.maxLength = this.offer.limits.question;
    question.placeholder = kind === "question" ? "Your question" : "A question on it (optional)";
    question.oninput = () => {
      part.question = question.value;
      this.#save();
    };
    /** @param {string} way @param {string} outline @param {number} to */
    const mover = (way, outline, to) => {
      const move = () => {
        if (!parts[to]) return;
        [parts[index], parts[to]] = [parts[to], part];
        this.#changed(to, `[data-way=${way}]`);
      };
      const attributes = { "data-way": way, "aria-disabled": String(!parts[to]) };
      return iconButton(`Move ${name} ${way}`, outline, move, attributes);
    };
    const remove = () => {
      this.#replace({ ...this.draft, parts: parts.filter((other) => other !== part) });
      this.undo.focus();
    };
    const address = part.lesson ?? (part.exercise && `?${part.exercise}`);
    const label = address
      ? el("a", { href: new URL(address, this.appRoot), target: "_blank" }, page.labelOf(part))
      : page.labelOf(part);
    return el(
      "li",
      {},
      el("span", {}, el("small", {}, `${index + 1}${part.title ? ` · ${kind}` : ""}`), label),
      question,
      el(
        "div",
        {},
        mover("up", UP, index - 1),
        mover("down", DOWN, index + 1),
        iconButton(`Remove ${name}`, ICONS.close, remove),
      ),
    );
  }

  /** @param {string} kind @returns {Promise<Answer<any>>} */
  async #send(kind) {
    const reply = this.draft.parts.length
      ? await ask({ kind, content: await encoded(this.draft), root: this.appRoot.href })
      : { error: "The worksheet is empty. Add a part to it." };
    setText(this.problem, reply.error ?? "");
    return reply;
  }

  async #startClass() {
    const { key, class_id } = await this.#send("start");
    if (!key) return;
    await ClassCopy.open(this.appRoot, class_id, key);
    page.goTo(new URL(`class?id=${class_id}`, this.appRoot));
  }

  async #publish() {
    const { file, query, invitation } = await this.#send("publish");
    if (!file) return;
    const name = `${this.draft.title || "worksheet"}.json`;
    const save = () => download(new Blob([file], { type: "application/json" }), name);
    const link = el("input", { readonly: true, "aria-label": "Link", value: invitation?.url });
    /** @param {string} path @param {string} label */
    const opener = (path, label) =>
      el(
        "a",
        { href: new URL(`${path}?${query ?? "file=1"}`, this.appRoot), target: "_blank" },
        label,
      );
    const copy = page.copyButton("Copy", () => link.value, { class: "primary" });
    page.showDialog(
      this.root,
      "Hand out the worksheet",
      "",
      el("p", {}, "With no class, each student hands in one file, which you then check."),
      invitation && el("div", { class: "line" }, link, copy),
      invitation
        ? page.qrCode(invitation)
        : el("p", {}, "It is too large for a link. Students open its file under Join a class."),
      el(
        "div",
        { class: "line apart" },
        el("button", { onclick: save }, "Download the worksheet"),
        query && opener("join", "Try it as a student"),
        opener("hand-ins", "Check its hand-ins"),
      ),
    );
  }
}
