"""The recurrent layer: one dense layer that reads a sequence, and its own last output.

A sequence is a column of X like any other point: the inputs of step 1, then those of step 2, ….
"""

from dataclasses import dataclass

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dense, Workspace
from playground.engine.sharing import Shared, Use


@dataclass(frozen=True, slots=True)
class Recurrent(Shared):
    """vₜ = σ(Wᵀ [xₜ; vₜ₋₁; 1]), from v₀ = 0. The next layer gets the last state v.

    The shape of W does not depend on `steps`, so the same weights can read any length.
    """

    steps: int
    channels: int = 1  # inputs at each step

    def __post_init__(self) -> None:
        if self.steps < 1:
            raise ValueError("A sequence needs at least one step.")

    @property
    def fan_in(self) -> int:
        return self.channels + self.units

    @property
    def outputs(self) -> int:
        return self.units

    def workspace(self, W: Array, dW: Array, points: int) -> "Unrolled":
        return Unrolled(self, W, dW, points)

    def forward(self, at: Workspace) -> None:
        assert isinstance(at, Unrolled)
        state: Array | float = 0
        for step, x in zip(at.steps, self._by_step(at.X_b[:-1]), strict=True):
            step.X_b[: self.channels] = x
            step.X_b[self.channels : -1] = state
            Dense.forward(self, step)
            state = step.V
        at.V[...] = state

    def backward(self, at: Workspace) -> None:
        """Back-propagation through time: the usual backward pass, along the unrolled chain."""
        assert isinstance(at, Unrolled)
        at.dW.fill(0)
        d_state = at.delta
        for step in reversed(at.steps):
            step.delta[...] = d_state
            Dense.backward(self, step)
            at.dW += step.dW
            d_state = step.dX[self.channels :]
        if at.dX is not None:
            self._by_step(at.dX)[...] = [step.dX[: self.channels] for step in at.steps]

    def point_gradients(self, at: Workspace) -> Array:
        assert isinstance(at, Unrolled)
        return np.sum([Dense.point_gradients(self, step) for step in at.steps], axis=0)

    def _by_step(self, X: Array) -> Array:
        return X.reshape(self.steps, self.channels, X.shape[1])


class Unrolled(Workspace):
    """Every step keeps its own values, because the backward pass needs them all. W is shared."""

    def __init__(self, layer: Recurrent, W: Array, dW: Array, points: int) -> None:
        super().__init__(W, dW, points)
        self.steps = [Use(W, np.empty_like(dW), points) for _ in range(layer.steps)]
