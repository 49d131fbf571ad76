"""How well the network does on the training points and on the held-out ones."""

from typing import NamedTuple

import numpy as np

from playground.engine.network import PassCache
from playground.engine.outputs import decide
from playground.engine.training import Trainer
from playground.experiment.data.features import spread
from playground.experiment.problem import Problem

SCORES_PER_DOUBLING = 64


class Score(NamedTuple):
    """The losses are means, without the penalty or dropout. None: no point is held out,
    or the held-out targets are all alike, so that there is no variance for R² to explain.
    """

    step: int
    cost: float  # J: the training loss plus the penalty
    train_loss: float
    holdout_loss: float | None
    train_fit: float  # accuracy, or R² in regression
    holdout_fit: float | None


def next_on_curve(step: int) -> int:
    """The curve keeps every step at first, then ever fewer: a billion steps need 1,600 scores."""
    doubled = 1 << step.bit_length()
    # An odd gap, or a loss that swings between two values would look level.
    gap = doubled // (2 * SCORES_PER_DOUBLING) | 1
    return min(step - step % gap + gap, doubled)


class Scorer:
    def __init__(self, problem: Problem, trainer: Trainer) -> None:
        self.problem, self.trainer = problem, trainer
        dtype = problem.network.w.dtype
        with np.errstate(over="ignore"):  # a far held-out point: the run refuses its score
            self.X, self.T = problem.X.astype(dtype, "C"), problem.T.astype(dtype)
        self._passes = PassCache(problem.network)
        n, size = problem.train_count, len(problem.targets)
        self.parts = [part for part in (slice(0, n), slice(n, size)) if part.stop > part.start]
        self.starts = np.array([part.start for part in self.parts])
        self.sizes = np.array([part.stop - part.start for part in self.parts], float)
        self.variances = [float(spread(problem.T[0, part]) ** 2) for part in self.parts]
        self.has_holdout_fit = (
            bool(problem.points.classes) or len(np.unique(problem.targets[n:])) > 1
        )

    def score(self) -> Score:
        problem, network = self.problem, self.problem.network
        self.Z = Z = self._passes.sums(self.X)  # kept for the page's pictures
        losses = self._means(problem.loss.value(network.output, Z, self.T))
        if problem.points.classes:
            right = decide(Z) == problem.targets
            fits = [int(np.count_nonzero(right[part])) / len(right[part]) for part in self.parts]
        else:
            errors = self._means((Z - self.T) ** 2)
            fits = [1 - error / whole for error, whole in zip(errors, self.variances, strict=True)]
        cost = losses[0] + self.trainer.penalty.value(network.w)
        if len(self.parts) == 1:
            return Score(self.trainer.step, cost, losses[0], None, fits[0], None)
        holdout_fit = fits[1] if self.has_holdout_fit else None
        return Score(self.trainer.step, cost, losses[0], losses[1], fits[0], holdout_fit)

    def _means(self, values: np.ndarray) -> list[float]:
        by_point = values[0] if len(values) == 1 else values.sum(axis=0, dtype=float)
        return (np.add.reduceat(by_point.astype(float), self.starts) / self.sizes).tolist()
