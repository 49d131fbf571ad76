"""Activation functions σ, each beside its derivative.

Comparisons look at `z.real` so that the same code runs on complex numbers (see `curvature`).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import HALF, ONE, Array

LEAK = 0.1


@dataclass(frozen=True, slots=True)
class Activation:
    label: str
    formula: str
    function: Callable[[Array], Array]
    # σ′(z), given z and also v = σ(z), which often makes it cheaper.
    derivative: Callable[[Array, Array], Array]
    # The values that σ levels off at on both sides, if it does.
    bounds: tuple[float, float] | None = None
    passes_gradient: bool = True

    def __repr__(self) -> str:
        return f"Activation({self.label!r})"


def sigmoid(z: Array) -> Array:
    """1 / (1 + exp(-z)), written with tanh because tanh cannot overflow."""
    return HALF + HALF * np.tanh(HALF * z)


def softmax(Z: Array) -> Array:
    """exp(z) over its sum, for each point. Shifting z changes nothing and prevents overflow."""
    E = np.exp(Z - Z.real.max(axis=0))
    return E / E.sum(axis=0)


def step(z: Array) -> Array:
    return (z.real >= 0).astype(z.dtype)


ACTIVATIONS = {
    "tanh": Activation(
        "tanh",
        "σ(z) = tanh z,   σ′ = 1 − σ²",
        np.tanh,
        lambda z, v: ONE - v * v,
        bounds=(-1, 1),
    ),
    "relu": Activation(
        "ReLU",
        "σ(z) = max(z, 0),   σ′ = 1 for z ≥ 0, else 0",
        lambda z: np.maximum(z, 0),
        lambda z, v: step(z),
    ),
    "sigmoid": Activation(
        "sigmoid",
        "σ(z) = 1 / (1 + exp(−z)),   σ′ = σ(1 − σ)",
        sigmoid,
        lambda z, v: v * (1 - v),
        bounds=(0, 1),
    ),
    "leaky-relu": Activation(
        "leaky ReLU",
        f"σ(z) = max(z, {LEAK} z),   σ′ = 1 for z ≥ 0, else {LEAK}",
        lambda z: np.maximum(z, LEAK * z),
        lambda z, v: LEAK + (1 - LEAK) * step(z),
    ),
    "elu": Activation(
        "ELU",
        "σ(z) = z for z > 0, else exp(z) − 1,   σ′ = 1 for z > 0, else σ + 1",
        lambda z: np.maximum(z, 0) + np.expm1(np.minimum(z, 0)),
        lambda z, v: np.minimum(v, 0) + 1,
    ),
    "sine": Activation(
        "sine",
        "σ(z) = sin z,   σ′ = cos z",
        np.sin,
        lambda z, v: np.cos(z),
    ),
    "piecewise-linear": Activation(
        "piecewise linear",
        "σ(z) = z, clipped to [−1, 1],   σ′ = 1 between the corners, else 0",
        lambda z: np.minimum(np.maximum(z, -1), 1),
        lambda z, v: (abs(z.real) <= 1).astype(z.dtype),
        bounds=(-1, 1),
    ),
    "step": Activation(
        "step",
        "σ(z) = 1 for z ≥ 0, else 0,   σ′ = 0, so no gradient passes",
        step,
        lambda z, v: np.zeros_like(z),
        bounds=(0, 1),
        passes_gradient=False,
    ),
    "sign": Activation(
        "sign",
        "σ(z) = 1 for z ≥ 0, else −1,   σ′ = 0, so no gradient passes",
        lambda z: 2 * step(z) - 1,
        lambda z, v: np.zeros_like(z),
        bounds=(-1, 1),
        passes_gradient=False,
    ),
    "linear": Activation(
        "linear",
        "σ(z) = z,   σ′ = 1",
        lambda z: z,
        lambda z, v: np.ones_like(z),
    ),
}
