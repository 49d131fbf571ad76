"""Where a cost function has its minimum, and how steep it is far from there."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Affine
from playground.engine.losses import LOSSES
from playground.engine.network import Network
from playground.engine.outputs import LINEAR, OUTPUTS
from playground.engine.settings import Settings
from playground.engine.training import Trainer
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.snapshots import (
    curve_table,
    curves,
    first_below,
    log_spaced_steps,
    outputs,
    weights_at,
)

REGRESSION_LOSSES = ("squared", "absolute")
TARGET_RANGE = (0.0, 15.0)
FIT_STEPS = log_spaced_steps(1000, 150)
COLUMNS, PER_COLUMN = np.linspace(-1, 1, 9), 7
ALONG = np.linspace(-1, 1, 81)  # every tenth value is a column
RACE_STEPS = log_spaced_steps(2000, 300)
RACE_INPUTS = np.linspace(-2, 2, 101)
GOAL = 0.2  # of the mean |y - t|


def constant_costs(loss: str, targets: Array, y: Array) -> Array:
    """J for each constant answer y."""
    return LOSSES[loss].value(LINEAR, y[:, None], targets).mean(axis=1)


@lru_cache(64)
def descend_to_constant(loss: str, targets: tuple[float, ...]) -> Array:
    """y at each of FIT_STEPS. The network has no inputs, so its answer is its bias."""
    network = Network(1, [Affine(1)], LINEAR, np.float64)
    network.W[0][-1] = np.mean(TARGET_RANGE)
    # The absolute error's slope does not shrink near its minimum, so the rate must.
    settings = Settings("sgd", 0.5, schedule="exponential", schedule_steps=100)
    T = np.array([targets])
    trainer = Trainer(network, LOSSES[loss], np.zeros_like(T), T, settings, 0)
    return weights_at(trainer, FIT_STEPS)[:, -1]


def column_targets(outliers: int, shift: float, seed: int = 0) -> Array:
    """Columns × PER_COLUMN: a noisy wave, with the last few targets of each column shifted."""
    noise = np.random.default_rng(seed).normal(0, 0.08, (len(COLUMNS), PER_COLUMN))
    is_outlier = np.arange(PER_COLUMN) >= PER_COLUMN - outliers
    return (0.7 * np.sin(np.pi * COLUMNS[:, None]) + noise + shift * is_outlier).round(3)


def curve_experiment(loss: str, targets: Array, x: Array = COLUMNS) -> Experiment:
    return Experiment(
        data=curve_table(x.repeat(targets.shape[1]), targets.ravel()),
        holdout=0,
        layers=(DenseLayer(units=10),),
        loss=loss,
        training=Training(schedule="exponential", schedule_steps=200),
    )


@lru_cache(64)
def fit_curve(loss: str, outliers: int, shift: float, seed: int = 0) -> Array:
    """y at each of FIT_STEPS, and each x of ALONG."""
    problem = Problem(curve_experiment(loss, column_targets(outliers, shift, seed)))
    return curves(problem, weights_at(problem.start(), FIT_STEPS), ALONG)


def pull_of_outliers(loss: str, outliers: int, shift: float, seed: int = 0) -> float:
    """How far they move the finished fit, on average over the columns."""
    moved = fit_curve(loss, outliers, shift, seed) - fit_curve(loss, 0, 0, seed)
    return float(moved[-1, ::10].mean())


@dataclass(frozen=True, slots=True)
class Pairing:
    output: str
    loss: str

    @property
    def label(self) -> str:
        return f"{self.output} output, {LOSSES[self.loss].label}"

    def cost(self, z: Array, t: float) -> Array:
        return LOSSES[self.loss].value(OUTPUTS[self.output], z, np.array(t))

    def slope(self, z: Array, t: float) -> Array:
        return LOSSES[self.loss].gradient(OUTPUTS[self.output], z, np.array(t))


STRAIGHT = Pairing("linear", "squared")
MISMATCHED = Pairing("sigmoid", "squared")
MATCHED = Pairing("sigmoid", "cross-entropy")
PAIRINGS = (STRAIGHT, MISMATCHED, MATCHED)


def race_experiment(pairing: Pairing, rate: float, seed: int = 0) -> Experiment:
    """One neuron, and one input that separates two classes."""
    return Experiment(
        data=GeneratedData(name="blobs", size=40, classes=2, seed=seed),
        holdout=0,
        features=("x1",),
        layers=(),
        loss=pairing.loss,
        output=pairing.output,
        training=Training(optimizer="sgd", learning_rate=rate),
    )


@dataclass(frozen=True, slots=True)
class Recovery:
    """One neuron's way back from a wrong start, at each of RACE_STEPS."""

    x: Array
    t: Array
    curves: Array  # y over RACE_INPUTS
    misses: Array  # the mean |y - t|
    steps_needed: int | None  # to get below GOAL


@lru_cache(96)
def recover(pairing: Pairing, weight: float, rate: float, seed: int = 0) -> Recovery:
    """Class 1 lies to the left, so a large positive weight is confidently wrong."""
    experiment = race_experiment(MATCHED, rate, seed)  # its targets are 0 and 1, for all pairings
    X, T = Problem(experiment).training_points
    network = Network(1, [Affine(1)], OUTPUTS[pairing.output])
    network.W[0][0] = weight
    trainer = Trainer(network, LOSSES[pairing.loss], X, T, experiment.training.settings(), seed)

    def misses(weights: Array) -> Array:
        return abs(outputs(network, weights, X) - T).mean(axis=1)

    weights = weights_at(trainer, RACE_STEPS)
    at_frames, needed = misses(weights), None
    if (frame := first_below(at_frames, GOAL)) is not None:
        # Frames skip steps, so go back to the one before, and look at every step from there.
        before = max(frame - 1, 0)
        network.w[:] = weights[before]
        trainer = Trainer(network, trainer.loss, X, T, trainer.settings, seed)
        between = weights_at(trainer, np.arange(RACE_STEPS[frame] - RACE_STEPS[before] + 1))
        needed = int(RACE_STEPS[before]) + int(np.argmax(misses(between) < GOAL))
    return Recovery(X[0], T[0], outputs(network, weights, RACE_INPUTS[None]), at_frames, needed)
