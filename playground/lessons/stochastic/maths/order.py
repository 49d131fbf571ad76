"""The same examples, shuffled or sorted by x."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from playground.engine.arrays import Array
from playground.engine.batches import orders
from playground.engine.training import SHUFFLING, Trainer
from playground.experiment.problem import Problem
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.snapshots import curve_table, curves, weights_at

K, STEPS = 128, 320
INPUTS = np.linspace(-1, 1, K)
TARGETS = np.sin(np.pi * INPUTS) + np.random.default_rng(0).normal(0, 0.1, K)


def experiment(batch_size: int, rate: float, seed: int) -> Experiment:
    training = Training(optimizer="sgd", learning_rate=rate, batch_size=batch_size)
    layers = (DenseLayer(units=8),)
    return Experiment(
        data=curve_table(INPUTS, TARGETS), holdout=0, layers=layers, training=training, seed=seed
    )


@dataclass(frozen=True, slots=True)
class Course:
    """Row n is the state after step n + 1."""

    batches: Array  # the examples that the step saw
    curves: Array  # y at each of INPUTS

    @property
    def errors(self) -> Array:
        return ((self.curves - TARGETS) ** 2).mean(axis=1)

    @property
    def last_error(self) -> float:
        """Over a whole epoch, because it rises and falls within one."""
        return float(self.errors[-K // self.batches.shape[1] :].mean())


@lru_cache(64)
def learn(is_sorted: bool, batch_size: int, rate: float, seed: int = 0) -> Course:
    problem = Problem(experiment(batch_size, rate, seed))
    settings, (X, T) = problem.start().settings, problem.training_points
    trainer = Trainer(problem.network, problem.loss, X, T, settings, seed, shuffle=not is_sorted)
    weights = weights_at(trainer, np.arange(1, STEPS + 1))
    epochs = orders(K, 0, None if is_sorted else [seed, SHUFFLING])
    batches = np.concatenate(list(islice(epochs, STEPS * batch_size // K))).reshape(STEPS, -1)
    return Course(batches, curves(problem, weights, INPUTS))
