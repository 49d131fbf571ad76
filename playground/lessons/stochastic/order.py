"""The same examples, shuffled or sorted by x."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice

import numpy as np

from playground.engine.arrays import Array
from playground.engine.batches import orders
from playground.engine.network import Pass
from playground.engine.objective import Objective
from playground.engine.training import SHUFFLING
from playground.experiment.problem import Problem
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.filming import curve_table, curves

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
    """The trainer always shuffles, so this hands the batches to its optimizer one by one."""
    problem = Problem(experiment(batch_size, rate, seed))
    trainer, passes = problem.start(), Pass(problem.network, batch_size)
    epochs = cycle([np.arange(K)]) if is_sorted else orders(K, 0, [seed, SHUFFLING])
    batches = np.concatenate(list(islice(epochs, STEPS * batch_size // K))).reshape(STEPS, -1)
    weights = np.empty((STEPS, problem.network.w.size))
    for step, members in enumerate(batches):
        batch = Objective(
            passes, trainer.loss, trainer.penalty, trainer.X_b[:, members], trainer.T[:, members]
        )
        trainer.optimizer.step(batch.gradient(), rate, batch)
        weights[step] = problem.network.w
    return Course(batches, curves(problem, weights, INPUTS))
