"""Fitting a line y = wx + b. With two parameters, every gradient and every path can be drawn."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array, with_ones
from playground.engine.layers import Affine
from playground.engine.network import Network, Pass
from playground.engine.objective import Objective
from playground.engine.outputs import LINEAR
from playground.engine.penalty import Penalty
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment, Training
from playground.lessons.common.maths.snapshots import curve_table, first_below, weights_at

K = 256  # examples in all
BATCH_SIZES = (1, 2, 4, 8, 16, 32, 64, 128, 256)
BATCHES_DRAWN = 300
START = (-1.2, 1.2)
GOAL = 0.1  # of J above its least value


@lru_cache(64)
def experiment(training: Training, seed: int = 0) -> Experiment:
    """The seed decides the order of the examples. The examples are always the same."""
    x, noise = np.random.default_rng(0).normal(size=(2, K))
    data = curve_table(x, 0.8 * x + 0.6 * noise)
    return Experiment(data=data, holdout=0, layers=(), training=training, seed=seed)


PROBLEM = Problem(experiment(Training()))
X, T = PROBLEM.training_points
BEST = np.linalg.lstsq(with_ones(X).T, T[0])[0]


def cost(weights: Array) -> Array:
    """J over all K examples, for each column (w, b). Each is one unit of a wide layer."""
    lines = Network(1, [Affine(weights.shape[1])], LINEAR, np.float64)
    lines.W[0][:] = weights
    return PROBLEM.loss.value(LINEAR, lines.sums(X), T).mean(axis=1)


def example_gradients(w: float, b: float) -> Array:
    """2 × K. The true gradient is their mean."""
    network = PROBLEM.network.astype(np.float64)
    network.w[:] = w, b
    passes = Pass(network, K)
    Objective(passes, PROBLEM.loss, Penalty(network.weight_mask()), X, T).gradient()
    return K * passes.point_gradients()


@dataclass(frozen=True, slots=True)
class Cloud:
    """The gradients of many batches of one size, all at the same weights."""

    members: Array  # batches × k
    gradients: Array  # batches × 2
    truth: Array
    expected_scatter: float

    @property
    def scatter(self) -> float:
        """The root mean square distance from the true gradient."""
        return float(np.sqrt(((self.gradients - self.truth) ** 2).sum(axis=1).mean()))

    @property
    def share_uphill(self) -> float:
        return float((self.gradients @ self.truth < 0).mean())


def clouds(w: float, b: float, seed: int = 0) -> dict[int, Cloud]:
    """For each batch size. As in training, no example is twice in one batch."""
    each = example_gradients(w, b)
    orders = np.random.default_rng(seed).random((BATCHES_DRAWN, K)).argsort()
    truth, variance = each.mean(axis=1), each.var(axis=1).sum()
    return {
        k: Cloud(
            orders[:, :k],
            each[:, orders[:, :k]].mean(axis=2).T,
            truth,
            np.sqrt(variance / k * (K - k) / (K - 1)),
        )
        for k in BATCH_SIZES
    }


@dataclass(frozen=True, slots=True)
class Walk:
    """Row n is the state after n steps."""

    w: Array  # rows × 2
    excess: Array  # J above its least value

    @property
    def steps_to_goal(self) -> int | None:
        return first_below(self.excess, GOAL)

    @property
    def floor(self) -> float:
        """The mean excess over the last quarter of the steps."""
        return float(self.excess[-(len(self.excess) // 4) :].mean())


@lru_cache(128)
def walk(training: Training, steps: int, seed: int = 0) -> Walk:
    trainer = Problem(experiment(training, seed)).start()
    trainer.network.w[:] = START
    w = weights_at(trainer, np.arange(steps + 1))
    return Walk(w, np.maximum(cost(w.T) - cost(BEST[:, None]), 0))
