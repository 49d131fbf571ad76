"""The files, the exercise's link or file, and the table of results."""

from collections.abc import Callable, Sequence
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.exercise import CONTROLS
from playground.files.links import Link, link_fields
from playground.files.queries import as_query
from playground.lessons.common import controls
from playground.shell import address
from playground.shell.modules import LIVE_WEB
from playground.shell.notices import notice
from playground.teaching.hand_ins.checking import (
    HandIn,
    duplicates_noted,
    read_assignment,
    read_assignment_file,
)
from playground.teaching.hand_ins.collecting import Submission, require_within_total, submissions_in
from playground.teaching.hand_ins.job import Checked
from playground.teaching.hand_ins.marks import Marks, with_duplicates
from playground.teaching.hand_ins.marks_table import marks_csv, marks_html, marks_summary
from playground.teaching.hand_ins.report import as_csv, for_excel, summary
from playground.teaching.hand_ins.table import SORTINGS, as_row, as_table
from playground.teaching.hand_ins.work import budget_for_each
from playground.teaching.hand_ins.worker import checked, marked
from playground.teaching.worksheets.worksheet import Worksheet, worksheet_query
from playground.wording import counted

STYLE = LIVE_WEB / "teaching" / "tables.css"  # the class's page loads it too
METHOD = """
Every score is computed afresh from the file's weights, on the points of its experiment. Scores
written in a file are ignored.

A file that met the goal on other data, with another held-out share, or with points drawn or erased
is **passed on other points**, or **failed** if that was locked.

A file passes only if a replay from its seed, with its settings and changes, reaches its weights or
itself meets the goal. Otherwise it is **not reproduced**. That is no proof of cheating: another
processor rounds differently, and a very long run is past the limit for a replay.

The files stay in this session's memory. Nothing is stored, and nobody else sees them.
"""


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Check hand-ins", anchor=False)
        with st.popover("What is checked", icon=":material/info:", type="tertiary"):
            st.markdown(METHOD, width=560)
    left, right = st.columns(2, gap="medium")
    with left:
        files = st.file_uploader(
            f"Students' files: up to {limits.HAND_INS} files, or a zip file of them",
            accept_multiple_files=True,
            max_upload_size=limits.FILE_BYTES // 10**6,
            key=_uploader_key(),
        )
    with right:
        link = _exercise()
    try:
        submissions = _submissions(files)
    except InputError as error:
        st.session_state["hand_in_refusal"] = f"{error} None of them was kept."
        _clear()
        st.rerun()
    if files:
        st.session_state.pop("hand_in_refusal", None)
    if refusal := st.session_state.get("hand_in_refusal"):
        notice(refusal)
    if not submissions:
        st.session_state.pop("hand_in_results", None)
        address.current().unread.discard("order")  # a reload loses the files that it ordered
        st.markdown(
            "Students save their work with **Hand in** or **Export**. Drop the files above."
        )
    elif isinstance(link, Worksheet):
        _show_marks(link, _results(submissions, marked, link))
    else:
        _show_hand_ins(_results(submissions, checked, link, budget_for_each(len(submissions))))


def _show_marks(worksheet: Worksheet, all_marks: Sequence[Marks]) -> None:
    all_marks = with_duplicates(sorted(all_marks, key=lambda marks: marks.file))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(marks_summary(worksheet, all_marks), width="stretch")
        _buttons(marks_csv(worksheet, all_marks), "marks.csv")
    st.html(STYLE)
    st.html(marks_html(worksheet, all_marks))


