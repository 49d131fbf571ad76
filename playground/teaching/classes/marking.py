"""The marks of a class, checked a few at a time, and their download."""

import io
import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from sqlite3 import Row
from threading import Lock
from time import monotonic
from zipfile import ZIP_DEFLATED, ZipFile

from cachetools import TTLCache

from playground.teaching.classes.store import Store, id_of
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.marks import Marks, with_duplicates
from playground.teaching.hand_ins.marks_table import marks_csv
from playground.teaching.hand_ins.report import for_excel
from playground.teaching.hand_ins.worker import marked
from playground.teaching.worksheets.answers import read_answers
from playground.teaching.worksheets.worksheet import read_worksheet

SECONDS_PER_TURN = 1
# By student and time of handing in. Marks follow from a hand-in, so they are never stored.
CHECKED: TTLCache[tuple[str, float], Marks] = TTLCache(maxsize=3_000, ttl=3 * 3600)
CHECKED_TURN = Lock()


class Marking:
    def __init__(self, store: Store, key: str) -> None:
        """Checks more hand-ins for one turn. `left` counts those that must wait for the next."""
        self._store, self._key, self.left = store, key, 0
        self.worksheet = read_worksheet(store.worksheet(id_of(key)))
        students = [row for row in store.board(key, since=2**62)[1] if row["name"] is not None]
        self._students = sorted(students, key=lambda row: row["name"].casefold())
        self._deadline = monotonic() + SECONDS_PER_TURN
        self.marks = with_duplicates([self._marks_of(student) for student in self._students])

    def without_names(self) -> list[Marks]:
        """In the order of joining, and numbered as on the board."""
        everyone = [row["id"] for row in self._store.board(self._key, since=2**62)[1]]
        by_id = {row["id"]: marks for row, marks in zip(self._students, self.marks, strict=True)}
        return [
            replace(by_id[id], name=f"Student {number}", duplicate="")
            for number, id in enumerate(everyone, start=1)
            if id in by_id
        ]

    def archive(self) -> bytes:
        """marks.csv, and a folder of model files for each student."""
        content = io.BytesIO()
        with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("marks.csv", for_excel(marks_csv(self.worksheet, self.marks)))
            for student, marks in zip(self._students, self.marks, strict=True):
                if not marks.parts:
                    continue
                answers = read_answers(self._store.hand_in_of(self._key, student["id"]))
                for number, work in enumerate(answers.work_on(self.worksheet), start=1):
                    if model := work.model_file():
                        archive.writestr(f"{marks.file}/part-{number}.json", model)
        return content.getvalue()

    def _marks_of(self, student: Row) -> Marks:
        name, at = student["name"], student["handed_at"]
        if not at:
            return Marks("", name, problem="Not handed in.")
        with CHECKED_TURN:
            marks = CHECKED.get((student["id"], at))
        if not marks and monotonic() > self._deadline:
            self.left += 1
            return Marks("", name, problem="Checking…")
        if not marks:
            read = partial(self._store.hand_in_of, self._key, student["id"])
            marks = marked(Submission("", read), self.worksheet)
            with CHECKED_TURN:
                CHECKED[student["id"], at] = marks
        when = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"
        return replace(marks, file=_folder(student), name=name, handed_in=when)


def _folder(student: Row) -> str:
    """A name that is safe, and unlike any other, on every file system."""
    letters = re.sub(r"\W+", "-", student["name"])[:40].strip("-")
    return f"{letters or 'student'}-{student['id'][:6]}"
