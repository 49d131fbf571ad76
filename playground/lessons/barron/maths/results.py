"""The curves of a study so far, summed up over seeds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from statistics import linear_regression, median

from playground.lessons.barron.maths.jobs import Curve, CurveJob, Score
from playground.lessons.barron.maths.methods import FIXED_BASES
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.theory import network_bound

FIRST_H_OF_SLOPE = 4
FLOOR = 1e-7  # below this a network's error shows where its fitter stopped, and not a rate


@dataclass(frozen=True, slots=True)
class Point:
    """One method at one p and h. The errors are medians over the seeds."""

    method: str
    p: int
    h: int
    parameters: int
    error: float
    training_error: float
    least: float
    most: float

    @classmethod
    def of(cls, method: str, p: int, scores: list[Score]) -> Point:
        errors = [score.error for score in scores]
        training_error = median(score.training_error for score in scores)
        h, parameters = scores[0].h, scores[0].parameters
        return cls(
            method, p, h, parameters, median(errors), training_error, min(errors), max(errors)
        )


class Results:
    def __init__(self, study: Study, curves: Mapping[CurveJob, Curve]) -> None:
        self.study, self.curves = study, curves
        by_seed = defaultdict(list)
        for job, curve in curves.items():
            by_seed[job.method, job.task.p].append(curve.scores)
        self._lines = {
            key: [Point.of(*key, list(scores)) for scores in zip(*seeds, strict=True)]
            for key, seeds in by_seed.items()
        }
        self._seeds = {key: len(seeds) for key, seeds in by_seed.items()}

    @property
    def is_complete(self) -> bool:
        study = self.study
        return all(self.has_every_seed(m, p) for m in study.methods for p in study.dimensions)

    def has_every_seed(self, method: str, p: int) -> bool:
        """Until then, a line's medians are of fewer seeds than the study has."""
        return self._seeds.get((method, p)) == self.study.seeds

    def only_at(self, p: int) -> Results:
        curves = {job: curve for job, curve in self.curves.items() if job.task.p == p}
        return Results(self.study.model_copy(update={"dimensions": (p,)}), curves)

    def line(self, method: str, p: int) -> list[Point]:
        """By rising h. It lacks each h at which the method has no model small enough."""
        return self._lines.get((method, p), [])

    def at(self, method: str, p: int, h: int) -> Point | None:
        return next((point for point in self.line(method, p) if point.h == h), None)

    def across_dimensions(self, method: str, h: int) -> list[Point]:
        return [point for p in self.study.dimensions if (point := self.at(method, p, h))]

    def best_fixed_basis(self, p: int, h: int) -> Point | None:
        points = [point for method in FIXED_BASES if (point := self.at(method, p, h))]
        return min(points, key=lambda point: point.error, default=None)

    def constants(self) -> tuple[float, float]:
        """The Barron constant and the variance of the first curve's target."""
        job, curve = next(iter(self.curves.items()))
        return job.task.draw_target().barron_constant, curve.variance

    def bound(self, h: int) -> float:
        """Barron's bound for that target: over the variance, like every error here."""
        constant, variance = self.constants()
        return network_bound(constant, h) / variance

    def slope(self, method: str, p: int) -> float | None:
        """Of log error against log h, by least squares. None with fewer than three points."""
        logs = [
            (log(point.h), log(point.error))
            for point in self.line(method, p)
            if point.h >= FIRST_H_OF_SLOPE and point.error >= FLOOR
        ]
        if len(logs) < 3:
            return None
        return linear_regression([x for x, _ in logs], [y for _, y in logs]).slope

    def slopes(self, method: str) -> dict[int, float]:
        slopes = {p: self.slope(method, p) for p in self.study.dimensions}
        return {p: slope for p, slope in slopes.items() if slope is not None}
