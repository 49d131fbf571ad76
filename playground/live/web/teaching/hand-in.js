// Hand in for a whole worksheet: to the class, or as one file.

import { sleep } from "../client/transport.js";
import { download, el, setText } from "../dom.js";
import { labelled } from "../panels/dialog.js";
import { ask, encoded } from "./line.js";
import { actionButton, kindOf, labelOf, problemLine, showDialog, TIME } from "./page.js";

/** @typedef {import("./attempt.js").Attempt} Attempt */
/** @typedef {{ model: object | null, fault?: string | null, error?: string }} Collected */

/** @param {HTMLElement} root @param {Attempt} attempt
 * @param {import("./membership.js").Membership | null} membership */
export async function showHandIn(root, attempt, membership) {
  const [status, problem] = [el("p", { role: "status" }, "Collecting your work…"), problemLine()];
  const sheet = showDialog(root, "Hand in", "narrow", status, problem);
  const collected = await collect(attempt);
  const warnings = collected.flatMap(({ fault, error }, index) => {
    const all = [error ?? fault, attempt.lacksAnswer(index) && "The question has no answer."];
    const said = all.filter(Boolean).join(" ");
    const label = el("b", {}, `${index + 1}. ${labelOf(attempt.parts[index])}`);
    return said ? [el("li", {}, label, said)] : [];
  });
  const list = el("ul", { class: "refused", tabindex: 0 }, ...warnings);
  const isInClass = membership && !membership.hasEnded;
  const ready = warnings.length
    ? "Some parts are not finished. You can hand in all the same."
    : "Every part is finished.";
  const earlier = isInClass && attempt.progress.handedAt ? " This replaces your last hand-in." : "";
  setText(status, ready + earlier);
  if (warnings.length) status.after(list);
  // A file without one of the models must never take the place of a whole one.
  if (collected.some(({ error }) => error)) {
    return setText(status, "Not all of your work could be collected. Close this, and try again.");
  }

  const name = el("input", { required: true, pattern: ".*\\S.*", value: attempt.progress.name });
  name.maxLength = attempt.given.limits.name;
  const file = () =>
    JSON.stringify({
      format: "neural-playground-hand-in",
      version: 1,
      name: name.value.trim(),
      worksheet: attempt.given.worksheet,
      parts: collected.map(({ model }, i) => ({ answer: attempt.progress.parts[i].answer, model })),
    });

  function save() {
    if (!membership) attempt.note({ name: name.value.trim() });
    const blob = new Blob([file()], { type: "application/json" });
    download(blob, `${name.value.trim()} - ${attempt.title}.json`);
    const next = isInClass ? "" : " Send it to your teacher.";
    setText(status, `The file is in your downloads.${next} Join a class opens it on any computer.`);
  }

  async function send() {
    setText(problem, "");
    const error = await membership?.handIn(file());
    if (error) return setText(problem, `It is not handed in. ${error}`);
    attempt.note({ hasChanged: false });
    const at = TIME.format(1000 * (attempt.progress.handedAt ?? 0));
    setText(status, `Handed in at ${at}. The server has stored your work for your teacher.`);
    return list.remove();
  }

  const controls = isInClass
    ? [actionButton("Hand in", send, { class: "primary" }), actionButton("Download a copy", save)]
    : [
        labelled("Your name or student number", name),
        actionButton("Download", save, { class: "primary" }),
      ];
  sheet.append(el("form", { class: "line" }, ...controls));
  (isInClass ? controls[0] : name).focus();
}

/** Each part's model file, at the step that the student last saw.
 * @param {Attempt} attempt @returns {Promise<Collected[]>} */
async function collect(attempt) {
  const { player } = attempt;
  player?.pause();
  // The weights spare the server a replay, so they are worth a short wait.
  if (player?.part && player.address.isOpen) {
    await Promise.race([player.send({ kind: "save" }), sleep(3000)]);
  }
  return Promise.all(attempt.parts.map((_, index) => collectPart(attempt, index)));
}

/** @param {Attempt} attempt @param {number} index @returns {Promise<Collected>} */
async function collectPart(attempt, index) {
  if (kindOf(attempt.parts[index]) !== "exercise") return { model: null };
  const saved = await attempt.load(attempt.pageOf(index));
  if (!saved) {
    const model = attempt.given.work?.[index].model ?? null;
    return { model, fault: model ? null : "It has not been opened." };
  }
  const { record, parts } = saved;
  const [root, content] = [record.summary?.root, await encoded(attempt.parts[index])];
  const command = { kind: "model", root, stored: [...parts.keys()], content };
  const { file, fault, error } = await ask(command, record.place, parts);
  return { model: file ? JSON.parse(file) : null, fault, error };
}
