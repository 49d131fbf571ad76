// Own data: a table from a file or the clipboard, its preview, and the choice of its columns.

import { base64 } from "../client/wire.js";
import { menu, withPicker } from "../controls.js";
import { el, setText } from "../dom.js";
import { count, tooLarge } from "../format.js";
import { dialog, labelled } from "./dialog.js";

const TASKS = { classification: { label: "classes" }, regression: { label: "a number" } };
const MARKS = { "": { label: "as written" }, ".": { label: "point" }, ",": { label: "comma" } };

/** @param {Stage} stage */
export function tableDialog({ player, catalog }) {
  const pasted = el("textarea", {
    rows: 3,
    "aria-label": "Rows",
    placeholder: "or paste rows here",
  });
  const [grid, choices] = [el("table"), el("div", { class: "line fields" })];
  const verdict = el("p", { class: "remark", role: "status" });
  const use = el("button", { class: "primary", disabled: true }, "Use this data");
  const limit = catalog.limits.table_bytes;
  const sheet = dialog(
    "Your own data",
    "table",
    el(
      "p",
      { class: "remark" },
      `CSV, TSV, text, xlsx, xls or ods, with one or two columns of numbers and a target. Up to ${limit / 1e6} MB, ${count(catalog.limits.rows)} rows and ${catalog.limits.classes} classes. No other student can see it.`,
    ),
    el(
      "div",
      { class: "line" },
      ...withPicker(el("button", {}, "Choose a file"), (file) => {
        pasted.value = "";
        return read(file);
      }),
      pasted,
    ),
    el("div", { class: "preview", tabindex: 0, role: "group", "aria-label": "First rows" }, grid),
    choices,
    verdict,
    use,
  );
  /** What the student has chosen. The server guesses the rest. @type {Record<string, unknown>} */
  let chosen = {};
  /** @type {Command | null} */
  let opening = null;
  let typing = 0;

  /** @param {Blob} file */
  async function read(file) {
    if (!sheet.open) sheet.showModal();
    [chosen, use.disabled] = [{}, true];
    if (file.size > limit) return show({ error: tooLarge(limit) });
    setText(verdict, "Reading…");
    opening = { kind: "table", content: await base64(file) };
    show(await player.send(opening));
  }

  /** A server that was restarted has lost the table, and gets it again. @param {boolean} use */
  async function sendColumns(use) {
    const reply = await player.send({ kind: "columns", ...chosen, use });
    if (!reply.needs_table || !opening) return reply;
    const reopened = await player.send(opening);
    return reopened.error ? reopened : player.send({ kind: "columns", ...chosen, use });
  }

  /** @param {object} change */
  async function choose(change) {
    Object.assign(chosen, change);
    show(await sendColumns(false));
  }

  /** @param {Reply} reply */
  function show({ table, error }) {
    player.say("");
    const refusal = error ?? table?.refusal;
    use.disabled = !table || Boolean(refusal);
    verdict.classList.toggle("refused", Boolean(refusal));
    setText(verdict, refusal ?? (table ? summary(table) : ""));
    if (!table) {
      grid.replaceChildren();
      choices.replaceChildren();
      return;
    }

    const inputs = table.inputs ?? /** @type {string[]} */ (chosen.inputs ?? []);
    const target = table.target ?? String(chosen.target ?? "");
    /** @param {number} column */
    const role = (column) => {
      const name = table.names[column];
      return { class: name === target ? "target" : inputs.includes(name) && "input" };
    };
    grid.replaceChildren(
      el("tr", {}, ...table.names.map((name, column) => el("th", role(column), name))),
      ...table.cells[0].map((_, row) =>
        el("tr", {}, ...table.cells.map((cells, column) => el("td", role(column), cells[row]))),
      ),
    );

    const columns = new Map(table.names.map((name) => [name, { label: name }]));
    /** @param {number} at @param {string} name */
    const setInput = (at, name) => {
      const both = at ? [inputs[0], name] : [name, inputs[1]];
      // Choosing the other input swaps the two.
      if (both[0] === both[1]) both[1 - at] = inputs[at];
      choose({ inputs: both.filter(Boolean), ...(name === target ? { target: null } : {}) });
    };
    /** @param {string} name */
    const setTarget = (name) =>
      choose({ target: name, task: null, ...(inputs.includes(name) ? { inputs: null } : {}) });
    const task = table.classes ? (table.classes.length ? "classification" : "regression") : null;
    const focused = choices.querySelector(":focus")?.ariaLabel;
    choices.replaceChildren(
      field("First input", columns, inputs[0], (name) => setInput(0, name)),
      field(
        "Second input",
        new Map([...columns, ["", { label: "none" }]]),
        inputs[1] ?? "",
        (name) => setInput(1, name),
      ),
      field("Target", columns, target, setTarget),
      field("Predict", TASKS, task ?? chosen.task, (task) => choose({ task })),
      field("Decimal mark", MARKS, chosen.decimal_mark ?? "", (mark) =>
        choose({ decimal_mark: mark || null }),
      ),
    );
    [...choices.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  }

  pasted.oninput = () => {
    clearTimeout(typing);
    use.disabled = true;
    typing = setTimeout(
      () => (pasted.value.trim() ? read(new Blob([pasted.value])) : show({})),
      300,
    );
  };
  sheet.ondragover = (event) => event.preventDefault();
  sheet.ondrop = (event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  };
  use.onclick = async () => {
    const { error } = await sendColumns(true);
    if (!error) return sheet.close();
    player.say("");
    verdict.classList.add("refused");
    setText(verdict, error);
  };
  sheet.onclose = () => {
    [pasted.value, opening] = ["", null];
    show({});
    player.send({ kind: "forget-table" });
  };

  /** @param {Blob} [file] */
  function open(file) {
    player.pause();
    if (file) read(file);
    else sheet.showModal();
  }
  return { element: sheet, open };
}

/** @param {string} label @param {Parameters<typeof menu>[1]} options @param {unknown} value
 * @param {(name: string) => void} choose */
const field = (label, options, value, choose) =>
  labelled(label, Object.assign(menu(label, options, choose), { value }));

/** @param {TablePreview} table */
function summary({ rows = 0, dropped_rows = 0, classes = [], notes = [] }) {
  const kinds = classes.length ? ` ${classes.length} classes: ${classes.join(", ")}.` : "";
  return [`${count(rows)} rows, ${count(dropped_rows)} dropped.${kinds}`, ...notes].join(" ");
}
