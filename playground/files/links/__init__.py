"""A run as the query of an address. docs/links.md describes it.

A link names only what differs from the usual, so those usual values are part of the format.
"""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from urllib.parse import parse_qsl

from pydantic import Field

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.exercise import Exercise
from playground.experiment.spec import Experiment
from playground.experiment.validation import Record, validated
from playground.files.links import changes, exercises, settings
from playground.files.links.views import View
from playground.files.queries import as_query, is_foreign
from playground.files.versions import NEWEST, version_for
from playground.runs.changes import Change, Step

# What stands in the address of a run that is not written there, and what a visitor is told.
TOO_LARGE, OWN_TABLE = "too-large", "own-table"
UNWRITTEN = {
    TOO_LARGE: "That run was too large for a link. Ask for its model file, and open it here.",
    OWN_TABLE: "That address leaves out its author's own table. Ask for the link from Share.",
}
SAME_TABLE = "same"  # in an exercise's start, in place of a second copy of the rows
BUILD = "build"  # the page opens the builder on the link's exercise
NAMES = ("v", *settings.NAMES, "changes", "step", "reached", *exercises.NAMES, "start", "end")
PAGE_NAMES = (*View.model_fields, BUILD)  # they change nothing of the run


@dataclass(frozen=True, slots=True)
class Link:
    experiment: Experiment
    changes: tuple[Change, ...] = ()  # in order; training makes each when it gets to its step
    step: int = 0
    reached: float | None = None  # the training loss at that step, to check the replay by
    exercise: Exercise | None = None
    start: Link | None = None  # of the exercise, if this run is an attempt that has left it

    @property
    def given(self) -> Link | None:
        """The exercise as its teacher gave it."""
        start = self.start or self
        given = Link(start.experiment, start.changes, exercise=self.exercise)
        return given if self.exercise else None


class Place(Record):
    step: Step = 0
    reached: float | None = Field(default=None, ge=0)


def link_fields(link: Link, view: View | None = None) -> dict[str, str]:
    """The version comes first and a mark last, so that a link that was cut off can be told."""
    fields = _run_fields(link)
    if link.step:
        fields["step"] = str(link.step)
    if link.reached is not None:
        fields["reached"] = f"{link.reached:.3g}"
    if link.exercise:
        fields |= exercises.written(link.exercise)
    if link.start and (start := _run_fields(link.start)) != _run_fields(link):
        if "table" in start and start["table"] == fields.get("table"):
            start["table"] = SAME_TABLE
        fields["start"] = as_query(start)
    version = max(version_for(each.experiment) for each in (link, link.start or link))
    return {"v": str(version), **fields, **(view.link_fields() if view else {}), "end": "1"}


def _run_fields(link: Link) -> dict[str, str]:
    fields = settings.written(link.experiment)
    if link.changes:
        fields["changes"] = changes.written(link.changes, link.experiment.training)
    return fields


def write_link(link: Link, view: View | None = None) -> str:
    query = as_query(link_fields(link, view))
    if len(query) > limits.LINK_LENGTH:
        raise settings.TooLargeError
    return query


def read_link(address: str) -> Link:
    """From a whole address, or from its query alone."""
    fields = _fields(address)
    run, start = _read_run(fields), None
    if "start" in fields:
        start_fields = _fields(f"?{fields['start']}")
        if start_fields.get("table") == SAME_TABLE:
            start_fields["table"] = fields.get("table", "")
        start = _read_run(start_fields)
    place = validated(Place, {name: fields[name] for name in Place.model_fields if name in fields})
    validated(View, {name: fields[name] for name in View.model_fields if name in fields})
    exercise = exercises.read(fields)
    return Link(run.experiment, run.changes, place.step, place.reached, exercise, start)


def _read_run(fields: dict[str, str]) -> Link:
    experiment = settings.read(fields)
    made = changes.read(fields.get("changes", ""), experiment.training)
    if any(a.step > b.step for a, b in pairwise(made)):
        raise InputError("The link's changes are not in the order of their steps.")
    return Link(experiment, made)


def _fields(address: str) -> dict[str, str]:
    before, mark, after = address.strip().partition("#")[0].partition("?")
    query = before + mark + after if "=" in before else after
    if len(query) > 2 * limits.LINK_LENGTH:  # a mail program may have escaped more than we do
        raise InputError(f"The link is longer than the limit of {limits.LINK_LENGTH:,} characters.")
    pairs = parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
    pairs = [(name.strip().lower(), text) for name, text in pairs if not is_foreign(name)]
    fields = dict(pairs)
    for name in UNWRITTEN.keys() & fields.keys():
        raise InputError(UNWRITTEN[name])
    version = fields.get("v", "1")
    if version.isdecimal() and version not in map(str, range(1, NEWEST + 1)):
        raise InputError(f"The link is of version {version:.9}, from a newer Neural Playground.")
    if "v" in fields and "end" not in fields:
        raise InputError("The link is cut off: a whole one ends in end=1. Copy all of it.")
    for name in fields:
        if name not in NAMES + PAGE_NAMES:
            meant = "".join(f" Is it {near}?" for near in get_close_matches(name[:40], NAMES, 1))
            raise InputError(f"The link has a setting {name!r:.40}, which is not known.{meant}")
    if twice := next((name for name, text in pairs if fields[name] != text), None):
        raise InputError(f"The link gives {twice} twice, with different values.")
    return fields
