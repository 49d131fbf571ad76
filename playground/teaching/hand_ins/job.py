"""The checking of one file for the page, as a job for a background worker."""

from dataclasses import dataclass
from typing import NamedTuple

from playground.errors import InputError
from playground.files.links import Link, write_link
from playground.teaching.hand_ins.checking import HandIn, check
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.thumbnails import Thumbnails


class Checked(NamedTuple):
    hand_in: HandIn
    png: bytes = b""
    features: tuple[str, ...] = ()
    replay_query: str | None = None  # None: the run is too large for a link


@dataclass(frozen=True, slots=True)
class CheckJob:
    name: str
    content: bytes
    link: Link | None
    budget: int

    def run(self) -> Checked:
        hand_in, run = check(Submission(self.name, lambda: self.content), self.link, self.budget)
        if run is None:
            return Checked(hand_in)
        replay = Link(run.experiment, tuple(run.changes), run.step, run.score.train_loss)
        try:
            query = write_link(replay)
        except InputError:
            query = None
        return Checked(hand_in, Thumbnails(run.problem).png(), run.experiment.features, query)
