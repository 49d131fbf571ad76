"""Small networks whose weights are written out, and whose every value can be read."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.layers import Dense
from playground.engine.network import LayerValues, Network, Pass
from playground.engine.outputs import LINEAR
from playground.experiment.data.features import Encoder
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment
from playground.runs.changes import Edit


def network_of(W: Sequence[ArrayLike], activations: Sequence[str]) -> Network:
    """A matrix and an activation for each layer. A matrix's last row holds its biases."""
    matrices = [np.asarray(matrix, float) for matrix in W]
    layers = [
        Dense(matrix.shape[1], ACTIVATIONS[name])
        for matrix, name in zip(matrices, activations, strict=True)
    ]
    network = Network(len(matrices[0]) - 1, layers, LINEAR, np.float64)
    network.w[:] = np.concatenate([matrix.ravel() for matrix in matrices])
    return network


def round_weights(widths: Sequence[int], largest: float, seed: int) -> list[Array]:
    """Random matrices for sums on paper: each entry has one decimal, and none is near 0."""
    rng = np.random.default_rng(seed)
    shapes = [(inputs + 1, units) for inputs, units in pairwise(widths)]
    return [rng.choice([-1, 1], at) * rng.uniform(0.3, largest, at).round(1) for at in shapes]


def layer_values(network: Network, X: Array) -> list[LayerValues]:
    """Each layer's X_b, Z and V after a forward pass on X (inputs × points)."""
    passes = Pass(network, X.shape[1])
    passes.forward(X)
    return passes.values


def answers(network: Network, X: Array) -> Array:
    """What the one last unit of a hand-made network gives at each point."""
    return layer_values(network, X)[-1].V[0]


@lru_cache(maxsize=16)
def _encoder(experiment: Experiment) -> Encoder:
    return Problem(experiment).encoder


def as_edits(W: Sequence[Array], experiment: Experiment) -> tuple[Edit, ...]:
    """Sets weights for x in the playground, whose network sees u = (x - center) / scale."""
    encoder = _encoder(experiment)
    weights, biases = W[0][:-1], W[0][-1]
    first = np.vstack([weights * np.c_[list(encoder.scale)], biases + encoder.center @ weights])
    return edits_to([first, *W[1:]])


def edits_to(W: Sequence[Array]) -> tuple[Edit, ...]:
    return tuple(
        Edit(step=0, layer=layer, row=row, unit=unit, value=round(float(value), 5))
        for layer, matrix in enumerate(W)
        for (row, unit), value in np.ndenumerate(matrix)
    )
