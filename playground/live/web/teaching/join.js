// The students' page: into a class or a worksheet, and then the list of its parts.

import { withPicker } from "../controls.js";
import { el, setText } from "../dom.js";
import { labelled } from "../panels/dialog.js";
import { remember } from "../tab/session-storage.js";
import { Attempt, indexIn } from "./attempt.js";
import { ask, encoded } from "./line.js";
import * as page from "./page.js";

const TEACHER_SEES =
  "Your teacher sees your name, the part that you are at, and your run in each exercise as it trains. They see your written answers when you hand in. The board may be on the projector.";

const PRIMARY = { class: "primary" };

export const { update, unmount } = page.teachingPage("join", async (root, appRoot) => {
  const fields = new URLSearchParams(location.search);
  const attempt = fields.has("work") && (await Attempt.open(appRoot, fields.get("work") ?? ""));
  // The bar has all of a part that is only a question.
  if (attempt) return attempt.parts[indexIn(location.search)] ?? showOverview(root, attempt);
  const entrance = new Entrance(root, appRoot);
  if (fields.has("class")) return entrance.open({ kind: "find", code: fields.get("class") });
  if (!fields.has("worksheet")) return entrance.askForCode();
  return entrance.open({ kind: "worksheet", content: await encoded(location.search) });
});

class Entrance {
  problem = page.problemLine();

  /** @param {HTMLElement} root @param {URL} appRoot */
  constructor(root, appRoot) {
    this.root = root;
    this.appRoot = appRoot;
  }

  async askForCode() {
    const code = el("input", { class: "code", required: true, maxlength: 12, autocomplete: "off" });
    Object.assign(code, { autocapitalize: "characters", spellcheck: false });
    const find = () => this.open({ kind: "find", code: code.value });
    const picker = withPicker(el("button", {}, "Open a worksheet's file"), async (file) =>
      this.open({ kind: "worksheet", content: await encoded(file) }),
    );
    this.#show(
      "Join a class",
      this.#form("The code on the board", code, page.actionButton("Next", find, PRIMARY)),
      el("div", { class: "line" }, ...picker),
      this.#earlier(await Attempt.all(this.appRoot)),
    );
    code.focus();
  }

  /** @param {Command} command */
  async open(command) {
    const reply = await ask(command);
    if (reply.error) {
      setText(this.problem, reply.error);
      return this.problem.isConnected || this.askForCode();
    }
    setText(this.problem, "");
    const given = /** @type {GivenWorksheet} */ (reply);
    const source = given.class_id ?? given.digest;
    const earlier = (await Attempt.all(this.appRoot)).filter(({ data }) => data.source === source);
    const title = given.worksheet.title || "Worksheet";
    if (given.class_id) return this.#askForName(title, given, this.#earlier(earlier));
    const begin = async () => this.#enter(await Attempt.begin(this.appRoot, given));
    if (given.work || !earlier.length) return begin();
    const afresh = el("div", { class: "line" }, page.actionButton("Start afresh", begin));
    return this.#show(title, this.#earlier(earlier), afresh);
  }

  /** @param {string} title @param {GivenWorksheet} given @param {HTMLElement | false} earlier */
  #askForName(title, given, earlier) {
    const name = el("input", { required: true, maxlength: given.limits.name, autocomplete: "off" });
    // Made before the first try, so that a lost reply does not put the name on the board twice.
    const token = [...crypto.getRandomValues(new Uint8Array(16))]
      .map((byte) => byte.toString(16).padStart(2, "0"))
      .join("");
    const join = async () => {
      const reply = await ask({ kind: "join", class_id: given.class_id, token, name: name.value });
      if (reply.error) return setText(this.problem, reply.error);
      return this.#enter(await Attempt.begin(this.appRoot, given, { token, name: reply.name }));
    };
    const label = earlier ? "Or join as someone else" : "Your name";
    const form = this.#form(label, name, page.actionButton("Join", join, PRIMARY));
    this.#show(title, earlier, form, el("p", { class: "remark" }, TEACHER_SEES));
    (earlier ? earlier.querySelector("button") : name)?.focus();
  }

  /** @param {Awaited<ReturnType<typeof Attempt.all>>} attempts */
  #earlier(attempts) {
    const rows = attempts.map(({ id, work, data, savedAt }) => {
      const resume = async () => this.#enter(await Attempt.open(this.appRoot, id));
      const label = data.name ? `Go on as ${data.name}` : "Go on";
      const what = el("span", {}, work, el("small", {}, page.WHEN.format(savedAt)));
      return el("li", {}, what, page.actionButton(label, resume));
    });
    const list = el("ul", { class: "rows" }, ...rows);
    return rows.length > 0 && el("section", {}, el("h4", {}, "Work in this browser"), list);
  }

  /** @param {Attempt | null} attempt */
  #enter(attempt) {
    if (!attempt) return;
    remember("worksheet", attempt.id);
    page.goTo(attempt.addressOf(attempt.progress.current ?? 0), true);
  }

  /** @param {string} label @param {HTMLElement} field @param {HTMLElement} button */
  #form(label, field, button) {
    return el("form", { class: "line" }, labelled(label, field), button);
  }

  /** @param {string} title @param {(HTMLElement | false)[]} content */
  #show(title, ...content) {
    const all = [el("h3", {}, title), this.problem, ...content];
    this.root.replaceChildren(...all.filter((each) => each !== false));
  }
}

/** @param {HTMLElement} root @param {Attempt} attempt */
function showOverview(root, attempt) {
  const rows = attempt.parts.map((part, index) => {
    const link = page.pageLink(attempt.addressOf(index), {}, `${index + 1}. ${page.labelOf(part)}`);
    const what = el("span", {}, link, el("small", {}, part.question));
    return el("li", {}, what, attempt.isDone(index) && el("b", { class: "done" }, "✓ Done"));
  });
  const leave = () =>
    page.offerChoices(
      root,
      "Leave the worksheet",
      "Whoever uses this browser can go on with the work that is kept in it, so delete it on a shared computer. What you have handed in stays with your teacher.",
      {
        "Keep my work": () => attempt.leave(false),
        "Delete my work": () => attempt.leave(true),
      },
    );
  root.append(
    el("h3", {}, attempt.title),
    el("ol", { class: "rows" }, ...rows),
    el("p", { class: "remark" }, attempt.progress.token && TEACHER_SEES),
    el("div", { class: "line" }, el("button", { onclick: leave }, "Leave the worksheet")),
  );
}
