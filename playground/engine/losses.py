"""Loss functions: what one point costs, and how that cost changes with the last layer's Z."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.engine.outputs import SOFTMAX, Output


@dataclass(frozen=True, slots=True)
class Loss:
    label: str
    formula: str
    # From (output, Z, T), both units × points. A point's loss is the sum of its column.
    value: Callable[[Output, Array, Array], Array]
    gradient: Callable[[Output, Array, Array], Array]
    # The outputs that this loss has a meaning for.
    outputs: tuple[str, ...]
    # A mean loss below this counts as a perfect fit.
    negligible: float
    # From (output, Y): ∂²loss/∂y², on average over the targets that Y predicts.
    curvature: Callable[[Output, Array], Array] | None = None
    needs_classes: bool = False

    def __repr__(self) -> str:
        return f"Loss({self.label!r})"


def squared(output: Output, Z: Array, T: Array) -> Array:
    return (output.function(Z) - T) ** 2 / 2


def squared_gradient(output: Output, Z: Array, T: Array) -> Array:
    Y = output.function(Z)
    return output.backward(Y, Y - T)


def absolute(output: Output, Z: Array, T: Array) -> Array:
    return abs(output.function(Z) - T)


def absolute_gradient(output: Output, Z: Array, T: Array) -> Array:
    Y = output.function(Z)
    return output.backward(Y, np.sign(Y.real - T))


def cross_entropy(output: Output, Z: Array, T: Array) -> Array:
    """Computed from Z, because y rounds to 0 or 1 long before ln y is out of range."""
    if output is SOFTMAX:
        Z = Z - Z.max(axis=0)
        return T * (np.log(np.exp(Z).sum(axis=0)) - Z)
    return np.maximum(Z, 0) - T * Z + np.log1p(np.exp(-abs(Z)))


def cross_entropy_gradient(output: Output, Z: Array, T: Array) -> Array:
    """(-t/y + (1-t)/(1-y)) · y(1-y) = y - t for a sigmoid; a softmax cancels to the same."""
    return output.function(Z) - T


def cross_entropy_curvature(output: Output, Y: Array) -> Array:
    return 1 / np.maximum(Y if output is SOFTMAX else Y * (1 - Y), 1e-30)


def hinge(output: Output, Z: Array, T: Array) -> Array:
    return np.maximum(1 - T * Z, 0)


def hinge_gradient(output: Output, Z: Array, T: Array) -> Array:
    return -T * (T * Z.real < 1)


LOSSES = {
    "cross-entropy": Loss(
        "cross-entropy",
        "Sigmoid: −t ln y − (1 − t) ln(1 − y) for each unit.   Softmax: −Σₖ tₖ ln yₖ.   "
        "For both, ∂loss/∂z = y − t.",
        cross_entropy,
        cross_entropy_gradient,
        outputs=("sigmoid", "softmax"),
        negligible=0.02,
        curvature=cross_entropy_curvature,
        needs_classes=True,
    ),
    "squared": Loss(
        "squared error",
        "½ Σₖ (yₖ − tₖ)².   The best y is the mean of the targets.",
        squared,
        squared_gradient,
        outputs=("sigmoid", "softmax", "linear"),
        negligible=0.0005,
        curvature=lambda output, Y: np.ones_like(Y),
    ),
    "absolute": Loss(
        "absolute error",
        "Σₖ |yₖ − tₖ|.   The best y is the median of the targets.",
        absolute,
        absolute_gradient,
        outputs=("sigmoid", "softmax", "linear"),
        negligible=0.02,
    ),
    "hinge": Loss(
        "hinge",
        "Σₖ max(0, 1 − tₖ yₖ), with a linear output and targets −1 and 1.",
        hinge,
        hinge_gradient,
        outputs=("linear",),
        negligible=0.005,
        needs_classes=True,
    ),
}
