"""The function that turns the last layer's sums Z into the network's outputs Y."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.engine.activations import sigmoid, softmax
from playground.engine.arrays import Array


@dataclass(frozen=True, slots=True)
class Output:
    label: str
    formula: str
    function: Callable[[Array], Array]
    # dZ from Y and dY.
    backward: Callable[[Array, Array], Array]
    # The target of a unit whose class is not the point's. For the point's own class it is 1.
    off_target: float
    units_for_two_classes: int = 1

    def units(self, classes: int) -> int:
        return self.units_for_two_classes if classes == 2 else classes

    def targets(self, labels: Array, classes: int) -> Array:
        """T (units × points) for labels 0, 1, …; a single unit stands for the second class."""
        unit_classes = np.arange(classes)[-self.units(classes) :, None]
        return np.where(labels == unit_classes, 1.0, self.off_target)


def decide(Z: Array) -> Array:
    """The class that wins at each point. Every output function keeps the order of Z."""
    return (Z[0] > 0).astype(np.intp) if len(Z) == 1 else Z.argmax(axis=0)


LINEAR = Output(
    "linear",
    "y = z.   Class targets are −1 and 1.",
    lambda Z: Z,
    lambda Y, dY: dY,
    off_target=-1,
)
SIGMOID = Output(
    "sigmoid",
    "y = 1 / (1 + exp(−z)).   Class targets are 0 and 1.",
    sigmoid,
    lambda Y, dY: dY * Y * (1 - Y),
    off_target=0,
)
SOFTMAX = Output(
    "softmax",
    "yₖ = exp(zₖ) / Σⱼ exp(zⱼ), with one unit a class.   Class targets are 0 and 1.",
    softmax,
    lambda Y, dY: Y * (dY - (Y * dY).sum(axis=0)),
    off_target=0,
    units_for_two_classes=2,
)
OUTPUTS = {"sigmoid": SIGMOID, "softmax": SOFTMAX, "linear": LINEAR}
