"""One number that tells whether a model file is reopened on the points that it was saved with."""

import numpy as np

from playground.errors import InputError
from playground.experiment.problem import Problem

TOLERANCE = 1e-6  # another processor's last digits move a fingerprint by less than 1e-9


class OtherPointsError(InputError):
    """The file is sound, but a score here would not be the one that its author saw."""


def fingerprint(problem: Problem) -> float:
    """A sum that depends on every point, its place in the order, the split and the scaling.

    A hash would not do: however the numbers were rounded first, a last digit could tip one.
    """
    inputs = problem.encoder.standardise(problem.inputs)
    numbers = np.concatenate([inputs.ravel(), problem.targets, [problem.train_count]])
    # With arcsinh, no number is so large that it drowns the others.
    return round(float(np.sum(np.cos(np.arange(len(numbers))) * np.arcsinh(numbers))), 9)


def require_same_points(problem: Problem, saved: float | None) -> None:
    if saved is not None and not abs(fingerprint(problem) - saved) <= TOLERANCE:
        raise OtherPointsError(
            "The file was saved with other points, or another scaling, than it gives here, so it "
            "cannot be scored or trained on. Another version of numpy can cause that. "
            "The predict command can still use it."
        )
