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
  const verdict = el("div", { class: "remark verdict", role: "status" });
  const use = el("button", { class: "primary", disabled: true }, "Use this data");
  const limit = catalog.limits.table_bytes;
  const sheet = dialog(
    "Your own data",
    "table",
    el(
      "p",
      { class: "remark" },
      `CSV, TSV, text, ARFF, xlsx, xls or ods. Up to ${limit / 1e6} MB, ${catalog.limits.inputs} inputs, ${count(catalog.limits.rows)} rows and ${catalog.limits.classes} classes. No other student can see it.`,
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
  let [typing, latest] = [0, 0];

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
    const asked = ++latest;
    if (Array.isArray(chosen.inputs) && !chosen.inputs.length) chosen.inputs = null;
    const reply = await sendColumns(false);
    if (asked === latest) show(reply);
  }

  /** @param {Reply} reply */
  function show({ table, error }) {
    player.say("");
    const refusal = error ?? table?.refusal;
    use.disabled = !table || Boolean(refusal);
    verdict.classList.toggle("refused", Boolean(refusal));
    const lines = refusal ? [refusal] : table ? summary(table) : [];
    verdict.replaceChildren(...lines.map((line) => el("p", {}, line)));
    if (!table) {
      grid.replaceChildren();
      choices.replaceChildren();
      return;
    }

    const inputs = table.inputs ?? /** @type {string[]} */ (chosen.inputs ?? []);
    const target = table.target ?? String(chosen.target ?? "");
    const focused = sheet.querySelector(":is(select, input):focus")?.ariaLabel;
    /** @param {string[]} names */
    const setInputs = (names) => {
      Object.assign(chosen, { inputs: names, target: target || null });
      if (names.length) return choose({});
      show({ table: { ...table, inputs: [], refusal: "Tick the columns to use as inputs." } });
    };
    /** @param {number} column */
    const role = (column) => {
      const name = table.names[column];
      return { class: name === target ? "target" : inputs.includes(name) && "input" };
    };
    /** @param {string} name @param {number} column */
    const heading = (name, column) => {
      if (name === target) return el("th", role(column), name);
      const checked = inputs.includes(name);
      const box = el("input", { type: "checkbox", checked, "aria-label": `Input ${name}` });
      // From the boxes, so that quick clicks add up.
      box.onchange = () =>
        setInputs(
          [...grid.querySelectorAll(":checked")].map((one) => one.getAttribute("name") ?? ""),
        );
      box.name = name;
      return el("th", role(column), el("label", {}, box, name));
    };
    grid.replaceChildren(
      el("tr", {}, ...table.names.map(heading)),
      ...table.cells[0].map((_, row) =>
        el("tr", {}, ...table.cells.map((cells, column) => el("td", role(column), cells[row]))),
      ),
    );

    const columns = new Map(table.names.map((name) => [name, { label: name }]));
    /** @param {string} name */
    const setTarget = (name) =>
      choose({
        target: name,
        task: null,
        ...(inputs.includes(name) || !inputs.length ? { inputs: null } : {}),
      });
    const task = table.classes ? (table.classes.length ? "classification" : "regression") : null;
    choices.replaceChildren(
      field("Target", columns, target, setTarget),
      field("Predict", TASKS, task ?? chosen.task, (task) => choose({ task })),
      field("Decimal mark", MARKS, chosen.decimal_mark ?? "", (mark) =>
        choose({ decimal_mark: mark || null }),
      ),
      el("button", { onclick: () => setInputs([]), disabled: !inputs.length }, "Untick all"),
    );
    const controls = /** @type {HTMLElement[]} */ ([...sheet.querySelectorAll("select, input")]);
    controls.find(({ ariaLabel }) => ariaLabel && ariaLabel === focused)?.focus();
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
function summary({ rows = 0, dropped_rows = 0, classes = [], notes = [], inputs = [] }) {
  const kinds = classes.length ? ` ${classes.length} classes: ${classes.join(", ")}.` : "";
  const used = `${inputs.length} input${inputs.length > 1 ? "s" : ""}`;
  return [`${count(rows)} rows, ${count(dropped_rows)} dropped.${kinds} ${used}.`, ...notes];
}
