"""Looking into a deep network layer by layer: at its features, and at its gradient."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Pass
from playground.engine.objective import Objective
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.common.maths.snapshots import stopping_at

FEATURE_STEPS, MAP_SIDE = 600, 40
GRADIENT_STEPS = range(0, 301, 6)


def feature_experiment(data: str, seed: int) -> Experiment:
    return Experiment(
        data=GeneratedData(name=data),
        layers=(DenseLayer(units=8),) * 4,
        training=Training(learning_rate=0.01),
        seed=seed,
    )


class Features(NamedTuple):
    maps: Array  # v: layers × units × x₂ × x₁, over [-1, 1]²
    crossings: Array  # layers × units


@lru_cache(maxsize=32)
def features(experiment: Experiment, steps: int) -> Features:
    problem = Problem(experiment)
    problem.start().train(steps)
    square = np.reshape(np.meshgrid(*[np.linspace(-1, 1, MAP_SIDE)] * 2), (2, -1))
    *hidden, _ = layer_values(problem.network, problem.encoder.encode(square.T))
    shape = (len(hidden), -1, MAP_SIDE, MAP_SIDE)
    Z, V = np.reshape([at.Z for at in hidden], shape), np.reshape([at.V for at in hidden], shape)
    return Features(V, crossings(Z))


def crossings(maps: Array) -> Array:
    """How often each map changes sign along a straight line: the mean over its rows and columns."""
    along_rows, along_columns = (np.diff(maps >= 0, axis=axis).sum(axis=axis) for axis in (-1, -2))
    return (along_rows.mean(axis=-1) + along_columns.mean(axis=-1)) / 2


def gradient_experiment(activation: str, depth: int, initializer: str, seed: int) -> Experiment:
    """Plain descent, because Adam would rescale the very sizes that are to be seen."""
    return Experiment(
        data=GeneratedData(name="circles", size=60),
        holdout=0,
        layers=(DenseLayer(units=16, activation=activation),) * depth,
        initializer=initializer,
        training=Training(optimizer="sgd", learning_rate=0.05),
        seed=seed,
    )


class Gradients(NamedTuple):
    sizes: Array  # steps × hidden layers: the root mean square of ∂J/∂w over a layer's weights
    costs: Array

    @property
    def first_over_last(self) -> float:
        """At the start."""
        return float(self.sizes[0, 0] / self.sizes[0, -1])


@lru_cache(maxsize=96)
def gradients(experiment: Experiment) -> Gradients:
    trainer = Problem(experiment).start()
    passes = Pass(trainer.network, trainer.points)
    J = Objective(passes, trainer.loss, trainer.penalty, trainer.X, trainer.T)
    by_step, costs = [], []
    for _ in stopping_at(trainer, GRADIENT_STEPS):
        costs.append(J.cost())
        by_step.append(J.gradient().astype(float))
    hidden = trainer.network.split(np.arange(trainer.network.w.size))[:-1]
    squares = np.square(by_step)
    sizes = [np.sqrt(squares[:, numbers[:-1].ravel()].mean(axis=1)) for numbers in hidden]
    return Gradients(np.transpose(sizes), np.array(costs))
