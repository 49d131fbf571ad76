"""The network of Barron's theorem, y = c₀ + Σ cₖ tanh(aₖ·x + bₖ), made of the engine's layers.

A column of W holds one unit: its weights a, then its bias b.
"""

import numpy as np
from numpy.random import Generator

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array, with_ones
from playground.engine.layers import Affine, Dense
from playground.engine.network import Network
from playground.engine.outputs import LINEAR
from playground.lessons.barron.maths.samples import Predictor

TANH = ACTIVATIONS["tanh"]


def parameter_count(p: int, h: int) -> int:
    return h * (p + 2) + 1


def tanh_network(p: int, *widths: int) -> Network:
    return Network(p, [*(Dense(width, TANH) for width in widths), Affine(1)], LINEAR)


def predictor(network: Network) -> Predictor:
    return lambda X: network.predict(X)[0]


def unit_outputs(W: Array, X: Array) -> Array:
    """V (units × points) of a hidden layer by itself. tanh is much quicker in float32."""
    return TANH.function((W.T @ with_ones(X)).astype(np.float32)).astype(np.float64)


def units_and_constant(W: Array, X: Array) -> Array:
    """V_b: all that the output can mix. With no units yet, it is the constant alone."""
    return np.vstack([unit_outputs(W, X), np.ones(X.shape[1])])


def units_through(centres: Array, weights: Array) -> Array:
    """The W of units that are steepest at these points, where a·x + b = 0."""
    return np.vstack([weights, -(weights * centres).sum(axis=0)])


def unit_length(columns: Array) -> Array:
    return columns / np.linalg.norm(columns, axis=0)


def random_directions(p: int, count: int, rng: Generator) -> Array:
    return unit_length(rng.normal(size=(p, count)))
