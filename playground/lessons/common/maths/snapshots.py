"""The weights at chosen steps of a run, and what the network says at each of them."""

from collections.abc import Iterable, Iterator

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network, Pass
from playground.engine.training import Trainer
from playground.experiment.problem import Problem
from playground.experiment.sources import TableData


def curve_table(x: Array, t: Array) -> TableData:
    """Points of a curve, rounded so that they fit in a link."""
    inputs, targets = tuple(x.round(3).tolist()), tuple(t.round(3).tolist())
    return TableData(input_names=("x",), target_name="t", inputs=(inputs,), targets=targets)


def log_spaced_steps(last: int, frames: int = 200) -> Array:
    """Steps from 0 to `last`: every one at first, when most happens, then ever fewer."""
    return np.unique(np.geomspace(1, last + 1, frames).round().astype(int) - 1)


def stopping_at(trainer: Trainer, steps: Iterable[int]) -> Iterator[Network]:
    """Trains on, and pauses at each of these steps. It is the same network every time."""
    for step in steps:
        trainer.train(step - trainer.step)
        yield trainer.network


def weights_at(trainer: Trainer, steps: Array) -> Array:
    """w at each of these steps: frames × parameters."""
    return np.array([network.w.astype(float) for network in stopping_at(trainer, steps.tolist())])


def outputs(network: Network, weights: Array, X: Array) -> Array:
    """The network's one output for each row of weights: frames × points."""
    twin = network.astype(np.float64)
    passes = Pass(twin, X.shape[1])
    Z = np.empty((len(weights), X.shape[1]))
    for frame, w in enumerate(weights):
        twin.w[:] = w
        Z[frame] = passes.forward(X)[0]
    return network.output.function(Z)


def curves(problem: Problem, weights: Array, x: Array) -> Array:
    """`outputs` for a problem with one input, in the data's own units."""
    Y = outputs(problem.network, weights, problem.encoder.encode(x[:, None]))
    return Y * problem.target_scale + problem.target_center


def first_below(values: Array, goal: float) -> int | None:
    reached = np.flatnonzero(values < goal)
    return int(reached[0]) if len(reached) else None
