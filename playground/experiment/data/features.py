"""From a point in the data's own units to the numbers that enter the network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array


@dataclass(frozen=True, slots=True)
class Feature:
    label: str
    function: Callable[[Array, Array], Array]  # of the two standardised inputs
    inputs_needed: int = 2  # 1: it is of the first input alone


FEATURES = {
    "x1": Feature("u₁", lambda u1, u2: u1, 1),
    "x2": Feature("u₂", lambda u1, u2: u2),
    "x1^2": Feature("u₁²", lambda u1, u2: u1 * u1, 1),
    "x2^2": Feature("u₂²", lambda u1, u2: u2 * u2),
    "x1*x2": Feature("u₁u₂", lambda u1, u2: u1 * u2),
    "sin(pi*x1)": Feature("sin πu₁", lambda u1, u2: np.sin(np.pi * u1), 1),
    "sin(pi*x2)": Feature("sin πu₂", lambda u1, u2: np.sin(np.pi * u2)),
}


def features_of(input_count: int) -> list[str]:
    return [name for name, feature in FEATURES.items() if feature.inputs_needed <= input_count]


@dataclass(frozen=True, slots=True)
class Encoder:
    """Standardises the inputs, u = (x - center) / scale, and computes the chosen features of u."""

    center: tuple[float, ...]
    scale: tuple[float, ...]
    features: tuple[str, ...]

    @classmethod
    def fitted_to(cls, inputs: Array, features: tuple[str, ...]) -> "Encoder":
        return cls(tuple(inputs.mean(axis=0).tolist()), tuple(spread(inputs).tolist()), features)

    def standardise(self, inputs: Array) -> Array:
        return (inputs - self.center) / self.scale

    def encode(self, inputs: Array) -> Array:
        """X (features × points) for `inputs` (points × 2, or points × 1)."""
        U = self.standardise(inputs).T
        return np.array([FEATURES[name].function(U[0], U[-1]) for name in self.features])


def spread(values: Array) -> Array:
    """The standard deviation of each column, or 1 where a column does not vary."""
    deviation = values.std(axis=0)
    return np.where((np.ptp(values, axis=0) > 0) & (deviation > 0), deviation, 1.0)
