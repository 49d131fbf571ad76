"""A worksheet, version 1, with its file and its link. docs/worksheets.md describes them."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, Literal, Self
from urllib.parse import parse_qsl

from pydantic import Field, model_validator
from pydantic_core import to_json

from playground.errors import InputError
from playground.experiment.exercise import TITLE_LENGTH
from playground.experiment.limits import LINK_LENGTH
from playground.experiment.validation import Record, validated
from playground.files.documents import parse_json, within_size_limit
from playground.files.links import Link, read_link
from playground.files.model_file import read_work
from playground.teaching import limits

FORMAT, VERSION = "neural-playground-worksheet", 1


class Part(Record):
    """An exercise, a lesson's view or neither, and perhaps a question to answer in writing."""

    title: str = Field(default="", max_length=TITLE_LENGTH)
    exercise: str | None = Field(default=None, max_length=LINK_LENGTH)  # the query of its link
    exercise_file: dict[str, Any] | None = None  # in place of a link that would be too long
    lesson: str | None = Field(
        default=None, max_length=LINK_LENGTH, pattern=r"^[a-z-]+(\?[^\s#]*)?$"
    )
    question: str = Field(default="", max_length=limits.QUESTION_LENGTH)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(map(bool, (self.exercise, self.exercise_file, self.lesson))) > 1:
            raise InputError("A part can hold one exercise or one lesson, and no more.")
        if self.kind == "question" and not self.question.strip():
            raise InputError("A question is empty. Write it, or remove its part.")
        return self

    @property
    def kind(self) -> str:
        if self.exercise or self.exercise_file:
            return "exercise"
        return "lesson" if self.lesson else "question"

    @property
    def label(self) -> str:
        return self.title or self.kind.capitalize()

    def given(self) -> Link | None:
        """The exercise as its teacher gave it."""
        if self.exercise_file:
            given = read_work(to_json(self.exercise_file))[1]
        elif self.exercise:
            given = read_link(self.exercise).given
        else:
            return None
        if not given:
            raise InputError(f"“{self.label}” holds a run, but no exercise.")
        return given


class Worksheet(Record):
    format: Literal["neural-playground-worksheet"]
    version: Literal[1]
    title: str = Field(default="", max_length=TITLE_LENGTH)
    parts: tuple[Part, ...] = Field(min_length=1, max_length=limits.PARTS, fail_fast=True)

    @classmethod
    def of(cls, title: str, parts: object) -> Worksheet:
        fields = {"format": FORMAT, "version": VERSION, "title": title, "parts": parts}
        return validated(cls, fields)


def parsed(content: bytes, format: str, noun: str) -> dict[str, Any]:
    """The JSON of a file in one of our formats, unless a later release wrote it."""
    document = parse_json(content)
    if not isinstance(document, dict) or document.get("format") != format:
        raise InputError(f'This is not a {noun}: it lacks "format": "{format}".')
    if isinstance(version := document.get("version"), int | float) and version > VERSION:
        raise InputError(f"The {noun} is of version {version}, from a newer Neural Playground.")
    return document


def has_format(content: bytes, format: str) -> bool:
    try:
        document = parse_json(content)
    except InputError:
        return False
    return isinstance(document, dict) and document.get("format") == format


def read_worksheet(content: bytes) -> Worksheet:
    document = parsed(within_size_limit(content, limits.WORKSHEET_BYTES), FORMAT, "worksheet")
    worksheet = validated(Worksheet, document, in_file=True)
    for number, part in enumerate(worksheet.parts, start=1):
        try:
            part.given()
        except InputError as error:
            raise InputError(f"Part {number} cannot be read. {error}") from None
    return worksheet


def write_worksheet(worksheet: Worksheet) -> bytes:
    content = worksheet.model_dump_json(exclude_defaults=True).encode()
    return within_size_limit(content, limits.WORKSHEET_BYTES)


def worksheet_query(worksheet: Worksheet) -> str | None:
    """None: it is too large for a link."""
    packed = urlsafe_b64encode(zlib.compress(write_worksheet(worksheet), 9)).decode()
    query = f"worksheet={packed.rstrip('=')}&end=1"
    return query if len(query) <= LINK_LENGTH else None


def is_worksheet_link(address: str) -> bool:
    return "worksheet" in _fields(address)


def read_worksheet_link(address: str) -> Worksheet:
    """From a whole address, or from its query alone."""
    unpacking = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(_fields(address).get("worksheet", "") + "==")
        content = unpacking.decompress(packed, limits.WORKSHEET_BYTES)
    except ValueError, zlib.error:
        content = b""
    if not unpacking.eof:
        raise InputError("The link is cut off: a whole one ends in end=1. Copy all of it.")
    return read_worksheet(content)


def _fields(address: str) -> dict[str, str]:
    query = address.strip().partition("#")[0].split("?", 1)[-1]
    return dict(parse_qsl(query.replace("&amp;", "&")))
