"""What convolutional and recurrent layers have in common: one dense layer, used many times.

One uses it at every place of an image, the other at every step of a sequence. A weight that is
used many times reaches J along many paths, so its gradient is the sum over its uses.
"""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Workspace


@dataclass(frozen=True, slots=True)
class Shared(Dense):
    """`units` and `activation` describe the dense layer that is shared."""

    @property
    def fan_in(self) -> int:
        """How many values one use reads."""
        raise NotImplementedError

    @property
    def outputs(self) -> int:
        """How many values the next layer gets for each point."""
        raise NotImplementedError

    def workspace(self, W: Array, dW: Array, points: int) -> Workspace:
        raise NotImplementedError


class Use(Workspace):
    """A use of the shared layer. Its inputs are gathered for it, so it has its own X_b and dX."""

    dX: Array

    def __init__(self, W: Array, dW: Array, points: int) -> None:
        super().__init__(W, dW, points)
        self.X_b = np.ones((len(W), points), W.dtype)
        self.dX = np.empty((len(W) - 1, points), W.dtype)
