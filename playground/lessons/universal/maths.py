"""One hidden layer of tanh units against a function of one input: built by hand, and trained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.experiment.problem import Problem
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.lessons.common.maths.by_hand import answers, as_edits, layer_values, network_of
from playground.lessons.common.maths.snapshots import curve_table, log_spaced_steps, stopping_at
from playground.runs.changes import Edit

Function = Callable[[Array], Array]

JUMP, JUMP_AT = 1.2, 0.3
FUNCTIONS: dict[str, Function] = {
    "wave": lambda x: 0.8 * np.sin(2 * np.pi * x),
    "chirp": lambda x: 0.8 * np.sin(1.5 * np.pi * (x + 1) ** 2),
    "corner": lambda x: 1.6 * abs(x) - 0.8,
    "jump": lambda x: np.where(x < JUMP_AT, -JUMP / 2, JUMP / 2),
}
KNOTS = np.linspace(-1, 1, 41)  # a drawn function is a height at each, joined by straight lines
TRAINING_X = np.linspace(-1, 1, 128).round(3)
SCORING_X = np.r_[np.linspace(-1, 1, 1998), JUMP_AT - 1e-9, JUMP_AT]  # the worst may be at the jump
STEPS = 2000
SMOOTH_STEEPNESS = 2.0  # neighbouring steps then merge into a nearly straight ramp
LEAST_SEEN = 0.02  # a smaller rise or fall is lost in the width of the line
SIZES = (1, 2, 4, 8, 16, 32, 64)


@dataclass(frozen=True, slots=True)
class Target:
    """One of FUNCTIONS by its name, or else the line through `heights`."""

    name: str
    heights: tuple[float, ...] = ()

    def __call__(self, x: Array) -> Array:
        return np.interp(x, KNOTS, self.heights) if self.heights else FUNCTIONS[self.name](x)


def redrawn(target: Target, path: Sequence[tuple[float, float]]) -> Array:
    """The heights at the knots, after a stroke has replaced the part that it spans."""
    x, y = np.array(sorted(path)).T
    reach = (KNOTS[1] - KNOTS[0]) / 2
    is_spanned = (x[0] - reach <= KNOTS) & (x[-1] + reach >= KNOTS)
    return _tidy(np.where(is_spanned, np.interp(KNOTS, x, y), target(KNOTS)))


def pulled(target: Target, place: float, rise: float) -> Array:
    """The heights at the knots, after a small hill has been added around one place."""
    return _tidy(target(KNOTS) + rise * np.exp(-(((KNOTS - place) / 0.15) ** 2)))


def _tidy(heights: Array) -> Array:
    return heights.clip(-1, 1).round(2) + 0.0  # + 0.0: never -0.0


def shallow(w_h: Array, b_h: Array, w_o: Array, b_o: float = 0) -> Network:
    """y = Σⱼ w_o[j] tanh(w_h[j] x + b_h[j]) + b_o."""
    return network_of([[w_h, b_h], np.append(w_o, b_o)[:, None]], ["tanh", "linear"])


def staircase(target: Function, h: int, steepness: float) -> Network:
    """Cut [-1, 1] into h pieces. In each, one unit climbs by as much as the target does."""
    edges = np.linspace(-1, 1, h + 1)
    middles, heights = (edges[:-1] + edges[1:]) / 2, target(edges)
    w_h = np.full(h, steepness * h / 2)
    # tanh climbs by 2, and starts from -1.
    return shallow(w_h, -w_h * middles, np.diff(heights) / 2, (heights[0] + heights[-1]) / 2)


class Stages(NamedTuple):
    Z: Array  # units × points
    V: Array
    shares: Array  # each unit's v, times its output weight
    y: Array


def stages(network: Network, x: Array) -> Stages:
    hidden, output = layer_values(network, x[None])
    return Stages(hidden.Z, hidden.V, output.W[:-1] * hidden.V, output.V[0])


# Curves that two units can match exactly: each unit's wʰ, bʰ and wᵒ.
TO_MATCH = {
    "bump": ((4, 2), (2, -3), (0.6, -0.6)),
    "dip": ((2, 3), (3, -1.5), (-0.7, 0.7)),
    "stairs": ((4, 4), (4, -4), (0.5, 0.5)),
}


def to_match(name: str) -> Function:
    network = shallow(*np.array(TO_MATCH[name], float))
    return lambda x: stages(network, x).y


def turns(y: Array) -> int:
    """How often a curve is seen to change between rising and falling."""
    bends = np.flatnonzero(np.diff(np.sign(np.diff(y)))) + 1
    rises = np.diff(y[[0, *bends, -1]])
    return int(np.count_nonzero(np.diff(np.sign(rises[abs(rises) > LEAST_SEEN]))))


class Errors(NamedTuple):
    rms: float
    largest: float


def errors(network: Network, target: Function) -> Errors:
    e = target(SCORING_X) - answers(network, SCORING_X[None])
    return Errors(float(np.sqrt(np.mean(e**2))), float(abs(e).max()))


def experiment(target: Function, h: int, seed: int = 0, x: Array = TRAINING_X) -> Experiment:
    return Experiment(
        data=curve_table(x, target(x)),
        holdout=0,
        layers=(DenseLayer(units=h),),
        training=Training(learning_rate=0.05, schedule="cosine", schedule_steps=STEPS),
        seed=seed,
    )


def set_by_hand(
    network: Network, target: Function, x: Array = TRAINING_X
) -> tuple[Experiment, tuple[Edit, ...]]:
    """The same network in the playground, which standardises both x and t."""
    case = experiment(target, network.layers[0].units, x=x)
    problem, (W_h, W_o) = Problem(case), network.W
    W_o = np.vstack([W_o[:-1], W_o[-1] - problem.target_center]) / problem.target_scale
    return case, as_edits([W_h, W_o], case)


@lru_cache(maxsize=32)
def trained(target: Target, h: int, seed: int, frames: int = 2) -> dict[int, Network]:
    """The network by step, in the units of x and t."""
    problem = Problem(experiment(target, h, seed))
    trainer, networks = problem.start(), {}
    center, scale = problem.encoder.center[0], problem.encoder.scale[0]
    for _ in stopping_at(trainer, log_spaced_steps(STEPS, frames).tolist()):
        (w, b), W_o = problem.model().network.W
        networks[trainer.step] = shallow(w / scale, b - w * center / scale, W_o[:-1], W_o[-1, 0])
    return networks


@lru_cache(maxsize=32)
def built_errors(target: Target) -> list[Errors]:
    return [errors(staircase(target, h, SMOOTH_STEEPNESS), target) for h in SIZES]


@dataclass(frozen=True, slots=True)
class TrainedErrors:
    target: Target
    seed: int

    def run(self) -> list[Errors]:
        return [errors(trained(self.target, h, self.seed)[STEPS], self.target) for h in SIZES]
