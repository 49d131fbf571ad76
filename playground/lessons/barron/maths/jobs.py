"""The pieces of work: one method on one task. Each is a pure function of its fields."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.barron.maths.methods import METHODS, Fit
from playground.lessons.barron.maths.samples import FITTING, Task, draw_samples
from playground.lessons.barron.maths.shallow import parameter_count

# Enough to show the rough ridge's finest ripple, which has up to 128 waves along an axis for p = 1
# and 85 for p = 2.
PICTURE_POINTS_PER_AXIS = {1: 1024, 2: 192}


def doubling_to(h: int) -> list[int]:
    """1, 2, 4, …, h."""
    return [2**k for k in range((h - 1).bit_length())] + [h]


@dataclass(frozen=True, slots=True)
class Score:
    """Both errors are mean squared errors over the target's variance."""

    h: int
    parameters: int
    error: float  # on fresh points
    training_error: float


@dataclass(frozen=True, slots=True)
class Curve:
    scores: tuple[Score, ...]
    variance: float


@dataclass(frozen=True, slots=True)
class Picture:
    """The target and one fit on a grid, in the target's own units. For p = 2 a row has one x₂."""

    axis: Array
    target: Array
    residual: Array  # target - fit
    score: Score
    hidden_units: Array | None  # a network's W


@dataclass(frozen=True, slots=True)
class Fitting:
    task: Task
    method: str
    h: int
    equal_parameters: bool = False

    def size(self, h: int) -> int:
        """A fixed basis gets h terms and a constant, or as many as the network has parameters."""
        if not METHODS[self.method].is_fixed_basis:
            return h
        return parameter_count(self.task.p, h) if self.equal_parameters else h + 1

    def fits(self) -> Iterator[tuple[Fit, Score]]:
        samples, hs = draw_samples(self.task), doubling_to(self.h)
        fitted_by_all, _ = samples.training.split()
        sizes = [self.size(h) for h in hs]
        fits = METHODS[self.method].fit(samples.training, sizes, self.task.rng(FITTING))
        for h, fit in zip(hs, fits, strict=True):
            if fit:
                errors = samples.fresh.error_of(fit.predict), fitted_by_all.error_of(fit.predict)
                yield fit, Score(h, fit.parameters, *errors)

    def estimated_seconds(self) -> float:
        """On one server core, to within a factor of about two."""
        size = parameter_count(self.task.p, self.h) / 700
        per_point = 2.5e-5 * self.h / 32 + 1e-4 * size**2
        return METHODS[self.method].effort * (self.task.points * per_point + 0.2 * size**3 + 0.03)


class CurveJob(Fitting):
    def run(self) -> Curve:
        return Curve(tuple(score for _, score in self.fits()), self.task.draw_target().variance())


class PictureJob(Fitting):
    def run(self) -> Picture | None:
        """None if the method has no model as small as h."""
        fits = list(self.fits())
        if not fits:
            return None
        (fit, score), samples, p = fits[-1], draw_samples(self.task), self.task.p
        axis = np.linspace(-1, 1, PICTURE_POINTS_PER_AXIS[p])
        X = np.reshape(np.meshgrid(*[axis] * p), (p, -1))
        target = self.task.draw_target().function(X)
        residual = target - (samples.mean + samples.variance**0.5 * fit.predict(X))
        target, residual = np.array([target, residual], np.float32).reshape(2, *[len(axis)] * p)
        return Picture(axis, target, residual, score, fit.network.W[0] if fit.network else None)
