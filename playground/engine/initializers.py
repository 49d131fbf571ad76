"""Ways to choose the starting weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array, with_ones
from playground.engine.layers import Affine, Dense, Radial
from playground.engine.network import Network, Pass


@dataclass(frozen=True, slots=True)
class Initializer:
    label: str
    formula: str
    # From (fan-in, fan-out, is it the first hidden layer): the variances of weights and of biases.
    variances: Callable[[int, int, bool], tuple[float, float]]


INITIALIZERS = {
    "spread": Initializer(
        "spread out",
        "Weights have variance 1 / inputs, and biases are 0. In the first hidden layer the weights "
        "are doubled and the biases have variance 4, which spreads its units over the plane.",
        lambda fan_in, fan_out, first: (4 / fan_in, 4) if first else (1 / fan_in, 0),
    ),
    "glorot": Initializer(
        "Glorot",
        "Weights have variance 2 / (inputs + units), and biases are 0.",
        lambda fan_in, fan_out, first: (2 / (fan_in + fan_out), 0),
    ),
    "he": Initializer(
        "He",
        "Weights have variance 2 / inputs, and biases are 0.",
        lambda fan_in, fan_out, first: (2 / fan_in, 0),
    ),
    "small": Initializer(
        "small random",
        "Weights and biases have variance 0.01.",
        lambda fan_in, fan_out, first: (0.01, 0.01),
    ),
    "zeros": Initializer(
        "zeros",
        "Every weight and bias is 0, so the units of a hidden layer start alike. If every layer is "
        "dense, only a rounding error can ever part them.",
        lambda fan_in, fan_out, first: (0, 0),
    ),
}


def initialize(
    network: Network, initializer: Initializer, X: Array, rng: np.random.Generator
) -> None:
    """Draw normal weights. Radial units have none: they start on the training points X."""
    sample = X[:, rng.permutation(X.shape[1])[:256]]
    passes = Pass(network, sample.shape[1])
    passes.first.X_b = with_ones(sample.astype(network.w.dtype))
    first = True
    for layer, at in passes.stages:
        if isinstance(layer, Affine):
            first_hidden = first and isinstance(layer, Dense)
            fan_in = len(at.weights)
            of_weights, of_biases = initializer.variances(fan_in, layer.units, first_hidden)
            at.W[:-1] = rng.normal(0, np.sqrt(of_weights), at.weights.shape)
            at.W[-1] = rng.normal(0, np.sqrt(of_biases), layer.units)
        elif isinstance(layer, Radial):
            place_bumps(at.W, at.X_b[:-1], rng)
        first = first and at.W.size == 0
        layer.forward(at)


def place_bumps(W: Array, X: Array, rng: np.random.Generator) -> None:
    """Centre each bump near a point, and make the bumps just wide enough to overlap."""
    units = W.shape[1]
    radius = np.sqrt(X.var(axis=1).sum()) or 1
    centres = X[:, np.arange(units) % X.shape[1]]
    W[:-1] = centres + rng.normal(0, 0.05 * radius / np.sqrt(len(X)), centres.shape)
    W[-1] = 2 * radius / units ** (1 / 2.5)
