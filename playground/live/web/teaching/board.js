// One class, for its teacher: the code, the students' cards, and the marks.

import { sleep } from "../client/transport.js";
import { download, el, setText } from "../dom.js";
import { savingNotices } from "../tab/notices.js";
import { Cards } from "./cards.js";
import * as page from "./page.js";

const REFRESH_MS = 500;
const KEEP_LINK =
  "Keep the private link somewhere safe: outside this browser, nothing else opens this class. Give it to no student.";

export class BoardPage {
  problem = page.problemLine();
  /** @type {ClassBoard | undefined} */
  board;
  /** @type {Invitation | undefined} */
  invitation;
  /** A class with no students opens with its code shown large. */
  view = "";
  /** What the marks on the screen were made from. */
  #marked = "";
  /** @type {(() => void)[]} */
  #painters = [];
  #marks = el("div");
  #marksSummary = el("p", { role: "status" });

  /** @param {HTMLElement} root @param {URL} appRoot
   * @param {import("./class-copy.js").ClassCopy} copy */
  constructor(root, appRoot, copy) {
    this.root = root;
    this.appRoot = appRoot;
    this.copy = copy;
    root.append(this.problem);
  }

  async keepCurrent() {
    while (this.root.isConnected) {
      const [{ gone }] = await Promise.all([this.#refresh(), sleep(REFRESH_MS)]);
      if (gone === "deleted") return this.root.replaceChildren(this.problem);
    }
  }

  /** @returns {Promise<Answer>} */
  async #refresh() {
    if (!this.invitation) {
      const reply = await this.#ask("class", { root: this.appRoot.href });
      if (reply.error) return reply;
      this.invitation = reply.invitation;
      await this.copy.note({ worksheet: reply.worksheet });
      this.#build(reply.invitation);
    }
    const reply = await this.#ask("board", { since: this.board?.revision ?? 0 });
    this.root.classList.toggle("out-of-date", Boolean(reply.error));
    if (reply.error) return reply;
    this.board = /** @type {ClassBoard} */ (reply);
    this.#paint();
    await this.copy.follow(this.board);
    await this.#refreshMarks();
    return reply;
  }

  async #refreshMarks() {
    const hides_names = Boolean(this.copy.kept.hidesNames);
    const handIns = this.board?.cards.map(({ id, handed_at }) => `${id} ${handed_at}`).sort();
    const wanted = JSON.stringify([hides_names, handIns]);
    if (this.view !== "Marks" || wanted === this.#marked) return;
    const { html, summary, left } = await this.#ask("marks", { hides_names });
    if (!html || hides_names !== Boolean(this.copy.kept.hidesNames)) return;
    this.#marked = left ? "" : wanted;
    const { scrollTop = 0, scrollLeft = 0 } = this.#marks.firstElementChild ?? {};
    this.#marks.innerHTML = html; // the server has escaped all that anyone wrote
    this.#marks.firstElementChild?.scrollTo(scrollLeft, scrollTop);
    setText(this.#marksSummary, left ? `Checking… ${left} to go.` : summary);
  }

  /** @param {string} kind */
  async #ask(kind, details = {}) {
    const reply = await this.copy.ask(kind, details);
    setText(this.problem, reply.error ?? "");
    return reply;
  }

  #paint() {
    for (const paint of this.#painters) paint();
  }

  /** @param {(board: ClassBoard) => void} paint */
  #onPaint(paint) {
    this.#painters.push(() => this.board && paint(this.board));
  }

