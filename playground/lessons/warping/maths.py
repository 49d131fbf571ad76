"""Each layer moves the points of its input space, until the output's line can part the classes."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.by_hand import layer_values
from playground.lessons.common.maths.replay import Replay, replay

POINTS = 120
DATA = {
    "spirals": GeneratedData(name="spirals", size=POINTS, turns=0.75),
    "moons": GeneratedData(name="moons", size=POINTS),
    "circles": GeneratedData(name="circles", size=POINTS),
}
MOST_STEPS, MOST_FRAMES = 1000, 84
MARGIN = 0.3  # of z: parted classes leave a gap that can be seen


def experiment(data: str, widths: tuple[int, ...], seed: int, rate: float = 0.02) -> Experiment:
    return Experiment(
        data=DATA[data],
        holdout=0,
        layers=tuple(DenseLayer(units=units) for units in widths),
        initializer="glorot",
        training=Training(learning_rate=rate),
        seed=seed,
    )


@lru_cache(maxsize=256)
def steps_to_part(experiment: Experiment) -> int:
    """Training past this would only press the points into the corners, and hide the warp."""
    problem = Problem(experiment)
    trainer, sides = problem.start(), 2 * problem.T - 1
    while trainer.step < MOST_STEPS and (sides * problem.network.sums(problem.X)).min() < MARGIN:
        trainer.train(10)
    return trainer.step


def narrow_run(depth: int, seed: int) -> Replay:
    """Two units in every layer, so that each of its spaces is a plane."""
    narrow = experiment("spirals", (2,) * depth, seed)
    return replay(narrow, (steps_to_part(narrow),))


def run_in_frames(data: str, seed: int) -> Replay:
    wider = experiment(data, (6, 2), seed, rate=0.01)
    steps = np.unique(np.linspace(0, steps_to_part(wider), MOST_FRAMES).round().astype(int))
    return replay(wider, tuple(steps.tolist()))


def rings_runs(seed: int) -> dict[int, Replay]:
    """By their hidden units. Both train for as long as three units need."""
    steps = steps_to_part(experiment("circles", (3,), seed))
    return {units: replay(experiment("circles", (units,), seed), (steps,)) for units in (2, 3)}


def spaces(network: Network, X: Array) -> list[Array]:
    """Where the points are on their way through: X, then Z and V of each hidden layer."""
    hidden = layer_values(network, X)[:-1]
    return [X, *(values for at in hidden for values in (at.Z, at.V))]


def morph(stages: list[Array], frames_each: int) -> Array:
    """Frames that glide from each stage to the next. Frame k × frames_each is stage k itself."""
    shares = (1 - np.cos(np.linspace(0, np.pi, frames_each, endpoint=False))) / 2
    between = [(1 - share) * a + share * b for a, b in pairwise(stages) for share in shares]
    return np.array([*between, stages[-1]])
