"""One variant's run, with a stopwatch on its training steps."""

import math
import sys
import time
from bisect import bisect_right

import numpy as np

from playground.engine.training import Trainer
from playground.experiment.spec import Experiment
from playground.runs.run import Run
from playground.runs.scores import next_on_curve

# This thread's CPU time, so that other students' work does not count. Windows counts that in
# ticks of 16 ms, which is hundreds of steps.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time


class Stopwatch:
    """The seconds that the first so many steps took. It keeps as few readings as a curve does."""

    def __init__(self) -> None:
        self.steps, self.seconds = [0], [0.0]

    def add(self, first: int, last: int, seconds: float) -> None:
        """Steps that were timed before are a replay, and count for nothing."""
        if (new := last - self.steps[-1]) <= 0:
            return
        total = self.seconds[-1] + max(seconds, 1e-9) * new / (last - first)
        if len(self.steps) > 1 and self.steps[-1] < next_on_curve(self.steps[-2]):
            del self.steps[-1], self.seconds[-1]
        self.steps.append(last)
        self.seconds.append(total)

    @property
    def seconds_per_step(self) -> float:
        return self.seconds[-1] / max(self.steps[-1], 1)

    def seconds_at(self, step: int) -> float:
        return self._along(step, self.steps, self.seconds)

    def step_at(self, seconds: float) -> int:
        """The last step that is complete by then."""
        return math.floor(self._along(seconds, self.seconds, self.steps) + 1e-6)

    @staticmethod
    def _along(x: float, xs: list[int] | list[float], ys: list[int] | list[float]) -> float:
        """Between the readings, and past the last one at the mean pace."""
        if x >= xs[-1]:
            return ys[-1] * x / xs[-1] if xs[-1] else 0
        after = bisect_right(xs, x)
        return float(np.interp(x, xs[after - 1 : after + 1], ys[after - 1 : after + 1]))


class TimedTrainer(Trainer):
    stopwatch: Stopwatch

    def train(self, steps: int) -> None:
        first, started = self.step, clock()
        super().train(steps)
        self.stopwatch.add(first, self.step, clock() - started)


class Lane(Run):
    """Scoring, checkpoints and pictures are not part of its compute time."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        problem, settings = self.problem, self.trainer.settings
        X, T = problem.training_points
        self.trainer = TimedTrainer(problem.network, problem.loss, X, T, settings, experiment.seed)
        self.stopwatch = self.trainer.stopwatch = Stopwatch()
        self.scorer.trainer = self.trainer

    @property
    def seconds(self) -> float:
        return self.stopwatch.seconds_at(self.step)

    def last_step(self, steps: int) -> int:
        """Of a run of this many steps, as far as is known."""
        return steps if self.diverged_at is None else min(steps, self.diverged_at)

    def move_to(self, step: int, deadline: float) -> None:
        """Rewind, replay or train, until the deadline at most. Later steps are kept."""
        if self.go_to(step, deadline) and step > self.end:
            self.train(step - self.step, deadline=deadline)
