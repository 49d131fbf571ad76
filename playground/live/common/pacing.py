"""How one core is shared: in a crowd everyone gets fewer frames, each of which holds more steps."""

from collections.abc import Iterator
from math import ceil, exp, inf
from random import random
from typing import NamedTuple

from playground.live.common.requests import MOST_FRAMES_PER_SECOND, Play

FEWEST_FRAMES_PER_SECOND = 6
SHARE_FOR_FRAMES = 0.75  # of the core; the rest answers controls and runs pages' scripts
TRAINING_SECONDS_PER_FRAME = 0.008  # of each 17 ms, shared among all who are training
LONGEST_TURN, LONGEST_ROUND = 0.05, 0.2  # seconds; a click may have to wait for a whole round
AHEAD = 24  # frames that one request trains ahead in a crowd; a click discards them
SHARED_BATCH = 30  # frames that are wanted. Students on the same run meet at its multiples
HALL, FRAMES_IN_A_HALL = 75, 40  # so many who share frames get this rate, to spare their network
HEAVY_SHARE_IN_A_CROWD = 0.08
USUAL_FRAME = 0.00025  # seconds that a frame is assumed to cost until one is measured
MEAN_OVER = 0.25  # seconds over which the cost of a frame is averaged


class FrameCost:
    """What a frame has cost of late, over all students. A run's first frames cost the most."""

    def __init__(self) -> None:
        self._seconds, self._frames, self._added_at = USUAL_FRAME, 1.0, -inf

    def add(self, seconds: float, frames: int, now: float) -> None:
        kept, self._added_at = exp(min(self._added_at - now, 0) / MEAN_OVER), now
        self._seconds, self._frames = kept * self._seconds + seconds, kept * self._frames + frames

    @property
    def seconds(self) -> float:
        return self._seconds / self._frames


class Span(NamedTuple):
    """One frame, measured in the frames that the page wanted."""

    lasts: int  # on the screen
    holds: int  # in training: one more than it lasts, while the page catches up after a wait


class Pace(NamedTuple):
    frames_per_second: float
    training_seconds: float  # in one student's frame
    turn_seconds: float = LONGEST_TURN  # that one request for frames may take
    players: int = 0

    @classmethod
    def of(
        cls, frame_seconds: float, light: int, heavy: int = 0, waiting: int = 0, sharing: int = 0
    ) -> Pace:
        """From how many runs are in training. Heavy ones give way, and do not set the rate. Nor do
        those that are `sharing` another's frames."""
        most = FRAMES_IN_A_HALL if sharing >= HALL else MOST_FRAMES_PER_SECOND
        light = max(light, waiting)  # a class that starts at once queues before it is counted
        demand = (light + waiting // 2) * frame_seconds  # fewer frames until a queue has cleared
        affordable = SHARE_FOR_FRAMES / demand if demand else inf
        return cls(
            min(max(affordable, FEWEST_FRAMES_PER_SECOND), most),
            TRAINING_SECONDS_PER_FRAME / max(light + heavy, 1),
            min(LONGEST_ROUND / (waiting + 1), LONGEST_TURN),
            light + sharing,
        )

    @property
    def is_crowded(self) -> bool:
        return self.frames_per_second < MOST_FRAMES_PER_SECOND

    def rest_after(self, heavy_seconds: float) -> float:
        """How long heavy work must pause, so that it keeps to its share."""
        return min(heavy_seconds * (1 / HEAVY_SHARE_IN_A_CROWD - 1), 5) if self.is_crowded else 0

    def spans(self, play: Play) -> Iterator[Span]:
        span = max(play.frames_per_second / self.frames_per_second, 1)
        missed = play.missed if span > 1 else 0  # a page that can have every frame skips none
        start = random()  # or short turns would all round the same way
        for frame in range(min(play.frames, ceil(max(play.frames, AHEAD) / span))):
            lasts = int(start + (frame + 1) * span) - int(start + frame * span)
            yield Span(lasts, holds=lasts + (frame < missed))

    def shared_spans(self, done: int) -> Iterator[Span]:
        """To the end of the batch, for a run that has gone through `done` wanted frames."""
        left = SHARED_BATCH - done % SHARED_BATCH
        frames = ceil(left * self.frames_per_second / MOST_FRAMES_PER_SECOND)
        for frame in range(frames):
            lasts = (frame + 1) * left // frames - frame * left // frames
            yield Span(lasts, holds=lasts)