def _show_hand_ins(results: Sequence[Checked]) -> None:
    hand_ins = duplicates_noted([result.hand_in for result in results])
    rows = [
        as_row(each._replace(hand_in=noted)) for each, noted in zip(results, hand_ins, strict=True)
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(summary(hand_ins), width="stretch")
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            order = _order_and_buttons(hand_ins)
    st.html(STYLE)
    st.html(as_table(sorted(rows, key=lambda row: SORTINGS[order].key(row.hand_in))))


def _order_and_buttons(hand_ins: Sequence[HandIn]) -> str:
    labels = {name: order.label for name, order in SORTINGS.items()}
    order = controls.choice("Order", "order", labels, "name", label_visibility="collapsed")
    _buttons(as_csv(hand_ins), "hand-ins.csv")
    return order


def _buttons(table: str, name: str) -> None:
    st.download_button(
        "CSV", for_excel(table), name, "text/csv", on_click="ignore", icon=":material/download:"
    )
    st.button("Clear", on_click=_clear)


def _exercise() -> Link | Worksheet | None:
    visit = address.current()
    visit.address = {}
    if visit.unread - {"order"}:  # a link has led here, and it says which of the two it is
        st.session_state["hand_in_is_a_file"] = "file" in visit.unread
        visit.unread.discard("file")
    field, terms = st.container(), st.empty()
    is_a_file = st.toggle(
        "The exercise is a file", key="hand_in_is_a_file", persist_state="session"
    )
    with field:
        link = _exercise_from_a_file() if is_a_file else _exercise_from_a_link()
    if link:
        terms.text(_terms(link))
    return link


def _exercise_from_a_file() -> Link | Worksheet | None:
    file = st.file_uploader(
        "The exercise's or worksheet's file, as you handed it out",
        max_upload_size=limits.FILE_BYTES // 10**6,
    )
    try:
        return read_assignment_file(file.getvalue()) if file else None
    except InputError as error:
        notice(f"{error} Without the exercise, the files are only scored.")
        return None


def _exercise_from_a_link() -> Link | Worksheet | None:
    """The page's address holds the exercise, so Share can lead here and a bookmark keeps it."""
    visit = address.current()
    unread = visit.unread - {"order"}
    if linked := {name: text for name, text in visit.texts.items() if name in unread}:
        st.session_state["hand_in_exercise"] = f"?{as_query(linked)}"
        visit.unread -= unread
    text = st.text_input(
        "The exercise's or worksheet's link (optional)",
        placeholder="Paste it to check the locks and the goal too",
        key="hand_in_exercise",
        persist_state="session",
    )
    if not text.strip():
        return None
    try:
        link = read_assignment(text)
    except InputError as error:
        notice(f"{error} Without the link, the files are only scored.")
        return None
    if isinstance(link, Worksheet):
        visit.address = dict(parse_qsl(worksheet_query(link)))
    else:
        visit.address = link_fields(link)
    return link


def _terms(link: Link | Worksheet) -> str:
    if isinstance(link, Worksheet):
        return f"{link.title}\nA worksheet of {counted(len(link.parts), 'part')}.".strip()
    if not (exercise := link.exercise):
        return "This link has no locks and no goal, so only its points are compared."
    is_regression = not link.experiment.data.class_count
    goal = exercise.goal.sentence(is_regression) if exercise.goal else "none"
    locked = [CONTROLS[name].label for name in exercise.fixed]
    free = [control.label for control in CONTROLS.values() if control.label not in locked]
    word, names = ("Free", free) if len(free) < len(locked) else ("Locked", locked)
    terms = f"Goal: {goal}. {word}: {', '.join(names) or 'nothing'}."
    return f"{exercise.title}\n{terms}".strip()


def _submissions(files: Sequence[UploadedFile]) -> dict[tuple[str, int], Submission]:
    require_within_total(file.size for file in files)
    submissions = {
        (file.file_id, number): submission
        for file in files
        for number, submission in enumerate(submissions_in(file.name, file.getvalue))
    }
    require_within_total(submission.unpacked_bytes for submission in submissions.values())
    return submissions


def _results[T](
    submissions: dict[tuple[str, int], Submission], check: Callable[..., T], *terms: object
) -> list[T]:
    """A file is checked once on the same terms, however often the page runs."""
    if len(submissions) > limits.HAND_INS:
        notice(
            f"These are {len(submissions):,} files, and only the first {limits.HAND_INS} are "
            "checked. Clear them and drop in the others, or use the check command."
        )
    wanted = list(submissions)[: limits.HAND_INS]
    checked_with, done = st.session_state.get("hand_in_results", (None, {}))
    rows = {key: done[key] for key in wanted if key in done and checked_with == terms}
    st.session_state["hand_in_results"] = terms, rows
    progress = st.empty()
    for number, key in enumerate(wanted):
        if key not in rows:
            progress.progress(number / len(wanted), f"Checked {number} of {len(wanted)}")
            rows[key] = check(submissions[key], *terms)
    progress.empty()
    return [rows[key] for key in wanted]


def _uploader_key() -> str:
    return f"hand_in_files_{st.session_state.get('hand_in_batch', 0)}"


def _clear() -> None:
    """A new key empties an uploader, but Streamlit would keep its files until the visit ends."""
    context = get_script_run_ctx()
    if context and isinstance(uploads := context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in st.session_state.get(_uploader_key(), []):
            uploads.remove_file(context.session_id, file.file_id)
    st.session_state["hand_in_batch"] = st.session_state.get("hand_in_batch", 0) + 1
