"""How one core is shared: in a crowd everyone gets fewer frames, each of which holds more steps."""

from collections.abc import Iterator, Sequence
from math import ceil
from random import random
from typing import NamedTuple

from playground.live.requests import MOST_FRAMES_PER_SECOND, Play

FEWEST_FRAMES_PER_SECOND = 6
SHARE_FOR_FRAMES = 0.8  # of the core; the rest answers controls and runs pages' scripts
TRAINING_SECONDS_PER_FRAME = 0.008  # of each 17 ms, shared among all who are training
LONGEST_TURN, LONGEST_ROUND = 0.05, 0.2  # seconds; a click may have to wait for a whole round
AHEAD = 24  # wanted frames that an order covers in a crowd; a click discards them
HEAVY_SHARE_IN_A_CROWD = 0.08


class Pace(NamedTuple):
    frames_per_second: float
    training_seconds: float  # in one student's frame
    turn_seconds: float = LONGEST_TURN  # for one student's order of frames

    @classmethod
    def of(cls, frame_costs: Sequence[float]) -> "Pace":
        """From the seconds that a frame takes, for each student who is training."""
        affordable = SHARE_FOR_FRAMES / (sum(frame_costs) or 1e-9)
        rate = min(max(affordable, FEWEST_FRAMES_PER_SECOND), MOST_FRAMES_PER_SECOND)
        return cls(rate, TRAINING_SECONDS_PER_FRAME / max(len(frame_costs), 1))

    @property
    def is_crowded(self) -> bool:
        return self.frames_per_second < MOST_FRAMES_PER_SECOND

    def with_queue(self, waiting: int) -> "Pace":
        return self._replace(turn_seconds=min(LONGEST_ROUND / (waiting + 1), LONGEST_TURN))

    def rest_after(self, heavy_seconds: float) -> float:
        """How long heavy work must pause, so that it keeps to its share."""
        return min(heavy_seconds * (1 / HEAVY_SHARE_IN_A_CROWD - 1), 5) if self.is_crowded else 0

    def spans(self, play: Play) -> Iterator[int]:
        """For each frame, how many of the frames that the page wanted it stands for."""
        span = max(play.frames_per_second / self.frames_per_second, 1)
        start = random()  # or short turns would all round the same way
        for frame in range(min(play.frames, ceil(max(play.frames, AHEAD) / span))):
            yield int(start + (frame + 1) * span) - int(start + frame * span)
