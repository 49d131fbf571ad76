"""Marks as a table of students by parts: in HTML, as CSV, and in a sentence."""

from collections.abc import Sequence
from html import escape

from playground.teaching.hand_ins.checking import HandIn
from playground.teaching.hand_ins.marks import Marks, PartMark
from playground.teaching.hand_ins.report import csv_text
from playground.teaching.hand_ins.table import fit_text, picture, replay_link, small
from playground.teaching.worksheets.worksheet import Part, Worksheet
from playground.wording import counted

NOT_DONE = "not done"


def marks_csv(worksheet: Worksheet, all_marks: Sequence[Marks]) -> str:
    columns = ["name", "file", "passed"]
    for number, part in enumerate(worksheet.parts, start=1):
        names = ["result", "score", "reason"] * (part.kind == "exercise")
        columns += [f"part_{number}_{name}" for name in names + ["answer"] * bool(part.question)]
    columns += ["duplicate", "problem", "handed_in"]
    return csv_text(columns, map(_csv_row, all_marks))


def _csv_row(marks: Marks) -> dict[str, object]:
    row = {name: getattr(marks, name) for name in ("name", "file", "duplicate", "problem")}
    row |= {"passed": marks.passed if marks.parts else None, "handed_in": marks.handed_in}
    for number, mark in enumerate(marks.parts, start=1):
        cells = {
            "result": mark.checked.hand_in.result if mark.checked else NOT_DONE,
            "score": mark.score,
            "reason": _reason(mark),
            "answer": mark.answer,
        }
        row |= {f"part_{number}_{name}": cell for name, cell in cells.items()}
    return row


def _reason(mark: PartMark) -> str:
    return reasons(mark.checked.hand_in) if mark.checked else ""


def reasons(hand_in: HandIn) -> str:
    """Why it has not simply passed."""
    changed = [label for label in hand_in.other_points if label not in hand_in.broken_locks]
    faults = {
        "Goal missed": hand_in.shortfall,
        "Locks broken": ", ".join(hand_in.broken_locks),
        "Changed": ", ".join(changed),
    }
    said = [f"{what}: {which}." for what, which in faults.items() if which]
    return " ".join([hand_in.problem, *said]).strip()


def marks_summary(worksheet: Worksheet, all_marks: Sequence[Marks]) -> str:
    marked = [marks for marks in all_marks if marks.parts]
    sentence = f"{counted(len(marked), 'hand-in')} marked."
    if exercises := _exercises(worksheet):
        whole = sum(marks.passed == exercises for marks in marked)
        sentence += f" {whole} passed every exercise."
    if duplicates := sum(bool(marks.duplicate) for marks in marked):
        sentence += f" {counted(duplicates, 'duplicate')}."
    return sentence


def marks_html(worksheet: Worksheet, all_marks: Sequence[Marks]) -> str:
    """All that a student or a teacher wrote is escaped."""
    parts = [
        (index, part)
        for index, part in enumerate(worksheet.parts)
        if part.kind == "exercise" or part.question
    ]
    head = "".join(
        f'<th scope="col">{index + 1}. {escape(part.label)}{small(part.question)}</th>'
        for index, part in parts
    )
    exercises, rows = _exercises(worksheet), []
    for marks in all_marks:
        passed = f"{marks.passed} of {exercises} passed" if marks.parts and exercises else ""
        is_in_a_class = marks.handed_in or not marks.name
        who = escape(marks.name or marks.file)
        who += small("" if is_in_a_class else marks.file, passed, marks.duplicate)
        cells = f'<td colspan="{max(len(parts), 1)}">{escape(marks.problem)}</td>'
        if marks.parts:
            cells = "".join(f"<td>{_cell(part, marks.parts[i])}</td>" for i, part in parts)
        rows.append(f'<tr><th scope="row">{who}</th>{cells}</tr>')
    return (
        '<div class="marks" role="region" aria-label="Marks" tabindex="0"><table>'
        f'<thead><tr><th scope="col">Student</th>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def _cell(part: Part, mark: PartMark) -> str:
    answer = ""
    if part.question:
        answer = f"<p>{escape(mark.answer)}</p>" if mark.answer.strip() else small("No answer.")
    if part.kind != "exercise":
        return answer
    if not (checked := mark.checked):
        return f'<b data-result="{NOT_DONE}">{NOT_DONE}</b>{answer}'
    result, description = checked.hand_in.result, checked.hand_in.description
    score = fit_text(mark.score, description.task == "regression") if description else ""
    verdict = f'<b data-result="{result}">{result}</b> {score}{replay_link(checked.replay_query)}'
    return f"<div>{picture(checked.png)}<span>{verdict}</span></div>{small(_reason(mark))}{answer}"


def _exercises(worksheet: Worksheet) -> int:
    return sum(part.kind == "exercise" for part in worksheet.parts)
