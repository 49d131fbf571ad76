"""The root of a tab's document, version 1: the work on the screen, and what Undo and Redo hold."""

import secrets
from typing import Literal, NamedTuple, Self

from pydantic import Field

from playground.errors import InputError
from playground.experiment.validation import Record
from playground.live.common.document import Digest

MOST_ENTRIES, MOST_BYTES = 50, 32_000_000
RECENT = 20  # entries that stay whatever they hold, unless they are too large


def new_origin() -> str:
    return secrets.token_hex(10)


class Place(NamedTuple):
    """On a timeline: in steps, or in Compare perhaps in seconds of compute time."""

    at: float = 0  # what is shown
    end: float = 0  # the furthest that has been shown


class Saved(Record):
    """One piece of work, as the names of its parts."""

    work: Digest
    # Weights by step. They only spare a replay, so the work opens without them too.
    checkpoints: dict[int, Digest] = Field(default={}, max_length=8)
    sizes: dict[Digest, int] = Field(max_length=16)  # of all its parts, in bytes
    origin: Digest  # the same for all that was done since a link, or the tab, was opened


class Entry(Record):
    label: str = Field(max_length=80)  # completes "Undo …"
    saved: Saved
    place: Place
    is_same_run: bool = False  # the run went on from here with all its steps, as after a stroke

    @property
    def is_discarded_run(self) -> bool:
        return bool(self.place.end) and not self.is_same_run


class History(Record):
    version: Literal[1] = 1
    now: Saved
    past: tuple[Entry, ...] = Field(default=(), max_length=2 * MOST_ENTRIES)
    future: tuple[Entry, ...] = Field(default=(), max_length=2 * MOST_ENTRIES)

    @property
    def saved(self) -> list[Saved]:
        return [self.now, *(entry.saved for entry in (*self.past, *self.future))]

    @property
    def sizes(self) -> dict[str, int]:
        return {digest: size for saved in self.saved for digest, size in saved.sizes.items()}

    def after(self, left: Entry) -> Self:
        """A new action ends Redo, but trained steps that only Redo held move to Undo."""
        trained = [
            entry.model_copy(update={"label": "going back", "is_same_run": False})
            for entry in self.future
            if entry.is_discarded_run or entry.place.end > left.place.end
        ]
        history = self.model_copy(update={"past": (*self.past, *trained, left), "future": ()})
        while len(past := history.past) > MOST_ENTRIES or (
            len(past) > 2 and sum(history.sizes.values()) > MOST_BYTES
        ):
            # A long run outlasts any number of short ones, and of small changes.
            steps = [old.place.end * old.is_discarded_run for old in past[:-RECENT] or past[:-1]]
            least = steps.index(min(steps))
            history = history.model_copy(update={"past": past[:least] + past[least + 1 :]})
        return history

    def undone(self, now: Saved, place: Place) -> tuple[Self, Entry]:
        return self._moved("past", "future", now, place)

    def redone(self, now: Saved, place: Place) -> tuple[Self, Entry]:
        return self._moved("future", "past", now, place)

    def _moved(self, source: str, target: str, now: Saved, place: Place) -> tuple[Self, Entry]:
        if not getattr(self, source):
            raise InputError("There is nothing more to go back or forward to.")
        *others, entry = getattr(self, source)
        is_same_run = entry.is_same_run and place.end <= entry.place.end
        left = Entry(label=entry.label, saved=now, place=place, is_same_run=is_same_run)
        update = {source: tuple(others), target: (*getattr(self, target), left)}
        return self.model_copy(update=update), entry

    def latest_from(self, origin: str | None) -> Entry | None:
        entries = (*self.future, *reversed(self.past))
        return next((entry for entry in entries if entry.saved.origin == origin), None)
