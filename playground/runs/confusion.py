"""Which classes a network mistakes for which, and what guessing alone would score."""

import numpy as np

from playground.engine.arrays import Array
from playground.engine.outputs import decide
from playground.experiment.matching import quoted
from playground.experiment.problem import Problem


def confusion_matrix(true: Array, predicted: Array, classes: int) -> Array:
    """Row i, column j: how many points of class i are predicted to be of class j."""
    return np.bincount(true * classes + predicted, minlength=classes**2).reshape(classes, classes)


def predicted_classes(problem: Problem) -> Array:
    """For each point, in the order of `problem.targets`."""
    with np.errstate(all="ignore"):
        return decide(problem.network.sums(problem.X))


def baseline_accuracies(problem: Problem) -> tuple[float | None, float | None]:
    """Of always guessing the commonest training class: on the training and the held-out points."""
    if not problem.points.classes:
        return None, None
    training, held_out = np.split(problem.targets, [problem.train_count])
    guess = np.bincount(training).argmax()
    on_held_out = float(np.mean(held_out == guess)) if len(held_out) else None
    return float(np.mean(training == guess)), on_held_out


def never_predicted(problem: Problem) -> list[str]:
    """The classes that some point has, but that the network gives to no point."""
    if not problem.points.classes:
        return []
    ignored = np.setdiff1d(problem.targets, predicted_classes(problem))
    return [problem.points.classes[index] for index in ignored]


def neglect_notes(problem: Problem) -> list[str]:
    """A high accuracy can hide that a rare class is ignored."""
    if not (ignored := never_predicted(problem)):
        return []
    baseline, _ = baseline_accuracies(problem)
    return [
        f"The network never predicts {quoted(ignored)}. Always guessing the commonest class "
        f"is right on {baseline:.0%} of the training points."
    ]
