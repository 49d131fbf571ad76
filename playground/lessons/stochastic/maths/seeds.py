"""One problem, learned from several random starts."""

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

SEEDS_AT_ONCE = 5
STEPS = log_spaced_steps(1200, 180)
INPUTS = np.linspace(-1, 1, 64)
TARGETS = np.exp(-40 * (INPUTS + 0.5) ** 2) - 0.7 * np.exp(-40 * (INPUTS - 0.45) ** 2)
TRAINING = Training(learning_rate=0.1, batch_size=16, schedule="exponential", schedule_steps=300)


def experiment(units: int, seed: int) -> Experiment:
    data, layers = curve_table(INPUTS, TARGETS), (DenseLayer(units=units),)
    return Experiment(data=data, holdout=0, layers=layers, training=TRAINING, seed=seed)


@lru_cache(128)
def attempt(units: int, seed: int) -> Array:
    """y at each of STEPS and each of INPUTS."""
    problem = Problem(experiment(units, seed))
    return curves(problem, weights_at(problem.start(), STEPS), INPUTS)


def errors(fits: Array) -> Array:
    return ((fits - TARGETS) ** 2).mean(axis=-1)
