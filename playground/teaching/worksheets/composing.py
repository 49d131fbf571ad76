"""The parts that a teacher can put on a worksheet."""

from collections.abc import Mapping
from urllib.parse import parse_qs

from playground.errors import InputError
from playground.experiment.exercise import TITLE_LENGTH
from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.files.links import Link
from playground.files.model_file import write_run
from playground.live.train.sharing import query_if_it_fits
from playground.runs.marking import require_fair_goal
from playground.runs.run import Run
from playground.teaching.hand_ins.checking import read_exercise
from playground.teaching.worksheets.worksheet import Part

Questions = Mapping[str, Mapping[str, str]]  # what each view asks, by lesson and by view


def exercise_part(given: Link, question: str = "") -> Part:
    if not given.exercise:
        raise InputError(
            "That is a run with no exercise. Open it, press Share, and make an exercise of it."
        )
    start = Run.planned(given.experiment, given.changes)
    require_fair_goal(given.exercise, start)
    if query := query_if_it_fits(given):
        return Part(title=given.exercise.title, exercise=query, question=question)
    file = parse_json(write_run(start, given))
    return Part(title=given.exercise.title, exercise_file=file, question=question)


def linked_part(address: str, lessons: Questions, question: str = "") -> Part:
    """From the link of an exercise, or the address of a lesson with its settings."""
    path, _, query = address.strip().partition("#")[0].partition("?")
    lesson = path.rstrip("/").rpartition("/")[2]
    if lesson not in lessons:
        return exercise_part(read_exercise(address), question)
    views = lessons[lesson]
    if "view" not in parse_qs(query):  # or the student's page would keep the view that it has
        query = f"view={next(iter(views))}&{query}".rstrip("&")
    view = parse_qs(query)["view"][0]
    if view not in views:
        raise InputError(f"That lesson has no view {view!r:.40}.")
    fields = {"title": views[view][:TITLE_LENGTH], "lesson": f"{lesson}?{query}"}
    return validated(Part, fields | {"question": question})
