"""Fitting a few noisy points, and scoring the fit on points that it never saw."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.experiment.problem import Problem
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.snapshots import (
    curve_table,
    curves,
    log_spaced_steps,
    weights_at,
)

WIDTHS = (1, 2, 3, 4, 8, 16, 32)
STRENGTHS = (0.0, 0.0001, 0.001, 0.01, 0.03, 0.1)
STEPS, SAMPLES, TEST_POINTS = 3000, 12, 500
CHECKS = log_spaced_steps(STEPS, 220)[1:]
ALONG = np.linspace(-1, 1, 121)
TRAIN, VALIDATION, TEST = range(3)  # the order of a fit's errors


def truth(x: Array) -> Array:
    return np.sin(1.5 * np.pi * x)


def draw(count: int, noise: float, seed: list[int]) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, count)
    return x, truth(x) + rng.normal(0, noise, count)


@dataclass(frozen=True, slots=True)
class Fits:
    """A row for each of several networks: of several samples, or of one at several steps."""

    curves: Array  # y at each x of ALONG
    errors: Array  # the mean squared error on training, validation and test points
    weights: Array  # without the biases

    @property
    def typical_errors(self) -> Array:
        """Medians, because one wild fit would rule a mean."""
        return np.median(self.errors, axis=0)

    @property
    def squared_bias(self) -> float:
        return float(((self.curves.mean(axis=0) - truth(ALONG)) ** 2).mean())

    @property
    def variance(self) -> float:
        return float(self.curves.var(axis=0).mean())


@dataclass(frozen=True, slots=True)
class Study:
    """One way to learn. As a job, it is tried on each of SAMPLES data sets."""

    units: int = WIDTHS[-1]
    points: int = 20  # to train on; as many again are for validation
    noise: float = 0.3
    l1: float = 0
    l2: float = 0

    def experiment(self, sample: int) -> Experiment:
        return Experiment(
            data=curve_table(*draw(2 * self.points, self.noise, [sample, 0])),
            holdout=0.5,
            layers=(DenseLayer(units=self.units),),
            training=Training(learning_rate=0.04, l1=self.l1, l2=self.l2),
            seed=sample,
        )

    def examples(self, sample: int) -> list[tuple[Array, Array]]:
        """(x, t) of the training, the validation and the test points."""
        problem = Problem(self.experiment(sample))
        x, t, n = problem.inputs[:, 0], problem.targets, problem.train_count
        return [(x[:n], t[:n]), (x[n:], t[n:]), draw(TEST_POINTS, self.noise, [sample, 1])]

    def fit(self, sample: int, steps: Array) -> Fits:
        problem = Problem(self.experiment(sample))
        weights = weights_at(problem.start(), steps)
        errors = [
            ((curves(problem, weights, x) - t) ** 2).mean(axis=1) for x, t in self.examples(sample)
        ]
        is_weight = problem.network.weight_mask() > 0
        return Fits(curves(problem, weights, ALONG), np.transpose(errors), weights[:, is_weight])

    def run(self) -> Fits:
        each = [self.fit(sample, np.array([STEPS])) for sample in range(SAMPLES)]
        return Fits(
            np.vstack([fit.curves for fit in each]),
            np.vstack([fit.errors for fit in each]),
            np.vstack([fit.weights for fit in each]),
        )


@lru_cache(64)
def over_time(study: Study, sample: int) -> Fits:
    return study.fit(sample, CHECKS)


@dataclass(frozen=True, slots=True)
class Stop:
    """Both count checks."""

    kept: int
    noticed: int | None  # None: the patience never ran out


def stop_early(errors: Array, steps: Array, patience: int) -> Stop:
    """Stop when the error has not improved for `patience` steps, and keep the best so far."""
    best = 0
    for check, error in enumerate(errors):
        if error < errors[best]:
            best = check
        elif steps[check] - steps[best] >= patience:
            return Stop(best, check)
    return Stop(best, None)
