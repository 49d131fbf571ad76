"""Ways to choose the starting weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array, with_ones
from playground.engine.checks import require_entry, require_inputs
from playground.engine.layers import Affine, Dense, Radial
from playground.engine.network import Network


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
    require_entry(initializer, Initializer, "INITIALIZERS")
    require_inputs(X := np.asarray(X), network.inputs)
    network.is_initialized = True
    X = X[:, rng.permutation(X.shape[1])[:256]].astype(network.w.dtype)
    first = True
    for layer, W in zip(network.layers, network.W, strict=True):
        if isinstance(layer, Affine):
            fan_in, first_hidden = len(W) - 1, first and isinstance(layer, Dense)
            of_weights, of_biases = initializer.variances(fan_in, layer.units, first_hidden)
            W[:-1] = rng.normal(0, np.sqrt(of_weights), (fan_in, layer.units))
            W[-1] = rng.normal(0, np.sqrt(of_biases), layer.units)
        elif isinstance(layer, Radial):
            place_radial_units(W, X, rng)
        first = first and W.size == 0
        _, X = layer.forward(W, with_ones(X))


def place_radial_units(W: Array, X: Array, rng: np.random.Generator) -> None:
    """Centre each unit near a point, and make the units just wide enough to overlap."""
    units = W.shape[1]
    radius = np.sqrt(X.var(axis=1).sum()) or 1
    centres = X[:, np.arange(units) % X.shape[1]]
    W[:-1] = centres + rng.normal(0, 0.05 * radius / np.sqrt(len(X)), centres.shape)
    W[-1] = 2 * radius / units ** (1 / 2.5)
