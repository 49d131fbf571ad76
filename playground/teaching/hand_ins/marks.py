"""One student's work on a whole worksheet, checked part by part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic_core import to_json

from playground.errors import InputError
from playground.experiment.limits import REPLAY_WORK
from playground.files.documents import parse_json
from playground.files.model_file import read_work
from playground.live.common.document import digest_of
from playground.runs.marking import judged_fit
from playground.teaching.hand_ins.checking import PASSED, SCORED, earlier_twins
from playground.teaching.hand_ins.job import Checked, CheckJob
from playground.teaching.worksheets import answers
from playground.teaching.worksheets.answers import PartWork, read_answers
from playground.teaching.worksheets.worksheet import Worksheet, has_format


class PartMark(NamedTuple):
    answer: str
    checked: Checked | None  # None: it is no exercise, or the student has not opened it
    score: float | None = None  # accuracy or R², on the points that the goal is about


@dataclass(frozen=True, slots=True)
class Marks:
    file: str
    name: str = ""
    parts: tuple[PartMark, ...] = ()
    problem: str = ""  # why there are no parts
    digest: str = ""  # of the work, without the name
    duplicate: str = ""
    handed_in: str = ""  # when, in a class

    @property
    def passed(self) -> int:
        """An exercise with no goal and no locks counts once its replay confirms it."""
        results = (part.checked.hand_in.result for part in self.parts if part.checked)
        return sum(result in (PASSED, SCORED) for result in results)


@dataclass(frozen=True, slots=True)
class MarkJob:
    """Each replay gets the whole budget, so that no mark depends on who else has handed in."""

    file: str
    content: bytes
    worksheet: Worksheet

    def run(self) -> Marks:
        try:
            name, works = self._read()
        except InputError as error:
            return Marks(self.file, problem=str(error))
        parts = tuple(self._mark(index, work) for index, work in enumerate(works))
        is_empty = all(work == PartWork() for work in works)
        return Marks(self.file, name, parts, digest="" if is_empty else digest_of(to_json(works)))

    def _read(self) -> tuple[str, list[PartWork]]:
        if has_format(self.content, answers.FORMAT):
            file = read_answers(self.content)
            return file.name, file.work_on(self.worksheet)
        # A model that was exported by itself names the part that it is an attempt at.
        claimed, parts = read_work(self.content)[1], self.worksheet.parts
        if not claimed or claimed not in (given := [part.given() for part in parts]):
            raise InputError("It is a model, but not of an exercise on this worksheet.")
        work = PartWork(model=parse_json(self.content))
        return "", [work if link == claimed else PartWork() for link in given]

    def _mark(self, index: int, work: PartWork) -> PartMark:
        given, model = self.worksheet.parts[index].given(), work.model_file()
        if not (given and given.exercise and model):
            return PartMark(work.answer, None)
        checked = CheckJob(self.file, model, given, REPLAY_WORK).run()
        score = checked.hand_in.score
        return PartMark(work.answer, checked, score and judged_fit(given.exercise.goal, score)[1])


def with_duplicates(all_marks: Sequence[Marks]) -> list[Marks]:
    """A platform keeps each of a student's attempts, and a file can be passed on."""
    files = [marks.file for marks in all_marks]
    names = earlier_twins(files, [" ".join(marks.name.casefold().split()) for marks in all_marks])
    works = earlier_twins(files, [marks.digest for marks in all_marks])
    return [
        replace(
            marks,
            duplicate=(work and f"The same work as {work}.")
            or (name and f"The same name as in {name}."),
        )
        for marks, name, work in zip(all_marks, names, works, strict=True)
    ]