  /** @param {Invitation} invitation */
  #build(invitation) {
    const cards = new Cards(this.appRoot, (student, name) =>
      page.offerChoices(this.root, `Remove ${name}`, "Their hand-in is deleted too.", {
        Remove: () => this.#ask("remove", { student }),
      }),
    );
    const welcome = this.#invitationPanel(invitation);
    const marks = el("section", { "aria-label": "Marks and downloads", hidden: true });
    marks.append(
      el("div", { class: "line" }, this.#marksSummary, ...this.#downloads()),
      this.#marks,
    );
    this.#onPaint((board) => {
      cards.show(board.cards, this.copy.kept);
      this.view ||= board.cards.length ? "Board" : "Invite";
      [marks.hidden, cards.element.hidden] = [this.view !== "Marks", this.view === "Marks"];
      welcome.hidden = this.view !== "Invite";
    });
    this.root.replaceChildren(
      this.#heading(invitation),
      this.#toolbar(),
      this.problem,
      welcome,
      cards.element,
      marks,
      this.#footer(invitation),
      savingNotices(this.copy),
    );
  }

  /** @param {Invitation} invitation */
  #invitationPanel(invitation) {
    const code = el("b", { class: "code" });
    this.#onPaint((board) => setText(code, board.code));
    const copy = page.copyButton("Copy the students' link", () => invitation.url);
    const words = el("p", {}, "Go to ", el("b", {}, invitation.address), " and enter", code);
    return el("div", { class: "invitation" }, el("div", {}, words, copy), page.qrCode(invitation));
  }

  /** @param {Invitation} invitation */
  #heading(invitation) {
    const code = el("b", { class: "code", "data-testid": "code" });
    const joining = el("p", { class: "joining" }, el("span", {}, invitation.address), code);
    if (invitation.qr) joining.append(page.qrCode(invitation));
    this.#onPaint((board) => setText(code, board.code));
    const title = el("h3", {}, this.copy.kept.worksheet?.title || "Class");
    return el("div", { class: "line apart" }, title, joining);
  }

  #toolbar() {
    const { copy } = this;
    /** @param {string} label @param {() => boolean} isOn @param {() => unknown} press */
    const toggle = (label, isOn, press) => {
      const button = el("button", {}, label);
      button.onclick = async () => {
        const pressed = press();
        this.#paint();
        await pressed;
        await this.#refresh();
      };
      this.#onPaint(() => button.setAttribute("aria-pressed", String(isOn())));
      return button;
    };
    const views = ["Invite", "Board", "Marks"].map((view) =>
      toggle(
        view,
        () => this.view === view,
        () => Object.assign(this, { view }),
      ),
    );
    const hideNames = () => {
      this.#marked = "";
      this.#marks.replaceChildren();
      return copy.note({ hidesNames: !copy.kept.hidesNames });
    };
    const isClosed = () => !this.board?.is_open;
    const tally = el("p", { class: "tally" });
    this.#onPaint(({ cards }) => {
      const stuck = cards.filter(({ status }) => status === "stuck").length;
      const handed = cards.filter(({ handed_at }) => handed_at).length;
      setText(tally, `${cards.length} joined, ${stuck} stuck, ${handed} handed in`);
    });
    return el(
      "div",
      { class: "line" },
      ...views,
      tally,
      toggle("Hide names", () => Boolean(copy.kept.hidesNames), hideNames),
      toggle("Close joining", isClosed, () => this.#ask("joining", { is_open: isClosed() })),
    );
  }

  #downloads() {
    /** @param {string} label @param {string} kind @param {string} extension */
    const button = (label, kind, extension) =>
      page.actionButton(label, async () => {
        const { content } = await this.#ask(kind);
        if (content) download(new Blob([content]), `marks-${this.board?.code}.${extension}`);
      });
    return [button("CSV", "csv", "csv"), button("CSV with the models", "archive", "zip")];
  }

  /** @param {Invitation} invitation */
  #footer(invitation) {
    const { copy } = this;
    const leave = async () => {
      await copy.delete();
      page.goTo(new URL("class", this.appRoot), true);
    };
    const close = () =>
      page.offerChoices(
        this.root,
        "Delete or forget the class",
        "Deleting erases its names, answers and hand-ins for good. Forgetting only takes it off this browser, as you should on a shared computer: the private link still opens it.",
        {
          "Delete the class": async () => (await this.#ask("delete")).error ?? leave(),
          "Forget it here": leave,
        },
      );
    const privateLink = new URL(`class?id=${copy.id}#${copy.kept.key}`, invitation.url).href;
    const copier = page.copyButton("Copy the private link", () => privateLink);
    copier.addEventListener("click", () => copy.note({ hasCopiedLink: true }));
    const note = el("p", { class: "remark" });
    this.#onPaint(({ expires_at }) => {
      const expiry = `The class and its hand-ins are deleted on ${page.DATE.format(1000 * expires_at)}.`;
      setText(note, copy.kept.hasCopiedLink ? expiry : `${KEEP_LINK} ${expiry}`);
      copier.classList.toggle("primary", !copy.kept.hasCopiedLink);
    });
    return el(
      "footer",
      { class: "line" },
      note,
      copier,
      el("button", { onclick: close }, "Delete or forget…"),
    );
  }
}
