"""The variants on one timeline, which counts steps or else seconds of compute time."""

import math
import random
from time import perf_counter

from playground.errors import InputError
from playground.live.compare.lane import Lane
from playground.live.compare.measures import fair_measures
from playground.live.compare.spec import LETTERS, MOST_ROWS_TIMES_UNITS, Comparison, is_too_large


def lanes_for(comparison: Comparison) -> list[Lane]:
    lanes: list[Lane] = []
    for letter, variant in zip(LETTERS, comparison.variants, strict=False):
        try:
            lanes.append(Lane(variant))
        except InputError as refusal:
            raise InputError(f"Variant {letter}: {refusal}") from None
        if is_too_large(lane.problem for lane in lanes):
            raise InputError(
                f"Together, the variants are past the limit of {MOST_ROWS_TIMES_UNITS:,} rows × "
                "units. Use fewer or smaller ones."
            )
    return lanes


class Race:
    """Every lane ends at the same step. By compute time, they get there one after another."""

    def __init__(self, comparison: Comparison, lanes: list[Lane] | None = None) -> None:
        self.comparison, self.lanes = comparison, lanes or lanes_for(comparison)
        options = comparison.options
        self.steps, self.is_by_time = options.steps, options.axis == "time"
        has_holdout = self.lanes[0].score.holdout_fit is not None
        self.measures = fair_measures(comparison.variants, has_holdout)
        wanted = options.measure or comparison.variation.measure
        choices = (wanted, wanted.removeprefix("holdout-"), self.measures[-1])
        self.measure = next(name for name in choices if name in self.measures)

    @property
    def running(self) -> list[Lane]:
        return [lane for lane in self.lanes if lane.step < lane.last_step(self.steps)]

    @property
    def finish(self) -> float:
        """The end of the timeline. By compute time, an estimate until every lane has got there."""
        if not self.is_by_time:
            return self.steps
        return max(lane.stopwatch.seconds_at(lane.last_step(self.steps)) for lane in self.lanes)

    def reach(self, at: float, deadline: float = math.inf) -> bool:
        """Bring every lane to this place on the timeline. False: out of time, so call again."""
        has_moved = False
        # The first to move finds the processor's caches cold, and would always seem the slowest.
        for lane in random.sample(self.lanes, len(self.lanes)):
            while (step := self._step_at(lane, at)) != lane.step:
                if has_moved and perf_counter() > deadline:
                    return False
                lane.move_to(step, deadline)
                has_moved = True
        return True

    def after(self, at: float, most_steps: int, seconds: float) -> float:
        """The next place: the quickest lane takes up to so many steps, and all so many seconds."""
        costs = [lane.stopwatch.seconds_per_step for lane in self.running]
        if not (costs and all(costs)):  # nothing is timed yet
            return at + (1e-9 if self.is_by_time else 1)
        if not self.is_by_time:
            return at + max(min(most_steps, int(seconds / sum(costs))), 1)
        return at + min(costs) * max(min(most_steps, seconds / len(costs) / min(costs)), 1)

    def _step_at(self, lane: Lane, at: float) -> int:
        if not self.is_by_time:
            step = int(at)
        elif at and not lane.stopwatch.steps[-1]:
            step = 1  # to learn what a step costs
        else:
            step = lane.stopwatch.step_at(at)
        return min(step, lane.last_step(self.steps))
