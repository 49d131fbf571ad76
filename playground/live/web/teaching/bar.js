// The bar above every page while a worksheet is open: its parts, the question, and Hand in.

import { el, setText } from "../dom.js";
import { savingNotices } from "../tab/notices.js";
import { remember } from "../tab/session-storage.js";
import { Attempt, indexIn } from "./attempt.js";
import { showHandIn } from "./hand-in.js";
import { Membership } from "./membership.js";
import { attach, kindOf, labelOf, newRoot, pageLink, showDialog, TIME } from "./page.js";

/** @type {{ attempt: Attempt, root: HTMLElement, follow(): void } | undefined} */
let bar;

/** @param {ShadowRoot} parent @param {URL} appRoot @param {string} id Of the attempt. */
export async function showIn(parent, appRoot, id) {
  const attempt = await Attempt.open(appRoot, id);
  if (!attempt || (attempt.isElsewhere && !bar)) return;
  remember("worksheet", id);
  // So that nothing of one worksheet, such as its reports, goes on under another.
  if (bar && bar.attempt !== attempt) return location.reload();
  bar ??= worksheetBar(attempt);
  document.documentElement.dataset.worksheet = "";
  await attach(parent, bar.root);
  bar.follow();
}

/** @param {Attempt} attempt */
function worksheetBar(attempt) {
  const { progress, parts } = attempt;
  const membership = progress.token ? new Membership(attempt) : null;
  const overview = pageLink(new URL(`join?work=${attempt.id}`, attempt.appRoot), {}, attempt.title);
  const links = parts.map((_, index) => {
    const link = pageLink("", {}, String(index + 1));
    // Two parts may show the same view, so the address alone cannot tell which is meant.
    link.addEventListener("click", () => attempt.note({ current: index }), { capture: true });
    return link;
  });
  const question = el("span");
  const answer = el("textarea", { maxlength: attempt.given.limits.answer, rows: 2 });
  answer.placeholder = "Your answer";
  answer.oninput = () => attempt.notePart(progress.current ?? 0, { answer: answer.value });
  const asking = el("label", { class: "question" }, question, answer);
  const state = el("small", { role: "status" });
  const handIn = el("button", { onclick: () => showHandIn(root, attempt, membership) }, "Hand in");
  const warning = el("p", { class: "refused", role: "alert" });
  const root = newRoot("worksheet");
  root.append(
    el("nav", { "aria-label": "Worksheet" }, overview, el("div", {}, ...links)),
    asking,
    el("div", { class: "handing" }, handIn, state),
    warning,
    savingNotices(attempt),
  );

  attempt.on(["change"], () => {
    const { current, handedAt, hasChanged } = progress;
    links.forEach((link, index) => {
      const isDone = attempt.isDone(index);
      link.href = attempt.addressOf(index);
      link.title = `Part ${index + 1}: ${labelOf(parts[index])}${isDone ? ", done" : ""}`;
      link.ariaLabel = link.title;
      link.ariaCurrent = index === current ? "step" : null;
      link.classList.toggle("done", isDone);
    });
    const part = current === null ? null : parts[current];
    asking.hidden = !part?.question;
    setText(question, part?.question ?? "");
    const text = current === null ? "" : progress.parts[current].answer;
    if (answer.value !== text) answer.value = text;
    root.classList.toggle("only-question", Boolean(part && kindOf(part) === "question"));
    handIn.classList.toggle("primary", parts.every((_, i) => attempt.isDone(i)) && !handedAt);
    const since = hasChanged ? ", changed since" : "";
    setText(state, handedAt ? `Handed in ${TIME.format(1000 * handedAt)}${since}` : progress.name);
    setText(warning, membership?.problem ?? "");
  });
  attempt.channel.addEventListener("message", () => showTakenOver(root), { once: true });
  new ResizeObserver(() => {
    const height = `${root.offsetHeight + 10}px`; // with Streamlit's gap
    if (root.offsetHeight) document.documentElement.style.setProperty("--worksheet-height", height);
  }).observe(root);

  function follow() {
    const current = partAt(attempt);
    if (current !== progress.current) attempt.note({ current });
    if (current !== null && isAtLesson(attempt, current)) {
      attempt.notePart(current, { isMet: true, address: location.pathname + location.search });
    }
    const { player } = attempt;
    if (player?.part && player.part.query !== player.address.query) player.followAddress();
  }
  // Streamlit and the lessons change the address without an event.
  setInterval(follow, 500);
  root.addEventListener("click", follow, { capture: true });
  return { attempt, root, follow };
}

/** A lesson's question stays while the student looks at other views and pages.
 * @param {Attempt} attempt */
function partAt(attempt) {
  const { current } = attempt.progress;
  if (new URLSearchParams(location.search).get("work") === attempt.id) {
    return attempt.parts[indexIn(location.search)] ? indexIn(location.search) : null;
  }
  const indexes = [...(current === null ? [] : [current]), ...attempt.parts.keys()];
  const lesson = indexes.find((index) => isAtLesson(attempt, index));
  return lesson ?? (current !== null && attempt.parts[current].lesson ? current : null);
}

/** @param {Attempt} attempt @param {number} index */
function isAtLesson({ parts, given, appRoot }, index) {
  if (!parts[index].lesson) return false;
  const { pathname, searchParams } = new URL(parts[index].lesson, appRoot);
  // A lesson leaves its first view out of the address.
  const first = given.first_views[pathname.slice(appRoot.pathname.length)];
  const shown = new URLSearchParams(location.search).get("view") ?? first;
  return pathname === location.pathname && shown === (searchParams.get("view") ?? first);
}

/** @param {HTMLElement} root */
function showTakenOver(root) {
  const text = el(
    "p",
    {},
    "This worksheet has been opened in another tab, which now has your work.",
  );
  const back = el("button", { class: "primary", onclick: () => sheet.close() }, "Go on here");
  const sheet = showDialog(root, "Open in another tab", "narrow", text, back);
  sheet.onclose = () => location.reload();
}
