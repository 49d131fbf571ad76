"""The replies about worksheets, which need no class."""

from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import segno

from playground.errors import InputError
from playground.experiment.exercise import TITLE_LENGTH
from playground.experiment.validation import Record, validated
from playground.files.documents import parse_json
from playground.files.model_file import write_run
from playground.lessons.common.catalog import views_by_lesson
from playground.live.common.document import digest_of
from playground.live.common.history import Place
from playground.live.common.wire import Json
from playground.live.train.saved_work import rebuilt
from playground.live.train.sharing import LONGEST_IN_A_QR_CODE
from playground.shell.navigation import entries
from playground.shell.network import address_for_others
from playground.teaching import limits
from playground.teaching.hand_ins.checking import HandIn, judged, read_assignment_file
from playground.teaching.hand_ins.marks_table import reasons
from playground.teaching.server.requests import SavedModel, TeachingRequest
from playground.teaching.worksheets import answers
from playground.teaching.worksheets.composing import Questions, exercise_part, linked_part
from playground.teaching.worksheets.ready import ready_exercises, ready_worksheets
from playground.teaching.worksheets.worksheet import (
    Part,
    Worksheet,
    has_format,
    is_worksheet_link,
    read_worksheet,
    worksheet_query,
    write_worksheet,
)

LIMITS = {
    "title": TITLE_LENGTH,
    "parts": limits.PARTS,
    "question": limits.QUESTION_LENGTH,
    "answer": limits.ANSWER_LENGTH,
    "name": limits.NAME_LENGTH,
    "bytes": limits.WORKSHEET_BYTES,
}


def lesson_questions(pages: Path) -> Questions:
    return {
        lesson: {name: view.question for name, view in views.items()}
        for lesson, views in views_by_lesson(pages).items()
    }


@cache
def catalog(pages: Path) -> Json:
    lessons = lesson_questions(pages)
    groups = {"Exercises": list(ready_exercises().values())} | {
        entries(pages)[lesson].title: [
            linked_part(f"{lesson}?view={view}", lessons) for view in views
        ]
        for lesson, views in lessons.items()
    }
    return {
        "worksheets": [_plain(worksheet) for worksheet in ready_worksheets(lessons)],
        "parts": {title: [_plain(part) for part in parts] for title, parts in groups.items()},
        "limits": LIMITS,
    }


def part(content: bytes, pages: Path) -> Json:
    """For the builder, from a link or a file: a part to add, or else a whole worksheet."""
    text = content.decode("utf-8-sig", "replace").strip()
    if not text.startswith("{") and not is_worksheet_link(text):
        return {"part": _plain(linked_part(text, lesson_questions(pages)))}
    if isinstance(given := read_assignment_file(content), Worksheet):
        return {"worksheet": _plain(given)}
    return {"part": _plain(exercise_part(given))}


def opened(content: bytes, pages: Path) -> Json:
    """For a student, from a worksheet's link or file, or from their own hand-in with its work."""
    if has_format(content, answers.FORMAT):
        file = answers.read_answers(content)
        work = {"name": file.name, "work": file.parts}
        return as_given(write_worksheet(file.worksheet), pages) | work
    if not isinstance(worksheet := read_assignment_file(content), Worksheet):
        raise InputError("That is a single exercise. Open it in the playground.")
    return as_given(write_worksheet(worksheet), pages)


def as_given(content: bytes, pages: Path) -> Json:
    """All that a student's page keeps of a worksheet."""
    return {
        "digest": digest_of(content),
        "worksheet": _plain(read_worksheet(content)),
        "first_views": {name: next(iter(views)) for name, views in lesson_questions(pages).items()},
        "limits": LIMITS,
    }


def published(content: bytes, root: str) -> Json:
    worksheet = read_worksheet(content)
    query = worksheet_query(worksheet)
    invitation = link_for_students(root, query) if query else None
    return {"file": write_worksheet(worksheet).decode(), "query": query, "invitation": invitation}


def link_for_students(root: str, query: str) -> Json:
    """With its QR code, if a phone can reach the address and read so many squares."""
    page = address_for_others(f"{root}join")
    url = f"{page or f'{root}join'}?{query}"
    has_code = page and len(url) <= LONGEST_IN_A_QR_CODE
    code = segno.make_qr(url, error="L").png_data_uri(border=4) if has_code else None
    where = urlsplit(url)
    return {"url": url, "qr": code, "is_local": not page, "address": where.netloc + where.path}


def saved_model(request: TeachingRequest, saved: SavedModel) -> Json:
    """With what keeps it from passing, by the teacher's part and not by the student's copy."""
    place = Place(request.at or 0, request.end or 0)
    run, claimed, *_ = rebuilt(saved.root, saved.stored, request.parts, place)
    given = validated(Part, parse_json(saved.content)).given()
    fault = reasons(judged(HandIn(""), run, given)) if given else ""
    return {"file": write_run(run, claimed).decode(), "fault": fault}


def _plain(record: Record) -> Json:
    return record.model_dump(exclude_defaults=True)
