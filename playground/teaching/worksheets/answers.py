"""The one file in which a student hands in a whole worksheet, version 1."""

from difflib import SequenceMatcher
from typing import Any, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import to_json

from playground.errors import InputError
from playground.experiment.validation import Record, validated
from playground.teaching import limits
from playground.teaching.worksheets.worksheet import Part, Worksheet, parsed

FORMAT = "neural-playground-hand-in"


class PartWork(Record):
    answer: str = Field(default="", max_length=limits.ANSWER_LENGTH)
    model: dict[str, Any] | None = None  # a model file

    def model_file(self) -> bytes | None:
        return to_json(self.model) if self.model else None


class Answers(Record):
    format: Literal["neural-playground-hand-in"]
    version: Literal[1]
    name: str = Field(max_length=2 * limits.NAME_LENGTH)
    worksheet: Worksheet  # the student's own word, so marks never rest on it
    parts: tuple[PartWork, ...] = Field(max_length=limits.PARTS, fail_fast=True)

    @model_validator(mode="after")
    def _has_every_part(self) -> Self:
        if len(self.parts) != len(self.worksheet.parts):
            raise InputError("The hand-in does not have as many parts as its worksheet.")
        return self

    def work_on(self, worksheet: Worksheet) -> list[PartWork]:
        """For each of the teacher's parts. The teacher may since have moved or reworded some."""
        left = list(zip(self.worksheet.parts, self.parts, strict=True))
        found: dict[int, PartWork] = {}
        for is_same in (Part.__eq__, _is_reworded):
            for index, part in enumerate(worksheet.parts):
                matches = (pair for pair in left if is_same(pair[0], part))
                if index not in found and (pair := next(matches, None)):
                    found[index] = pair[1]
                    left.remove(pair)
        if not found:
            raise InputError(f"It belongs to another worksheet, “{self.worksheet.title}”.")
        return [found.get(index, PartWork()) for index in range(len(worksheet.parts))]


def _is_reworded(theirs: Part, ours: Part) -> bool:
    if (theirs.kind, theirs.title) != (ours.kind, ours.title):
        return False
    return bool(ours.title) or SequenceMatcher(None, theirs.question, ours.question).ratio() > 0.8


def read_answers(content: bytes) -> Answers:
    return validated(Answers, parsed(content, FORMAT, "worksheet's hand-in"), in_file=True)
