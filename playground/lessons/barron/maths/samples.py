"""The points that a method fits, and the fresh points that it is scored on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from playground.engine.arrays import Array
from playground.lessons.barron.maths.targets import TARGETS, Target

FRESH_POINTS = 8192

# Each use of chance has its own stream, so a result does not depend on what else was asked for.
TARGET, TRAINING, FRESH, FITTING = range(4)

Predictor = Callable[[Array], Array]


@dataclass(frozen=True, slots=True)
class Sample:
    X: Array  # p × points
    t: Array  # the target's value at each point

    @property
    def p(self) -> int:
        return len(self.X)

    def __len__(self) -> int:
        return len(self.t)

    def __getitem__(self, points: slice) -> Sample:
        return Sample(self.X[:, points], self.t[points])

    def split(self) -> tuple[Sample, Sample]:
        """The points that every method fits, and an eighth that a method may hold back."""
        return self[len(self) // 8 :], self[: len(self) // 8]

    def error_of(self, predict: Predictor) -> float:
        return float(np.mean((predict(self.X) - self.t) ** 2))


@dataclass(frozen=True, slots=True)
class Task:
    """What every method is given: one target in p dimensions, seen at this many points."""

    target: str
    p: int
    seed: int
    points: int

    def rng(self, purpose: int) -> Generator:
        return np.random.default_rng([self.seed, self.p, purpose])

    def draw_target(self) -> Target:
        return TARGETS[self.target].draw(self.p, self.rng(TARGET))


@dataclass(frozen=True, slots=True)
class Samples:
    """The values are (f - mean) / √variance, so a mean squared error is a share of the variance."""

    training: Sample
    fresh: Sample
    mean: float
    variance: float


@lru_cache(maxsize=1)  # the methods take their turns on one task before the next task starts
def draw_samples(task: Task) -> Samples:
    f = task.draw_target().function
    X = latin_hypercube(task.p, task.points, task.rng(TRAINING))
    X_fresh = task.rng(FRESH).uniform(-1, 1, (task.p, FRESH_POINTS))
    t, t_fresh = f(X), f(X_fresh)
    mean, deviation = t.mean(), t_fresh.std()
    return Samples(
        Sample(X, (t - mean) / deviation),
        Sample(X_fresh, (t_fresh - mean) / deviation),
        float(mean),
        float(deviation**2),
    )


def latin_hypercube(p: int, points: int, rng: Generator) -> Array:
    """Random points, with exactly one in each of `points` equal slices of every axis."""
    slices = rng.permuted(np.tile(np.arange(points), (p, 1)), axis=1)
    return 2 * (slices + rng.random((p, points))) / points - 1
